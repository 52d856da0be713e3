# One test for each way in which bandwidth benchmarks have been seen to fail.
load common

@test "1: what is read and what is written does not compress" {
    fake '{save_data: true}'
    for op in read write copy; do
        sweep 0 "${PLAIN[@]}" --sizes 1M --ops $op
        [ "$(gzip -9 <${op}_grid_w4_x1.data | wc -c)" -gt 1048576 ]
    done
}

@test "2: cache speed is marked, not clamped, and warned of above the peak" {
    fake '{gbps: 2}'
    sweep 0 "${PLAIN[@]}" --ops read --min 256K --max 1M --peak 1
    holds "$output" '.devices[0] | (.points | all(.maybe_cached)) and .summary.read.percent_of_peak > 199 and .summary.read.plateau == false'
    contains "$stderr" "above the peak"
    run -0 bwsweep show - <<<"$output"
    contains "$output" "No plateau was reached for read"
    contains "$output" "may be cache"
}

@test "3: the driver's cache size decides nothing" {
    fake '{cache_mib: 0.03}'
    sweep 0 "${PLAIN[@]}" --ops read --sizes 16M --peak 1000
    holds "$output" '.devices[0] | .points[0].maybe_cached and (.verdict.text | test("may fit in a cache"))'
}

@test "4: a read kernel that stops loading gets no figure" {
    fake '{fault: "skip", match: "read_", after: 2}'
    sweep 3 "${PLAIN[@]}" --ops read --sizes 64K
    holds "$output" '.devices[0] | .points[0].status == "failed" and .summary.read == null'
}

@test "5: wrong data gets no figure, even after a right launch" {
    for fault in skip half flip; do
        for op in read write copy; do
            fake "{fault: \"$fault\", match: \"${op}_\", after: 1}"
            sweep 3 "${PLAIN[@]}" --ops $op --sizes 256K
            holds "$output" '.devices[0].points[0] | .status == "failed" and .host == null and .profiler == null'
            contains "$stderr" "Fake GPU: 1 point failed, such as $op strided ×1 at 256 KiB: wrong data"
        done
    done
}

@test "5: nor does a driver that skips the checking kernels too" {
    for script in 'fault: "skip"' 'fault: "half"' 'fault: "skip", match: "audit"' 'fault: "skip", match: "fill", after: 3'; do
        fake "{$script}"
        sweep 3 --sizes 256K --rounds 1 --patterns tuned,strided --streams 1
        holds "$output" '.devices[0] | .summary.copy == null and (.points | map(select(.op == "copy")) | all(.status == "failed"))'
    done
}

@test "6: event times that are 42 times too short" {
    fake '{stamp_scale: (1 / 42)}'
    sweep 0 "${PLAIN[@]}" --sizes 64K
    [[ $stderr =~ times\ are\ [4-9][0-9](\.[0-9])?\ times\ too\ short ]]
    holds "$output" '.devices[0] | .summary.read.timer == "host" and (.points | all(.profiler == null))'
}

@test "7: useless stamps leave host figures only" {
    for stamps in zero equal reversed wrapped missing no_queue; do
        fake "{stamps: \"$stamps\"}"
        sweep 0 --quick --sizes 64K --ops write --rounds 2
        contains "$stderr" "by the host clock"
        holds "$output" '.devices[0].points | all(.profiler == null and .host.gbps > 0)'
        run ! grep -iwE 'inf|nan' <(bwsweep show - <<<"$output")
    done
}

@test "8: an HD 5850 whose profiler reports more than the host waited" {
    machine hd5850
    sweep 0 "${PLAIN[@]}" --sizes 16M --ops write
    contains "$stderr" "the timers contradict each other: the profiler reported up to 1.3"
    holds "$output" '.devices[0].summary.write.timer == "host"'
}

@test "9: clFinish returns early, or hides a failed command" {
    fake '{early_finish: true, gbps: 0.1}'
    sweep 0 "${PLAIN[@]}" --sizes 256K --ops write
    holds "$output" '.devices[0].points[0].host.gbps <= 0.1'
    fake '{fault: "fail", match: "write_"}'
    sweep 3 "${PLAIN[@]}" --sizes 256K --ops write
    contains "$stderr" "the queued command failed with CL_OUT_OF_RESOURCES"
}

@test "10: launch-bound points are marked, and the cost is stated" {
    fake '{launch_us: 20000, gbps: 0.05, stamps: "no_queue"}'
    sweep 0 "${PLAIN[@]}" --sizes 64K,4M --ops read
    holds "$output" '.devices[0] | [.points[].launch_bound] == [true, false] and .timers.launch_ns >= 2e7'
    [[ $(bwsweep show - <<<"$output") =~ A\ launch\ costs\ [0-9.]+\ ms ]]
}

