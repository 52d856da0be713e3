load common

# Its cache of 16 MiB is known, so the 128 MiB that fit count as memory.
small_card() {
    fake "{name: \"AMD Radeon RX 6500 XT\", vendor_id: 4098, memory_mib: 4080, buffer_mib: 128, gbps: 2, $1}"
}

QUICK=(--data cold --quick --rounds 1 --peak 2.1)

h100() {
    fake '{name: "NVIDIA H100 80GB HBM3", vendor_id: 4318, memory_mib: 81079, bus: 59, gbps: 1}'
    export LD_LIBRARY_PATH=$BUILD/drivers
}

answer() {
    bwsweep show "$@" | sed -n '/^Answer for/,$p'
}

@test "a short range also measures memory, which the verdict, --require and fleet judge" {
    small_card 'cached_mib: 16'
    sweep 0 "${QUICK[@]}" --ops read,write --sizes 1M --require 90 -o run.json
    holds "$output" '.devices[0] | .verdict.kind == "normal" and .warnings == []'
    holds "$output" '.devices[0] | .summary.read.size == 1048576 and .summary.read.gbps > 7'
    holds "$output" '.devices[0].memory.read | .size == 134217728 and (.gbps - 2 | fabs) < 0.01 and .percent_of_peak > 95'
    holds "$output" '.devices[0].points | map([.variant, (.profiler.gbps | round)]) == [["cold", 2], [null, 8], ["cold", 2], [null, 8]]'
    /usr/bin/jsonschema -i run.json "$ROOT/docs/result.schema.json"
    run -1 bwsweep show run.json --require 96
    jq '.host.name = "other" | .devices[0].memory.read.gbps /= 2' run.json >slow.json
    run -1 bwsweep fleet run.json slow.json
    contains "$output" "read is slow"
    run -2 bwsweep check run.json -o again.json
    contains "$output" "one round does not show the noise"
    holds "$(<again.json)" '.devices[0] | .memory.write.size == 134217728 and (.points[0].profiler.gbps | round) == 2'
}

@test "at half speed a short range is low, whatever its patterns" {
    small_card 'gbps: 1'
    sweep 0 --data cold --ops read --sizes 1M --patterns strided --streams 1 --rounds 1 --peak 2.1
    holds "$output" '.devices[0] | .verdict.kind == "low" and .memory.read.pattern == "tuned"'
}

@test "--data warm makes no buffer beyond the range" {
    fake '{refuse_above_mib: 1}'
    sweep 0 --quick --ops copy --max 1M --rounds 1
    holds "$output" '.devices[0] | .memory.copy == null and .reference_points == [] and (.points | length == 1)'
}

@test "--data cold alone has no warm point that may be cache" {
    small_card
    run -0 bwsweep "${QUICK[@]}" --ops read --sizes 1M --format json
    holds "$output" '.devices[0] | (.points | map(.variant) == ["cold"]) and .summary.read.size == 1048576'
    run -2 bwsweep --data cold --patterns strided
    contains "$output" "needs the sweep's pattern tuned"
}

@test "cold points are verified at their own part of the pool, at odd sizes too" {
    small_card 'gbps: 0'
    sweep 0 --data cold --patterns tuned --rounds 1 --ops copy,triad --sizes 77K,50M
    holds "$output" '.devices[0].points | map(select(.variant == "cold" and .size < 1e6)) | length == 2 and all(.status == "ok")'
    small_card 'gbps: 0, fault: "half", match: "copy_"'
    sweep 3 "${QUICK[@]}" --ops copy --sizes 77K
    holds "$output" '.devices[0].points[0] | .variant == "cold" and .status == "failed"'
}

@test "where nothing large enough fits, the answer says so and advises no other run" {
    machine rv710
    run -0 bwsweep --quick --ops read --rounds 1 --peak 1000
    contains "$output" "cannot tell; 64 MiB may fit in a cache, and nothing large enough could run"
    lacks "$output" "Run:"
    lacks "$output" "larger --max"
}

@test "the verdict covers each operation, and names the one that is low" {
    contains "$(answer <(saved '.devices[0].summary.write.gbps /= 2'))" "Verdict: low; write reaches only 48"
    contains "$(answer <(saved '.devices[0].summary["read", "copy"].gbps /= 2'))" "Also low: copy."
    contains "$(answer <(saved '.devices[0].summary.copy.gbps *= 0.8'))" "Verdict: cannot tell; copy reaches 72"
    contains "$(answer <(saved '.devices[0].summary.copy = null'))" "Verdict: cannot tell; copy has no figure"
}

@test "the pointer answer covers all sizes and both timers" {
    run -0 bwsweep show <(saved "$(scale 3 '.pattern == "multi" and .op == "write" and .size >= 4194304 and .size <= 16777216')")
    [[ $(tr -s ' ' <<<"$output") =~ "read host 64K to "[0-9]+"M, by "[0-9]+"% to "[0-9]+"% nowhere" ]]
    contains "$output" "times faster (write, 4M to 16M, profiler)"
}

@test "a process that works on the device is named, and one that only holds it is not" {
    h100
    FAKE_COMPUTING=4242 FAKE_BUSY=99 sweep 0 "${PLAIN[@]}" --sizes 64K
    contains "$stderr" "the device is busy: another process (4242) is using it 99% of the time"
    FAKE_COMPUTING=4242 sweep 0 "${PLAIN[@]}" --sizes 64K
    holds "$output" '.devices[0].warning_kinds[0].kind == "busy"'
    FAKE_COMPUTING=4242 FAKE_BUSY=3 sweep 0 "${PLAIN[@]}" --sizes 64K
    lacks "$stderr" busy
    FAKE_COMPUTING=7 FAKE_DRAWING=7 sweep 0 "${PLAIN[@]}" --sizes 64K
    lacks "$stderr" busy
}

