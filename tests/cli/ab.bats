load common

SMALL=(--data warm --sizes 1M --ops write --patterns strided --streams 1)

setup() {
    cd "$BATS_TEST_TMPDIR"
    fake '{gbps: 0.5}'
}

# side KEYS: the variable that gives one side another simulated device.
side() {
    echo "FAKE_CL=$(jq -nc "[{gbps: 0.5, $1}]")"
}

@test "equal sides pass, in fresh pairs of workers and with the same shape" {
    fake '{gbps: 0.5, log: "log"}'
    run -0 bwsweep ab --quick --data warm --max 1M --ops write --rounds 4 -o a.json -o a.xml -o a.svg -o a.csv
    contains "$output" "in 4 pairs of fresh processes"
    [ "$(grep -c opened log)" = 8 ]
    holds "$(<a.json)" '.verdict == "pass" and .comparisons[0].threshold == 3'
    xmllint --noout a.xml a.svg
}

@test "a variable reaches only its side, and a small drop is caught or reported" {
    run -1 bwsweep ab "${SMALL[@]}" --new "$(side 'gbps: 0.47')"
    contains "$output" "Regression: write strided ×1, at 1 MiB: −6.0%"
    contains "$output" "Differs: FAKE_CL"
    run -0 bwsweep ab "${SMALL[@]}" --base "$(side 'gbps: 0.505')"
    contains "$output" "Slightly slower: write strided ×1, at 1 MiB: −1.0% ±0.1%"
}

@test "a driver is an .icd file, a folder of them, or a library" {
    mkdir 'my vendors'
    cp fake.icd 'my vendors'
    cp "$BUILD/drivers/libfakecl.so" .
    export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
    for driver in fake.icd 'my vendors' libfakecl.so; do
        run -0 bwsweep ab "${SMALL[@]}" --rounds 2 --threshold 20 --base driver=fake.icd --new "driver=$driver"
        lacks "$output" "Portable Computing Language"
    done
}

@test "two cards are compared" {
    fake '{gbps: 0.5, bus: 1}' '{gbps: 0.25, bus: 2, name: "Other"}'
    run -1 bwsweep ab --quick --data warm --max 256K --ops write --base device=0 --new device=other
    contains "$output" "device: Fake GPU → Other"
}

@test "every suite runs in turns" {
    export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
    run --separate-stderr bwsweep ab --suite all --sizes 8K --ops copy --patterns strided --streams 1 --data warm --rounds 2 --threshold 99 --time 1m --format json
    holds "$output" '.comparisons[0].points | map(select(.percent).suite) | unique | length == 5'
}

@test "a side that crashes, gives wrong data or loses a point is named" {
    run -3 bwsweep ab "${SMALL[@]}" --new "$(side 'fault: "abort", match: "write_"')"
    contains "$output" "bwsweep: the new side: while running write"
    run -3 bwsweep ab "${SMALL[@]}" --base "$(side 'fault: "flip", match: "write_"')"
    contains "$output" "bwsweep: the base side: 1 point failed"
    run -3 bwsweep ab "${SMALL[@]}" --new "$(side 'crash_on_load: true')"
    contains "$output" "the new side: while looking for devices"
    run -1 bwsweep ab "${SMALL[@]}" --sizes 2M --new "$(side 'buffer_mib: 1')"
    contains "$output" "at 2 MiB: now skipped"
}

@test "both sides must fit in the device's memory together" {
    fake '{gbps: 2, memory_mib: 24}'
    run -0 --separate-stderr bwsweep ab "${SMALL[@]}" --sizes 16M --format json
    holds "$output" '.comparisons[0].points | map(.change) == ["same", "no figures"]'
}

@test "the waiting side is stopped, and no worker outlives the run" {
    bwsweep ab "${SMALL[@]}" --rounds 50 >/dev/null 2>&1 &
    runner=$!
    until stopped=$(pgrep -P $runner -r T | head -n 1) && [ -n "$stopped" ]; do
        kill -0 $runner
    done
    kill -KILL $runner
    is_gone "$stopped"
}

@test "the time limit ends a run that cannot settle, and it does not pass" {
    run -2 bwsweep ab "${SMALL[@]}" --time 0.01
    contains "$output" "Allow more --time"
    run -125 bwsweep ab "${SMALL[@]}" --time 0.01 --bisect
}

@test "--bisect gives git's statuses" {
    run -0 bwsweep ab "${SMALL[@]}" --bisect
    run -1 bwsweep ab "${SMALL[@]}" --bisect --sizes 2M --new "$(side 'fault: "flip", match: "write_", from_mib: 2')"
    for broken in 'count: 0' 'fault: "abort", match: "write_"'; do
        run -125 bwsweep ab "${SMALL[@]}" --bisect --new "$(side "$broken")"
    done
    run -125 bwsweep ab "${SMALL[@]}" --bisect --base "$(side 'fault: "flip", match: "write_"')"
}

@test "a wrong side is refused before any driver is loaded" {
    fake '{crash_on_load: true}'
    for case in 'new.icd:not NAME=VALUE' '=1:not NAME=VALUE' 'driver=absent.icd:not an .icd file' 'device=:needs one value' \
        'A=1 --new A=2:two values'; do
        run -2 bwsweep ab --new ${case%%:*}
        contains "$output" "${case#*:}"
    done
}

@test "a stall while a launch's length is chosen does not leave the sides timing their launch cost" {
    fake '{host_stalls_first: 3, match: "latency_", launch_us: 100, stamps: "missing"}'
    run bwsweep ab --suite latency --sizes 4K --rounds 2 --threshold 50 -o a.json
    # A launch of one repeat gives over 300 ns for each load, and the first-level cache under 5.
    holds "$(<a.json)" '.comparisons[0].points | length == 1 and all(.base < 150 and .new < 150)'
}