@test "11: cold clocks are warmed up, and a noisy point is shown as noisy" {
    fake '{gbps: 1, cold_ms: 50}'
    sweep 0 --quick --sizes 4M --ops write --rounds 2
    holds "$output" '.devices[0].summary.write.gbps > 0.98'
    fake '{gbps: 0.1, jitter: 3, log: "log"}'
    sweep 0 "${PLAIN[@]}" --sizes 2M --ops write --rounds 8
    holds "$output" '.devices[0].points[0].profiler | .high > 1.15 * .gbps'
    contains "$(bwsweep show - <<<"$output")" "~ noisy"
}

@test "12: at 0.2 GB/s, no launch or batch passes half a second" {
    fake '{gbps: 0.2, log: "log"}'
    sweep 0 "${PLAIN[@]}" --sizes 32M,128M --ops write
    holds "$output" '.devices[0].points | map(.status) == ["ok", "skipped"] and (.[1].reason | test("watchdog"))'
    awk '/batch_ms/ { seen = 1; if ($2 >= 500) long = 1 } END { exit long || !seen }' log
}

@test "13: a driver that never returns" {
    for place in build:clBuildProgram finish:clFinish release:clReleaseMemObject launch:clEnqueueNDRangeKernel; do
        rm -f log
        fake "{hang_in: \"${place%:*}\", match: \"copy_\", log: \"log\"}"
        sweep 3 --patterns multi --streams 1,2 --rounds 1 --sizes 64K --timeout 3
        contains "$stderr" "the driver hung: ${place#*:} did not return in 3 s"
        holds "$output" '.complete == false'
        is_gone "$(hanging_worker)"
    done
    contains "$stderr" "Fake GPU: while running copy multi ×1 at 64 KiB (kernel copy_grid_w4_x1)"
}

@test "14: a lost device or an abort keeps the finished points, and the next device runs" {
    for fault in lose abort; do
        fake "{fault: \"$fault\", match: \"write_\", from_mib: 1}" '{name: "Second"}'
        sweep 3 "${PLAIN[@]}" -d all --sizes 64K,1M,2M --ops write
        holds "$output" '(.complete | not) and [.devices[].points[].status] == ["ok", "failed", "skipped", "ok", "ok", "ok"]'
        holds "$output" '.devices[0].points[2].reason == "the run ended first"'
    done
    contains "$stderr" "the driver crashed in clEnqueueNDRangeKernel (Aborted)"
}

@test "15: an RV710 runs what fits" {
    machine rv710
    sweep 0 --sizes 64K,32M,64M,1G --patterns strided,multi --streams 16 --rounds 1
    [ -z "$stderr" ]
    holds "$output" '.devices[0].summary | [.read.size, .write.size, .copy.size] == [67108864, 67108864, 33554432]'
    holds "$output" '.devices[0].points | all(if .status == "ok" then .shape.group == 128 else .reason | test("does not fit") end)'
    sweep 0 --sizes 4K --suite all --patterns tuned --rounds 1
    holds "$output" '.devices[0].points[] | select(.variant == "driver" and .op == "write").reason | test("OpenCL 1.2")'
}

@test "16: allocation fails below the limit, at once or at first use" {
    for limit in "refuse_above_mib: 2" "fail_on_use_above_mib: 5"; do
        fake "{$limit}"
        sweep 0 "${PLAIN[@]}" --min 1M --max 8M --ops copy
        holds "$output" '.devices[0].points | map(.status) == ["ok", "ok", "skipped", "skipped"]
                         and (.[2].reason | test("CL_MEM_OBJECT_ALLOCATION_FAILURE"))'
    done
}

@test "17: shared memory is budgeted from the control group and from free RAM" {
    needs_mounts
    mkdir -p groups/memory
    echo $((100 << 20)) | tee groups/memory.max >groups/memory/memory.limit_in_bytes
    echo "MemAvailable: 102400 kB" >meminfo
    fake '{type: "cpu"}'
    for mount in "groups /sys/fs/cgroup" "meminfo /proc/meminfo"; do
        POCL_MEMORY_LIMIT=4 run -0 --separate-stderr with_mounts $mount -- bwsweep "${PLAIN[@]}" --sizes 1M,128M --ops write --format json
        holds "$output" '.devices[0].points | map(.status) == ["ok", "skipped"] and (.[1].reason | test("host memory"))'
    done
}

@test "18: a GPU far below its peak, with the likely causes" {
    run -0 bwsweep show <(saved '.devices[0].summary[].gbps /= 50') --peak 3350
    contains "$output" "Verdict: low"
    contains "$output" "probably in system memory"
}

