load common

@test "every suite runs on PoCL, and a zero-copy map gets no rate" {
    sweep 0 --suite cache,latency,transfer,local --sizes 4K,33K --rounds 2
    [ -z "$stderr" ]
    holds "$output" '.devices[0].points | map(select(.variant != "mapped")) | all(.status == "ok")'
    holds "$output" '.devices[0].points | map(select(.variant == "mapped")) | length == 6 and all(.reason | test("zero-copy"))'
    holds "$output" '.devices[0].points | map(select(.suite == "latency")) | all(.host.ns > 0 and .host.gbps == null)'
    holds "$output" '.devices[0].points | map(select(.suite == "cache")) | all(.bytes > .size and .bytes % .size == 0)'
}

@test "a GPU's kernels for every suite are verified" {
    fake '{}'
    sweep 0 --suite cache,latency,local --sizes 1K,5K,1001K --rounds 1
    holds "$output" '.devices[0].points | map(select(.status != "ok") | [.suite, .size]) == [["local", 1025024]]'
}

@test "a stall while a launch's length is chosen does not leave it short" {
    for suite in cache latency local; do
        fake "{host_stalls_first: 2, match: \"${suite}_\"}"
        sweep 0 --suite $suite --sizes 4K --rounds 1
        holds "$output" '.devices[0].points | length > 0 and all(.shape.repeats > 1)'
    done
}

@test "a map that moves data is measured" {
    fake '{gbps: 5, copying_maps: true}'
    sweep 0 --suite transfer --sizes 1M --rounds 1
    holds "$output" '.devices[0].points | map(select(.variant == "mapped")) | length == 3 and all(.status == "ok" and .host.gbps < 10)'
}

@test "a driver that skips work gets no figure in any suite" {
    for fault in skip half; do
        for kernel in cache_ latency_ local_; do
            fake "{fault: \"$fault\", match: \"$kernel\"}"
            sweep 3 --suite "${kernel%_}" --sizes 16K --rounds 1
            holds "$output" '.devices[0].points | all(.status == "failed" and .host == null)'
        done
    done
    for transfer in load driver_; do
        fake "{fault: \"half\", match: \"$transfer\"}"
        sweep 3 --suite transfer --sizes 64K --rounds 1
        holds "$output" ".devices[0].points | map(select(.variant | test(\"$transfer\" | if . == \"load\" then \"pageable|pinned\" else \"driver\" end)))
                         | length > 1 and all(.status == \"failed\")"
    done
}

@test "the report gives levels, the link's share and the cost of bank conflicts" {
    run -0 bwsweep show "$FIXTURES/format-1.json"
    contains "$output" "L1 181 KiB"
    contains "$output" "32 GT/s × 16, which carries 63.0 GB/s"
    contains "$output" "A stride of 32 words is 31."
    lacks "$output" "below the card's maximum"
    [ "$(LC_ALL=C.UTF-8 wc -L <<<"$output")" -le 100 ]
    run -0 bwsweep show <(jq '.devices[0].hardware.link_width = 4' "$FIXTURES/format-1.json")
    contains "$output" "below the card's maximum of 32 GT/s × 16"
}
