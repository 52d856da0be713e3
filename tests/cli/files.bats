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
