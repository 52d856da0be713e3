set title title_text
set xlabel x_text
set ylabel y_text
unset y2tics
unset y2label
if (peak > 0) {
    set y2range [0:100.0 * y_max / peak]
    set y2tics 0, (y_max < 2 * peak ? 25 : 100), 100 nomirror out scale 0.5
    set y2label "% of peak"
}
do for [i = 1:lines] {
    set style line i linecolor rgb colour(colours[i]) linewidth 1.7 dashtype dashes[i] % 5 + 1 \
        pointtype marker(marks[i]) pointsize mark_size
}
do for [i = 1:rules] {
    set style line 200 + i linecolor rgb "#606060" linewidth 1.2 dashtype 3 + i % 3
}
do for [i = 1:dates] {
    set arrow from moments[i], graph 0 to moments[i], graph 1 nohead linecolor rgb alarm dashtype 2
    set label date_names[i] at moments[i], graph 0.02 rotate offset -0.9, 0 font small \
        textcolor rgb alarm front
}
# gnuplot's own key would break into columns once it is higher than the plot.
unset key
do for [i = 1:lines + rules] {
    row = legend_y - (i - 1) * legend_step
    set arrow from screen legend_x, row to screen legend_x + sample, row nohead \
        linestyle (i <= lines ? i : 200 + i - lines)
    set label (i <= lines ? names[i] : rule_names[i - lines]) \
        at screen legend_x + 1.2 * sample, row font small
    if (i <= lines) { set label "" at screen legend_x + sample / 2, row point linestyle i }
}
plot for [i = 1:lines] $points index i - 1 using 1:2:3:4 with yerrorbars \
         linecolor rgb colour(colours[i]) linewidth 0.8 pointtype -1, \
     for [i = 1:lines] $points index i - 1 using 1:2 with linespoints linestyle i, \
     for [i = 1:rules] levels[i] with lines linestyle 200 + i
unset label
unset arrow
