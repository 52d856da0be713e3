load common

# Has the real gnuplot draw every format, and leaves the SVG's text in $text.
draws() {
    run -0 bwsweep plot "$@" -o a.svg -o a.png -o a.pdf -o a.gp -o a.html
    [ -z "$output" ]
    [ "$(head -c 4 a.png | tail -c 3)" = PNG ]
    [ "$(head -c 4 a.pdf)" = %PDF ]
    run -0 --separate-stderr gnuplot a.gp
    [ -z "$stderr" ]
    [ "$output" = "$(<a.svg)" ]
    contains "$(<a.html)" 'src="data:image/svg+xml,'
    run ! grep -E '(src|href)="[^d]' a.html
    run -0 bwsweep plot "$@"
    contains "$output" "GB/s"
    text=$(xmllint --xpath 'string(/)' a.svg)
}

@test "the default is one chart, with the answer in its title and names on its curves" {
    draws "$ROOT/results/h100.json"
    for part in "NVIDIA H100" "Verdict: normal" "GB/s, 97% of peak" "warm data, profiler" "host clock" "cold data" \
        "peak, 3350 GB/s" "the 50 MiB cache" 64K 1G; do
        contains "$text" "$part"
    done
    lacks "$text" "against"
    contains "$(<a.svg)" 'viewBox="0 0 1600 900"'
    [ "$(grep -c '^plot' a.gp)" = 1 ]
    [ "$(grep -c '^<img' a.html)" -gt 12 ]
}

@test "the title names what is low, and failed points are marked" {
    saved "$(scale 0.5 '.op == "write"') | .devices[0].summary.write.gbps /= 2" >run.json
    draws run.json
    contains "$text" "Verdict: low"
    contains "$text" "write reaches only 48"
    saved '(.devices[0].points[] | select(.op == "read" and .size == 65536)) |= (.status = "failed" | .reason = "wrong")' >run.json
    draws run.json
    contains "$text" "3 points failed"
}

@test "--chart all is the whole sheet, with one scale for the operations" {
    saved >run.json
    draws run.json --chart all
    for part in "Verdict: normal" "copy, tuned" "% of peak" "one pointer against 16" "speed of many ÷ speed of one" "against stride"; do
        contains "$text" "$part"
    done
    bwsweep plot run.json --chart size -o size.gp
    [ "$(grep 'set yrange' size.gp | uniq -c | awk '{ print $1 }')" = 3 ]
}

@test "a run of one other suite gets that suite's chart" {
    jq '.devices[0] |= (.points |= map(select(.suite == "local")) | .summary = {})' "$FIXTURES/format-1.json" >run.json
    draws run.json
    contains "$text" "bank conflicts"
    lacks "$text" Verdict
}

@test "the terminal's chart has no letters among its dots, fits 80 columns and needs no gnuplot" {
    run -0 env PATH=/nonexistent "$BUILD/bwsweep" plot "$ROOT/results/h100.json"
    contains "$output" "Verdict: normal; read 3"
    [ "$(LC_ALL=C.UTF-8 wc -L <<<"$output")" -le 80 ]
    canvas=$(sed -n 's/.*\(│\|┤\)//p' <<<"$output")
    contains "$canvas" ⠒
    lacks "$(tr -cd '!-~' <<<"$canvas" | sed 's/./seen/')" seen
}

@test "each suite has a chart" {
    draws "$FIXTURES/format-1.json" --chart all
    for part in "cache bandwidth" latency "bank conflicts" "host transfer: upload" "memcpy on the host"; do
        contains "$text" "$part"
    done
}

@test "one size" {
    saved '.devices[0].points |= map(select(.size == 65536) | .size = 716801024)' >run.json
    draws run.json
    contains "$text" 683.6M
}

@test "one operation" {
    saved '.devices[0].points |= map(select(.op == "write"))' >run.json
    draws run.json
    lacks "$text" read
}

@test "skipped points" {
    saved '(.devices[0].points[] | select(.size > 1e6)) |= (.status = "skipped" | .host = null | .profiler = null)' >run.json
    draws run.json
    contains "$text" 512K
    lacks "$text" 1G
    saved '.devices[0].points[].status = "skipped"' >none.json
    run -2 bwsweep plot none.json -o none.svg
    contains "$output" "no figure to draw"
}

@test "no profiler" {
    saved '.devices[0].points[].profiler = null' >run.json
    draws run.json
    lacks "$text" profiler
}

@test "no peak" {
    saved '.devices[0].peak = null' >run.json
    draws run.json
    lacks "$text" peak
}

@test "five files, named by what differs" {
    for i in 1 2 3 4 5; do
        saved ".devices[0].driver = \"58$i.0\" | $(scale "1 - $i / 10" true)" >$i.json
    done
    draws [1-5].json
    contains "$text" "585.0"
    draws [1-5].json --chart size
    contains "$text" "585.0: host clock"
    cp 1.json copy.json
    draws 1.json copy.json --chart size
    contains "$text" "copy.json: profiler"
}

@test "an awkward name" {
    saved | jq --arg name $'`touch pwned` "a\'1\nb_c @d \\' '.devices[0].name = $name' >run.json
    saved >other.json
    draws run.json other.json --chart all
    contains "$text" '`touch pwned` "a'\''1 b_c @d \: profiler'
    [ ! -e pwned ]
}

@test "markup in a name stays text in an SVG" {
    name='a]]>b &#xZ; &#x41; <c>'
    saved | jq --arg name "$name" '.devices[0].name = $name' >run.json
    for chart in answer size; do
        draws run.json --chart $chart
        contains "$text" "$name"
    done
}

@test "without gnuplot, pictures are refused before measuring and the rest works" {
    fake '{crash_on_load: true}'
    run -2 env PATH=/nonexistent "$BUILD/bwsweep" -o a.png
    contains "$output" "Install the package gnuplot-nox"
    run -0 env PATH=/nonexistent "$BUILD/bwsweep" plot "$FIXTURES/format-1.json" -o a.gp -o a.html
    contains "$(<a.gp)" "set terminal svg"
    contains "$(<a.html)" "Verdict: normal"
}