@test "launches that are held up show a busy device, whose low figure is no verdict" {
    small_card 'gbps: 1, held_up_every: 3'
    sweep 0 "${QUICK[@]}" --ops read --sizes 1M
    contains "$stderr" "the device is busy"
    holds "$output" '.devices[0].verdict | .kind == "cannot tell" and (.text | test("was busy"))'
}

@test "a host that is late in queueing launches does not make the device busy" {
    small_card 'gbps: 1, host_stalls_every: 3'
    sweep 0 "${QUICK[@]}" --ops read --sizes 1M
    lacks "$stderr" "the device is busy"
    holds "$output" '.devices[0].timers.profiler_trusted'
}

@test "the memory clock is printed, and an overclock has both shares and no warning" {
    h100
    FAKE_CLOCK=2619 run -0 bwsweep --data warm --quick --sizes 64K --ops read --rounds 1
    contains "$output" "The memory ran at 2619 MHz under load."
    for highest in 2619 2881; do
        saved ".devices[0] |= (.throttling.lowest_memory_clock_mhz = 2881 | .hardware.memory_clock_mhz = $highest
               | .summary[].gbps = 3500)" >run.json
        run -0 bwsweep show run.json --peak 3350
        contains "$output" "Verdict: normal"
        contains "$output" "read 3500 104.4% 94.9%"
        contains "$output" "2881 MHz, not the stock 2619; that makes the peak 3685 GB/s"
        lacks "$output" Warning
    done
}

@test "the answer fits 20 lines of 80 columns, verdict first" {
    worst='.devices[0] |= (.name = "Unheard of " * 20 | .hardware.bus_bits = 256 | .hardware.ecc = null
           | .peak.memory_type = "GDDR6" | .throttling.lowest_memory_clock_mhz = 1000 | .summary.triad = .summary.copy
           | .summary[].gbps /= 2)'
    for filter in . "$worst" "$worst | $(scale 3 '.pattern == "multi" and .op == "write"')" '.devices[0].peak = null'; do
        answer <(saved "$filter") >ending
        [ "$(wc -l <ending)" -le 20 ]
        [ "$(LC_ALL=C.UTF-8 wc -L <ending)" -le 80 ]
        [[ $(sed -n 2p ending) == Verdict:* ]]
    done
}

@test "on a page the answer comes first" {
    saved >run.json
    bwsweep show run.json -o run.md -o run.html
    contains "$(head -n 5 run.md)" "Verdict: normal"
    contains "$(sed -n '/<body>/,$p' run.html | head -n 4)" "Verdict: normal"
}

@test "the model explains the two timers in a sentence" {
    [[ $(bwsweep show "$ROOT/results/h100.json" | tr -s ' \n' ' ') =~ "Cold read: both timers see 32"..\ GB/s\;\ a\ launch\ adds ]]
}

@test "a clock that is not the stock one excuses neither a wrong peak nor an impossible share" {
    at_clock() { saved ".devices[0] |= (.throttling.lowest_memory_clock_mhz = $1 | $2)"; }
    contains "$(answer <(at_clock 2700 .) --peak 2000)" "Verdict: cannot tell; write is above the peak"
    contains "$(answer <(at_clock 1593 .))" "The memory clock dipped to 1593 of 2619 MHz"
    at_clock 2881 '.hardware.memory_clock_mhz = 2881 | .peak.source = "clock" | .peak.gbps = 3688' >run.json
    contains "$(answer run.json)" "% of the peak at this clock"
    run -0 bwsweep plot run.json
    contains "$output" "peak, 3350 GB/s"
    contains "$output" "peak at 2881 MHz"
}

@test "a busy device that falls short is not judged by --require or fleet" {
    saved >idle.json
    saved '.host.name = "other" | .devices[0] |= (.summary[].gbps /= 2 | .warnings = ["busy"]
           | .warning_kinds = [{kind: "busy"}])' >busy.json
    run -2 bwsweep show busy.json --require 85
    contains "$output" "cannot judge a device that was busy"
    run -2 bwsweep fleet idle.json busy.json
    contains "$(tr -s ' \n' ' ' <<<"$output")" "the device was busy"
}

@test "a cache's figure does not stand in for a point of memory that failed" {
    small_card 'cached_mib: 16, fault: "flip", match: "copy_", from_mib: 2'
    run -3 bwsweep --sizes 512K,4M --patterns tuned --ops copy --rounds 1 --peak 2.1 -o run.json -o run.csv
    contains "$(tr -s ' \n' ' ' <<<"$output")" "points failed, such as copy"
    [[ $output =~ copy\ +8\.00\ +cache ]]
    lacks "$output" "above the peak"
    holds "$(<run.json)" '.devices[0] | .memory.copy == null and .reference_points != []'
    [ "$(wc -l <run.csv)" = $(($(jq '.devices[0].points | length' run.json) + 1)) ]
}

@test "an advised command has a line of its own" {
    small_card
    run -0 bwsweep --data warm --quick --sizes 1M --ops read --rounds 1 --peak 2.1
    grep -x 'Run: bwsweep -d 0 --quick --max 1G' <<<"$output"
}
