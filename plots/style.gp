# Text is never markup or code here: terminals are "noenhanced", and names arrive as variables.
set encoding utf8

# Okabe and Ito's palette, which colour-blind readers can tell apart; its yellow is darkened.
array palette[8] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x8c8200]
array markers[9] = [7, 4, 9, 12, 11, 6, 5, 8, 13]
colour(n) = palette[n % 8 + 1]
marker(n) = markers[n % 9 + 1]

set border linecolor rgb "#707070"
set grid xtics ytics linetype 1 linecolor rgb "#e4e4e4"
set tics nomirror out scale 0.5 textcolor rgb "#303030"
set errorbars 0.6

ink = 0x202020
grey = 0x585858
good = 0x00704a
alarm = 0xb03000
regular(pixels) = sprintf("%s,%g", family, pixels * font_unit)
bold(pixels) = sprintf("%s:Bold,%g", family, pixels * font_unit)
# The type before each of these is the same shape, hollow.
array solids[5] = [7, 5, 9, 13, 11]
solid(n) = solids[n % 5 + 1]
