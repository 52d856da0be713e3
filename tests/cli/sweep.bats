load common

setup_file() {
    cd "$BATS_FILE_TMPDIR"
    bwsweep --max 1M -o run.json -o run.csv -o run.md >table 2>errors
}

@test "a healthy sweep has every point, verified, by both timers, and no warning" {
    [ ! -s "$BATS_FILE_TMPDIR/errors" ]
    result=$(<"$BATS_FILE_TMPDIR/run.json")
    holds "$result" '.format == 1 and .complete and .devices[0].warnings == []'
    holds "$result" '.devices[0].points | length == 3 * (4 * 5 + 8 + 6) and all(.status == "ok")'
    holds "$result" '.devices[0].points | all(.host, .profiler | .low < .gbps and .gbps < .high)'
    holds "$result" '.devices[0].points | all(.host.rounds_ns | length >= 2)'
    holds "$result" '.devices[0].timers | .profiler_trusted and .launch_ns > 0 and .real_tick_ns > 0'
}

@test "bytes are what one launch asks for" {
    holds "$(<"$BATS_FILE_TMPDIR/run.json")" \
        '.devices[0].points | all(.bytes == .size / .stride * (if .op == "copy" then 2 else 1 end))'
}

@test "the headline is tuned at the largest size" {
    holds "$(<"$BATS_FILE_TMPDIR/run.json")" '.devices[0] as $device | ["read", "write", "copy"] | all(. as $op
        | $device.points[] | select(.op == $op and .pattern == "tuned" and .size == 1048576 and .variant == null)
        | .profiler.gbps == $device.summary[$op].gbps and .shape.width > 0)'
}

@test "the table fits 100 columns and ends with the answer" {
    [ "$(LC_ALL=C.UTF-8 wc -L <"$BATS_FILE_TMPDIR/table")" -le 100 ]
    ending=$(tail -n 20 "$BATS_FILE_TMPDIR/table")
    contains "$ending" "of peak"
    contains "$ending" "One pointer or 16?"
    contains "$ending" "Verdict: cannot tell"
}

@test "show prints what the live run did, in every format" {
    cd "$BATS_FILE_TMPDIR"
    bwsweep show run.json | cmp - table
    bwsweep show run.json --format json | cmp - run.json
    bwsweep show run.json --format csv | cmp - run.csv
    bwsweep show run.json --format markdown | cmp - run.md
}

@test "a result obeys the JSON Schema" {
    fake '{fault: "skip", match: "write_", stamps: "zero"}'
    run -3 bwsweep "${PLAIN[@]}" --sizes 64K,9G -o bad.json
    for file in "$BATS_FILE_TMPDIR/run.json" "$FIXTURES/format-1.json" bad.json; do
        /usr/bin/jsonschema -i "$file" "$ROOT/docs/result.schema.json"
    done
    saved '.devices[0].points[0].status = "failed"' >wrong.json
    run ! /usr/bin/jsonschema -i wrong.json "$ROOT/docs/result.schema.json"
}

@test "odd sizes, odd streams, triad and random are verified" {
    sweep 0 --sizes 1K,77K,1001K --ops all --patterns all --streams 3 --stride 7 --rounds 1
    holds "$output" '.devices[0].points | length == 60 and all(.status == "ok")'
    holds "$output" '.devices[0].points[] | select(.op == "triad" and .pattern == "tuned" and .size == 1024) | .bytes == 3072'
}

@test "one round gives no interval" {
    sweep 0 "${PLAIN[@]}" --sizes 64K
    holds "$output" '.devices[0].points | all(.host.gbps > 0 and .host.low == null)'
}

@test "a size that does not fit is skipped, and the largest that does takes its place" {
    sweep 0 --sizes 64K,900T --ops read --patterns strided --rounds 1
    holds "$output" '.devices[0].points | map(select(.size > 65536)) | length == 1 and (.[0].reason | test("does not fit"))'
    holds "$output" '.devices[0].points | map(select(.status == "ok").streams) == [1, 2, 4, 8, 16]'
}

@test "each round runs in a fresh process" {
    fake '{log: "log"}'
    sweep 0 "${PLAIN[@]}" --sizes 64K --rounds 4
    [ "$(grep -c opened log)" = 4 ]
}

@test "the tuner finds the fastest shape, and ties go to the first" {
    fake '{gbps: 1, slow: "_grid_", slow_by: 1.5}'
    sweep 0 --quick --max 1M --ops read --rounds 1
    holds "$output" '.devices[0].points[0].shape | .layout == "tile" and .accesses == 4 and .group == 128'
}

@test "a wrong candidate is reported and cannot win" {
    fake '{gbps: 1, slow: "read_grid_w2", slow_by: 0.5, fault: "half", match: "read_grid_w2"}'
    sweep 3 --quick --max 1M --ops read --rounds 1
    contains "$stderr" "the tuner dropped 2 shapes of read"
    holds "$output" '.devices[0].points[0] | .status == "ok" and .shape.width == 4 and .profiler.gbps < 1.01'
}

@test "a candidate whose launch fails is reported too" {
    fake '{fault: "fail", match: "read_grid_w2"}'
    sweep 3 --quick --max 1M --ops read --rounds 1
    contains "$stderr" "the tuner dropped 2 shapes of read"
    holds "$output" '.devices[0].points[0].status == "ok"'
}

@test "a timed read kernel touches every page" {
    for type in cpu gpu; do
        fake "{type: \"$type\", count_pages: true, log: \"log\"}"
        sweep 0 --sizes 2M --ops read --patterns all --stride 64 --streams 16 --rounds 1
    done
    for kernel in read_run read_tile read_shuffle read_grid_w4_x16_multi; do
        grep -q "untouched 0 $kernel" log
    done
    run ! grep 'untouched [1-9]' log
}

@test "all devices are measured in turn and ranked" {
    machine laptop
    run -0 bwsweep -d all "${PLAIN[@]}" --ops read --sizes 64K,32M --rounds 3
    contains "$output" "2 Laptop Discrete Discrete 3.00"
    contains "$output" "device 2 overtakes the CPU (device 0): read from 32 MiB"
    contains "$output" "device 1 overtakes the CPU (device 0): read never"
}

@test "only a fixed list of the environment is saved" {
    SECRET_TOKEN=hunter2 POCL_MAX_PTHREAD_COUNT=2 sweep 0 "${PLAIN[@]}" --sizes 64K
    lacks "$output" hunter2
    holds "$output" '.host.environment.POCL_MAX_PTHREAD_COUNT == "2"'
}