# bats test_tags=unsanitized
@test "19: a buffer past 4 GiB is right" {
    limit=$(bwsweep devices --format json | jq '.devices[0].max_buffer_bytes')
    free=$(awk '/MemAvailable/ { print $2 }' /proc/meminfo)
    group=$(grep -sx '[0-9]*' /sys/fs/cgroup/memory.max || echo $((8 << 30)))
    ((limit >= 4100 << 20 && free >= 8 << 20 && group >= 8 << 30)) || skip "this machine has no room for it"
    sweep 0 --sizes 4100M --ops read,write --patterns strided,sparse --streams 1 --stride 64 --rounds 1
    holds "$output" '.devices[0].points | all(.status == "ok" and .bytes * .stride == 4299161600)'
}

@test "20: no clock and no compute units" {
    fake '{mhz: 0, units: 0, type: "cpu"}'
    run -0 bwsweep --data warm --quick --sizes 64K --ops read --rounds 1 -o run.json
    contains "$output" "unknown compute units at unknown MHz"
    holds "$(<run.json)" '.devices[0] | .clock_mhz == null and .summary.read.gbps > 0'
}

@test "21: a kernel's own group limit is obeyed" {
    for limit in 1 12 192; do
        fake "{group: 1024, kernel_group: $limit}"
        sweep 0 --sizes 65K --ops write --patterns tuned,strided --streams 1 --rounds 1
        holds "$output" ".devices[0].points | all(.status == \"ok\" and .shape.group <= $limit)"
    done
}

@test "22: a failed build is named with its log, and an optional shape is dropped" {
    fake '{build_fails_on: "fill_data", build_log: "line 1: internal compiler error"}'
    sweep 3 "${PLAIN[@]}" --sizes 64K
    contains "$stderr" "clBuildProgram failed with CL_BUILD_PROGRAM_FAILURE"
    contains "$stderr" "line 1: internal compiler error"
    fake '{build_fails_on: "read_grid_w8", build_log: ""}'
    sweep 0 --quick --sizes 64K --ops read --rounds 1
    contains "$stderr" "were dropped, such as read_grid_w8_x1"
    contains "$stderr" "the compiler's log is empty"
    holds "$output" '.devices[0].points[0].status == "ok"'
}

@test "23: empty and failing platforms are skipped" {
    fake '{platform: "Empty", count: 0}' '{platform: "Broken", platform_error: -6}' '{name: "Good"}'
    sweep 0 "${PLAIN[@]}" --sizes 64K
    holds "$output" '.devices[0].name == "Good"'
    contains "$stderr" "skipped the platform 'Broken': clGetDeviceIDs failed with CL_OUT_OF_HOST_MEMORY"
    lacks "$stderr" Empty
}

@test "24: a driver that crashes on load" {
    fake '{crash_on_load: true}'
    run -3 bwsweep
    contains "$output" "the driver crashed in clGetPlatformIDs"
    contains "$output" "OCL_ICD_VENDORS="
    file=$FIXTURES/format-1.json
    for command in "show $file" "plot $file" "compare $file $file" "fleet $file" specs; do
        run -0 bwsweep $command
    done
}

@test "25: no device, and the next step" {
    fake '{count: 0}'
    run -3 bwsweep
    contains "$output" "no OpenCL device was found. Install"
    contains "$output" RUSTICL_ENABLE
    needs_mounts
    mkdir -p bus/0000:01:00.0
    echo 0x030000 >bus/0000:01:00.0/class
    echo 0x10de >bus/0000:01:00.0/vendor
    fake '{type: "cpu"}'
    run -0 with_mounts bus /sys/bus/pci/devices -- bwsweep "${PLAIN[@]}" --sizes 64K
    contains "${lines[0]}" "an NVIDIA GPU that OpenCL does not show. Install nvidia-opencl-icd"
}

@test "26: the default is the discrete GPU, and an ambiguous selector is refused" {
    machine laptop
    sweep 0 "${PLAIN[@]}" --sizes 64K --ops read
    holds "$output" '[.devices[].name] == ["Laptop Discrete"]'
    machine eight-gpus
    run -2 bwsweep -d H100
    contains "$output" "7: NVIDIA H100 80GB HBM3 (gpu at 0000:17:00.0, Fake)"
    sweep 0 "${PLAIN[@]}" --sizes 64K --ops read -d 15:00.0
    holds "$output" '[.devices[].index] == [5]'
    machine two-drivers
    run -2 bwsweep -d 7900
    sweep 0 "${PLAIN[@]}" --sizes 64K --ops read -d 7900 --platform rusticl
    holds "$output" '[.devices[].platform] == ["rusticl"]'
}

