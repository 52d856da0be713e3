load common

@test "a format 1 file opens whole" {
    bwsweep show "$FIXTURES/format-1.json" --format json >again.json
    jq -e --slurpfile old "$FIXTURES/format-1.json" \
        '. as $new | $old[0] | . as $saved | all(paths(scalars); . as $path | ($saved | getpath($path)) == ($new | getpath($path)))' again.json
}

@test "a file that went through jq or a Windows editor reads the same" {
    bwsweep show "$FIXTURES/format-1.json" >expected
    jq -cS '.devices[0].points |= reverse' "$FIXTURES/format-1.json" | bwsweep show - | cmp - expected
    { printf '\xef\xbb\xbf'; sed 's/$/\r/' "$FIXTURES/format-1.json"; } >windows.json
    bwsweep show windows.json | cmp - expected
}

@test "a bad file is named, with the cause" {
    saved | head -c 5000 >truncated.json
    : >empty.json
    echo '{"name": "package"}' >foreign.json
    echo 'a,b' >text.json
    saved '.format = 2' >newer.json
    saved '.devices[0].points[3].host.gbps = -1' >damaged.json
    saved '.devices[0].points += [.devices[0].points[0]]' >twice.json
    truncate -s 10G huge.json
    for case in truncated:truncated empty:empty 'foreign:not a bwsweep result' 'text:not a bwsweep result' \
        'newer:newer format 2' 'damaged:devices[0]: points[3]: host: "gbps"' twice:twice 'huge:limit of 128 MiB' 'absent:No such file'; do
        run -2 --separate-stderr bwsweep show "${case%%:*}.json"
        contains "$stderr" "cannot read ${case%%:*}.json"
        contains "${stderr#*.json}" "${case#*:}"
    done
}

@test "a name pattern makes folders, gives each device a file, and never overwrites" {
    machine eight-gpus
    bwsweep -d all-gpus "${PLAIN[@]}" --sizes 64K --ops read -o 'runs/{host}/{device}/{driver}/{date}.json' -o all.json
    files=(runs/*/NVIDIA-H100-80GB-HBM3/1.0/20*.json)
    [ "$(jq -s 'map(.devices[].pci) | unique | length' "${files[@]}")" = 8 ]
    for _ in 1 2 3 4; do
        bwsweep show all.json -o 'same/{host}.json' >/dev/null 2>&1 &
    done
    wait
    [ "$(jq -s 'map(.devices | length) | add' same/*)" = 32 ]
}

@test "a name from a file cannot leave its folder" {
    saved '.host.name = "../.." | .devices[0].driver = "-rf /"' >run.json
    run -0 bwsweep show run.json -o 'runs/{host}/{driver}.csv'
    [ -s runs/unknown/rf.csv ]
}

@test "replacing a file keeps its mode and its symbolic link" {
    touch real.csv
    chmod 600 real.csv
    ln -s real.csv link.csv
    run -0 bwsweep show "$FIXTURES/format-1.json" -o link.csv
    [ -L link.csv ]
    [ -s real.csv ]
    [ "$(stat -c %a real.csv)" = 600 ]
}

@test "a run with no figure replaces no file, and does not exit 0" {
    saved | tee keep.json >copy
    echo precious >keep.csv
    run -2 bwsweep --sizes 1T -o keep.json -o keep.csv
    contains "$output" "there is no figure, as every point was skipped, such as read tuned at 1 TiB: does not fit"
    contains "$output" "saved keep-2.json"
    run -2 bwsweep --sizes 1T
    fake '{buffer_mib: 1}'
    run -2 bwsweep --suite transfer --sizes 2M --rounds 1 -o keep.json
    run -0 bwsweep show keep-2.json -o keep.json
    fake '{}'
    bwsweep "${PLAIN[@]}" --sizes 64K -o base.json
    fake '{fault: "skip", match: "_grid_"}'
    run -3 bwsweep "${PLAIN[@]}" --sizes 64K -o keep.json
    echo 'failures="0"' >junit.xml
    run -3 bwsweep check base.json -o keep.json -o junit.xml
    contains "$(<junit.xml)" 'failures="3"'
    cmp keep.json copy
    [ "$(<keep.csv)" = precious ]
}

@test "a report never replaces a result, but does replace a report" {
    saved | tee a1.json a2.json >a3.json
    saved '.format = 2' >newer.json
    saved | iconv -t UTF-16 >wide.json
    head -c 5000 a1.json >cut.json
    ln -s a1.json link.csv
    before=$(cat ./*.json | cksum)
    for command in "compare -o a?.json" "fleet -o a?.json" "specs -o cut.json" "devices -o a1.json" \
        "show a2.json -o link.csv" "compare a2.json a3.json -o newer.json" "fleet a2.json -o wide.json"; do
        run -2 bwsweep $command
        contains "$output" "a report never replaces one"
    done
    [ "$(cat ./*.json | cksum)" = "$before" ]
    for command in "compare a1.json a2.json" "fleet a1.json" devices specs "show a1.json"; do
        run -0 bwsweep $command -o report.json
    done
}

@test "a baseline that comes through standard input or a pipe is not replaced" {
    fake '{gbps: 0.2}'
    bwsweep --data warm --patterns strided --streams 1 --ops write --sizes 1M -o base.json -o copy.json
    for command in 'check - -o base.json <base.json' 'check <(jq . base.json) -o base.json' \
        'check - -o base.json < <(cat base.json)' 'show /dev/stdin -o base.json <base.json'; do
        run -2 bash -c "bwsweep $command"
        contains "$output" "also an input"
    done
    iconv -t UTF-16 base.json >wide.json
    run -2 bwsweep check <(iconv -f UTF-16 wide.json) -o wide.json
    cmp base.json copy.json
    run -0 bwsweep check - -o copy.json <base.json
    run ! cmp base.json copy.json
}

@test "UTF-16 is named, with the remedy" {
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        saved | iconv -t $encoding >wide.json
        run -2 bwsweep show wide.json
        contains "$output" "it is UTF-16, as Windows PowerShell's > saves text. Convert it"
    done
}

# bats test_tags=unsanitized
@test "a lack of memory is called that, and a modest limit is enough" {
    for i in 1 2 3 4; do
        jq ".host.name = \"n$i\"" "$FIXTURES/format-1.json" >$i.json
    done
    run -0 bash -c 'ulimit -v 100000; bwsweep fleet ?.json && bwsweep show - < <(cat 1.json)'
    jq -c '.padding = [range(2000000) | {}]' 1.json >large.json
    for command in fleet show; do
        run -3 bash -c "ulimit -v 100000; bwsweep $command large.json"
        [ "$output" = "bwsweep: out of memory" ]
    done
    # Whatever the limit, a file is whole or left as it was.
    bwsweep show 1.json -o whole.json -o whole.csv >/dev/null
    for limit in $(seq 4000 200 16000); do
        bash -c "ulimit -v $limit; exec bwsweep show 1.json -o cut.json -o cut.csv" &>/dev/null || true
        [ ! -e cut.json ] || cmp cut.json whole.json
    done
    cmp cut.csv whole.csv
}
