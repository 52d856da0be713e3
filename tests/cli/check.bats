load common

# The test driver's simulated time makes these figures exact.
baseline() {
    fake "{gbps: 0.2, bus: 3, $1}"
    bwsweep --data warm --sizes 1M,2M --ops write -o base.json "${@:2}" >/dev/null
}

@test "check passes an unchanged driver, and saves the new run" {
    baseline "" --patterns strided --streams 1
    run -0 bwsweep check base.json -o new.json -o report.xml
    holds "$(<new.json)" '.complete and .options.sizes == [1048576, 2097152] and (.devices[0].points | length == 2)'
    xmllint --noout report.xml
}

@test "suspects are measured again, in more rounds, before the alarm" {
    baseline "" --patterns strided --streams 1 --sizes 256K
    fake '{gbps: 0.2, bus: 3, slow: "write_", slow_from_mib: 2, log: "log"}'
    run -1 bwsweep check base.json -o new.json
    [ "$(grep -c opened log)" = $((3 + 6)) ]
    holds "$(<new.json)" '.devices[0].points | (.[0].host.rounds_ns | length) == 3 and .[2].profiler.gbps < 0.11'
    holds "$(<new.json)" '.devices[0].points[2].host.rounds_ns | length > 5'
    run -0 bwsweep check base.json --max 1M
    run -2 bwsweep check base.json --ops read
}

@test "check follows a card that was renamed and reordered, but never to another driver" {
    baseline "" --patterns strided --streams 1
    fake '{gbps: 0.01, bus: 9}' '{name: "New Name", gbps: 0.2, bus: 3}'
    run -0 bwsweep check base.json
    contains "$output" "device: Fake GPU → New Name"
    fake '{platform: "Other", gbps: 0.2, bus: 3}'
    run -2 bwsweep check base.json
    contains "$output" "Fake GPU on Fake, is not there"
    run -0 bwsweep check base.json --platform other
}

@test "retuning does not hide a slowdown of the old shape" {
    baseline "" --quick
    fake '{gbps: 0.2, bus: 3, slow: "write_grid_w4_x1", slow_by: (1 / 0.7)}'
    run -1 bwsweep check base.json
    contains "$output" "write tuned, at 2 MiB: old shape −30%, retuned 0.0%"
}

@test "nor does it invent one" {
    saved '.devices[0].points |= (map(select(.pattern == "tuned" and .op == "read")) | . + [.[-1] | .variant = "baseline-shape"])' |
        jq "$(scale 0.8 '.size == 1073741824 and .variant == null')" >new.json
    saved '.devices[0].points |= map(select(.op == "read"))' >base.json
    run -0 bwsweep compare base.json new.json
    contains "$output" "Retuned: read tuned, at 1 GiB: old shape 0.0%, retuned −20%"
}

@test "wrong data is a fault, unless it is known and allowed" {
    baseline 'fault: "flip", match: "write_", from_mib: 2' --patterns strided --streams 1 || true
    run -3 bwsweep check base.json
    run -0 bwsweep check base.json --allow-known-failures
}

@test "--bisect gives the statuses that git bisect run expects" {
    baseline "" --patterns strided --streams 1 --rounds 2
    run -0 bwsweep check base.json --bisect
    run -128 bwsweep check absent.json --bisect
    run -128 bwsweep check base.json --typo --bisect
    run -128 bwsweep check base.json --require 85 --bisect
    run -128 bwsweep check base.json --rounds none --bisect
    fake '{gbps: 0.1, bus: 3}'
    run -1 bwsweep check base.json --bisect
    fake '{gbps: 0.2, bus: 3, fault: "flip", match: "write_", from_mib: 2}'
    run -1 bwsweep check base.json --bisect
    for broken in 'crash_on_load: true' 'count: 0' 'bus: 4' 'bus: 3, fault: "skip"' 'bus: 3, fault: "abort", match: "write_"'; do
        fake "{$broken}"
        run -125 bwsweep check base.json --bisect
    done
}

@test "one card cannot stand in for two" {
    fake '{count: 2}'
    bwsweep -d all "${PLAIN[@]}" --sizes 64K -o base.json >/dev/null
    fake '{count: 1}'
    run -2 bwsweep check base.json
    contains "$output" "is not there"
}

@test "a platform that is listed twice is one" {
    baseline "" --patterns strided --streams 1
    mkdir vendors
    cp fake.icd vendors/a.icd
    cp fake.icd vendors/b.icd
    export OCL_ICD_VENDORS=$PWD/vendors
    run -0 bwsweep check base.json
    run -0 bwsweep check base.json -d gpu
    sweep 0 -d all "${PLAIN[@]}" --sizes 64K
    holds "$output" '.devices | length == 1'
}

@test "AMD's cards that differ only in their PCI domain are each followed" {
    card='{vendor_id: 4098, board: "Card", bus: 1, gbps: 0.2}'
    fake "$card" "$card + {gbps: 0.1}"
    bwsweep -d all --data warm --sizes 1M --ops write --patterns strided --streams 1 -o base.json
    run -0 bwsweep check base.json
    fake "$card"
    run -2 bwsweep check base.json
}

@test "without an address, a rename is followed, but not to other hardware" {
    fake '{gbps: 0.2}'
    bwsweep --data warm --sizes 1M --ops write --patterns strided --streams 1 -o base.json
    fake '{gbps: 0.2, name: "New Name"}'
    run -0 bwsweep check base.json
    fake '{gbps: 0.2, name: "New Name", memory_mib: 16384}'
    run -2 bwsweep check base.json
    contains "$output" "is not there"
}