@test "27: an awkward or huge name stays text everywhere" {
    fake '{}'
    export FAKE_CL_NAME="$AWKWARD$(printf 'é%.0s' {1..5000})"
    run -0 bwsweep "${PLAIN[@]}" --sizes 64K -o 'runs/{device}.json' -o a.csv -o a.html -o a.gp -o a.svg -o a.md
    lacks "$output" $'\e'
    iconv -f utf-8 -t utf-8 <<<"$output" >/dev/null
    [ "$(LC_ALL=C.UTF-8 wc -L <<<"$output")" -le 100 ]
    [[ $(echo runs/*) =~ ^runs/1-1-a-touch-pwned[-._a-z0-9]+\.json$ ]]
    holds "$(cat runs/*)" '.devices[0].name | startswith("=1+1,\"a\" `touch pwned`")'
    contains "$(<a.csv)" ",\"'=1+1,\"\"a\"\""
    lacks "$(<a.html)" "<script>"
    contains "$(<a.md)" '\<script\>'
    gnuplot a.gp | xmllint --noout -
    contains "$(xmllint --xpath 'string(/)' a.svg)" '=1+1,"a" `touch pwned` $(id) @x_y^z '\''; system('
    [ ! -e pwned ]
}

@test "28: the peak shows its source, or is unknown" {
    fake '{name: "NVIDIA H100 PCIe", memory_mib: 81000}' '{name: "NVIDIA H100", memory_mib: 96000}' \
        '{name: "NVIDIA GeForce RTX 4070", memory_mib: 12000}'
    run -0 bwsweep devices --format json
    holds "$output" '[.devices[].peak.gbps] == [2000, null, null] and .devices[0].peak.source == "table"'
    run -0 bwsweep devices
    contains "$output" "from the table's row for the NVIDIA H100 PCIe"
    contains "$output" "RTX 4070 (504 GB/s), GeForce RTX 4070 GDDR6 (480 GB/s). Give yours, as in --peak 504"
}

@test "29: noisy reruns of one driver are no regression" {
    fake '{gbps: 0.03, jitter: 0.2, log: "log"}'
    options=(--data warm --patterns strided --streams 1 --min 512K --max 1M)
    for run in 1 2 3 4; do
        bwsweep "${options[@]}" -o $run.json >/dev/null
    done
    run -2 bwsweep compare 1.json 2.json 3.json 4.json
    contains "$output" "Verdict: inconclusive"
    run -0 bwsweep compare 1.json 2.json 3.json 4.json --threshold 20
}

@test "30: a driver that is slow only at one size or stride" {
    options=(--data warm --patterns sparse --stride 2,32768 --sizes 1M,8M --ops read)
    fake '{gbps: 0.5}'
    bwsweep "${options[@]}" -o base.json >/dev/null
    holds "$(<base.json)" '.devices[0].points | length == 4 and all(.status == "ok")'
    fake '{gbps: 0.5, slow: "read_", slow_from_mib: 4}'
    run -1 bwsweep check base.json
    contains "$output" "Regression: read sparse stride 2, at 8 MiB: −50%"
}

@test "31: destinations are checked first, and an incomplete run replaces no file" {
    fake '{fault: "abort", match: "write_", log: "log"}'
    run -2 bwsweep -o missing/run.json
    contains "$output" "its folder does not exist"
    [ ! -e log ]
    echo precious >run.json
    run -3 bwsweep "${PLAIN[@]}" --sizes 64K -o run.json
    [ "$(<run.json)" = precious ]
    contains "$output" "saved run-2.json"
    holds "$(<run-2.json)" '.complete == false'
}

@test "32: a comma-decimal locale, and a driver that prints" {
    mkdir locales
    localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
    fake '{chatter: true}'
    export LOCPATH=$PWD/locales
    run -0 --separate-stderr env LC_ALL=de_DE.UTF-8 bwsweep "${PLAIN[@]}" --sizes 1.5M --peak 153.6 --format json -o a.svg
    contains "$stderr" "driver chatter 1,5"
    holds "$output" '.devices[0] | .peak.gbps == 153.6 and (.points | all(.status == "ok" and .size == 1572864))'
    xmllint --noout a.svg
}

@test "33: empty series are left out, and a missing terminal is named" {
    saved '.devices[0].points |= map(select(.pattern != "sparse") | if .op == "copy" then .status = "skipped" else . end)' >run.json
    run -0 bwsweep plot run.json --chart size,stride -o a.svg
    contains "$output" "there is no figure for the chart 'stride'"
    contains "$(<a.svg)" "write, tuned"
    mkdir bin
    printf '#!/bin/sh\nsed s/pngcairo/nonesuch/ | exec %s "$@"\n' "$(command -v gnuplot)" >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH run -2 bwsweep plot run.json -o a.png
    contains "$output" "needs gnuplot with its pngcairo terminal"
    [ ! -e a.png ]
}
