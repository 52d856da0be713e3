# A pass means that the comparison looked, and could have seen.
load common

QUICK='.devices[0].points |= map(select(.pattern == "tuned" and .size == 1073741824 and .variant == null))'
CPU=$ROOT/results/cpu-pocl-3.1.json

setup() {
    cd "$BATS_TEST_TMPDIR"
    saved >base.json
}

# rounds FILE FACTORS [SELECTOR]: the run, with rounds that take so many times its median.
rounds() {
    jq --argjson factors "[$2]" "(.devices[0].points[] | select(.status == \"ok\" and ${3:-true}) | .host, .profiler | select(.)) |=
        ((.rounds_ns | sort | .[length / 2 | floor]) as \$ns | .rounds_ns = (\$factors | map(. * \$ns))
         | .gbps /= (\$factors | sort | .[1]))" "$1"
}

@test "a noisier new run does not widen its own allowance" {
    for factors in 3,10,30 1.1,1.2,1.3; do
        run -1 bwsweep compare base.json <(rounds base.json $factors)
    done
    saved "$QUICK" >quick.json
    run -1 bwsweep compare quick.json <(rounds quick.json 1.2,1.23,1.26)
}

@test "nor does it on a CPU" {
    jq "$QUICK" "$CPU" >quick.json
    for factors in 1.4,2.8,2.8 1.8,2,2.2; do
        run bwsweep compare quick.json <(rounds quick.json $factors)
        [[ $output =~ Verdict:\ (regression|inconclusive) ]]
    done
}

@test "what could not have shown is inconclusive, in every format" {
    run ! bwsweep compare "$CPU" "$ROOT/results/cpu-pocl-7.1.json" --threshold 5
    jq "$QUICK" "$CPU" >quick.json
    run -2 bwsweep compare quick.json "$ROOT/results/cpu-pocl-7.1.json" --threshold 5 -o a.json -o a.xml
    contains "$output" "could have shown, and a pass needs 10%. Use more --rounds on an idle device, or bwsweep ab"
    contains "$output" "Verdict: inconclusive"
    holds "$(<a.json)" '.verdict == "inconclusive" and (.comparisons[0].doubts | length > 0)'
    contains "$(xmllint --xpath 'string(//error)' a.xml)" "inconclusive: "
}

@test "one fast round keeps a drop from being a regression, but not from being a doubt" {
    run -2 bwsweep compare base.json <(rounds base.json 1,1.08,1.08 '.size >= 1e9')
    contains "$output" "slower in most rounds but not in all"
    contains "$output" " at 1 GiB and "
    other='.size >= 1e9 and .stride == 2'
    run -0 bwsweep compare base.json <(rounds base.json 1,1.05,1.05 "$other")
    contains "$output" "−4.8%, but not in the fastest rounds"
    run -2 bwsweep compare base.json <(rounds base.json 1,2,2 "$other")
}

@test "a run that lacks the baseline's headlines is inconclusive" {
    run -2 bwsweep compare base.json <(saved '.devices[0].points |= map(select(.size == 65536))')
    contains "$output" "lacks 3 of the baseline's headlines"
    run -0 bwsweep compare base.json <(saved "$QUICK")
}

@test "a real change under the threshold is reported with its interval" {
    run -0 bwsweep compare base.json <(saved "$(scale 1.025 true)") -o a.json
    [[ $output =~ "Slightly faster: copy, all patterns, from "[0-9]+" MiB"[^:]*": +2.5% ±0." ]]
    holds "$(<a.json)" '.comparisons[0].points | map(select(.headline)) | length == 3 and all(.change == "slightly faster" and .low_percent > 2)'
}

@test "check on a busy device is inconclusive, slower or not" {
    card='name: "NVIDIA H100 80GB HBM3", vendor_id: 4318, memory_mib: 81079, bus: 59'
    export LD_LIBRARY_PATH=$BUILD/drivers
    fake "{$card, gbps: 0.2}"
    bwsweep --data warm --sizes 1M --ops write --patterns strided --streams 1 -o base.json
    FAKE_COMPUTING=42 FAKE_BUSY=99 run -2 bwsweep check base.json
    contains "$output" "Inconclusive: the device was busy"
    fake "{$card, gbps: 0.1}"
    FAKE_COMPUTING=42 FAKE_BUSY=99 run -125 bwsweep check base.json --bisect
}

@test "git is not told that a slower card with jitter is good" {
    fake '{gbps: 0.1, jitter: 0.5, log: "log"}'
    bwsweep --data warm --quick --max 256K --ops write -o base.json
    fake '{gbps: 0.039, jitter: 0.5, log: "log"}'
    run bwsweep check base.json --bisect
    [[ $status == 1 || $status == 125 ]]
}

# night NAME FACTOR: a run in the folder, at so many times the speed.
night() {
    mkdir -p nights
    saved "$(scale "$2" true) | .started = \"2027-01-0$1T00:00:00Z\"" >"nights/$1.json"
}

@test "a folder is a baseline, and its spread is the noise" {
    night 1 1
    night 2 1.001
    night 3 0.999
    night 4 0.96
    run -1 bwsweep compare nights nights/4.json
    contains "$output" "the median of 3 runs"
    night 2 1.05
    night 3 0.95
    run -2 bwsweep compare nights nights/4.json
    run -2 bwsweep compare nights base.json -o nights/1.json
    contains "$output" "holds a result"
}

@test "a folder's incomplete runs are left out, and one with no other is refused" {
    mkdir nights
    saved '.complete = false' >nights/cut.json
    run -2 bwsweep compare nights base.json
    contains "$output" "holds no complete run"
    night 1 1
    run -0 bwsweep compare nights base.json
}

@test "check takes a folder, with each of its devices" {
    fake '{gbps: 0.2, bus: 3, count: 2}'
    for _ in 1 2; do
        bwsweep -d all --data warm --sizes 1M --ops write --patterns strided --streams 1 -o 'nights/{device}/{date}.json'
    done
    run -0 bwsweep check nights -o 'nights/{date}.json'
    [ "$(grep -c 'the median of 2 runs' <<<"$output")" = 2 ]
    fake '{gbps: 0.2, bus: 3}' '{gbps: 0.1, bus: 4}'
    run -1 bwsweep check nights
}

@test "a bad night in the folder does not hide the next, and stale or odd runs do no harm" {
    for n in 1 2 3 4 5; do
        night $n "1.000$n"
    done
    slow=$(scale 0.6 '.pattern == "multi" and .size > 2e8')
    saved "$slow" >nights/bad.json
    saved '.started = "2026-01-01T00:00:00Z" | .devices[0].platform = "Old name"' >nights/stale.json
    run -1 bwsweep compare nights <(saved "$slow")
    run -0 bwsweep compare nights base.json
    cp "$FIXTURES/format-1.json" nights/all.json
    run -0 bwsweep compare nights "$FIXTURES/format-1.json" --format json
    alone=$(bwsweep compare "$FIXTURES/format-1.json" nights/all.json --format json)
    last='.comparisons[0].points[-1].detectable_percent'
    [ "$(jq "$last" <<<"$output")" = "$(jq "$last" <<<"$alone")" ]
}
