# A stroke is 0 for the main curve, 1 for the second timer's and 2 for cold data.
plain = regular(letters)
unset key
set border 3
set ylabel (is_first ? "GB/s" : "") font plain offset -4, 0
set xtics font plain offset 0, -0.4
set ytics font plain textcolor rgb (is_first ? ink : 0xff000000)
set grid noxtics ytics linetype 1 linecolor rgb "#d4d4d4"
do for [i = 1:lines] {
    set style line i linecolor rgb colour(looks[i]) linewidth 4 dashtype 1 \
        pointtype solid(looks[i]) pointsize 1.6 * point_size
    if (strokes[i] == 1) { set style line i linewidth 1.3 pointsize 0.7 * point_size }
    if (strokes[i] == 2) { set style line i linewidth 2.4 dashtype (3, 4) pointtype solid(looks[i]) - 1 }
}
plot for [i = 1:rules] levels[i] with lines linecolor rgb ink linewidth 2 dashtype (12, 6), \
     for [stroke in "1 2 0"] for [i = 1:lines] $points index i - 1 \
         using 1:(strokes[i] == stroke + 0 ? $2 : NaN) with linespoints linestyle i
unset label
unset arrow
unset object
