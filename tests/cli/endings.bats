# Runs that end badly must lose nothing and leave nothing behind.
load common

start_hanging_run() {
    fake '{hang_in: "launch", match: "write_", from_mib: 1, log: "log"}'
    bwsweep "${PLAIN[@]}" --ops write --sizes 64K,1M --format json >run.json 2>errors 3>&- &
    parent=$!
    worker=$(hanging_worker)
}

@test "Ctrl-C and SIGTERM print the finished points and leave no process" {
    for signal in INT TERM; do
        rm -f log
        start_hanging_run
        kill -$signal $parent
        wait $parent && status=0 || status=$?
        [ $status = 130 ]
        holds "$(<run.json)" '(.complete | not) and [.devices[0].points[].status] == ["ok", "skipped"]'
        contains "$(<errors)" interrupted
        run ! kill -0 "$worker"
    done
}

@test "a killed parent leaves no worker" {
    start_hanging_run
    kill -KILL $parent
    is_gone "$worker"
}

@test "a full disk damages no file, and the figures still reach the user" {
    needs_mounts
    mkdir disk
    run -0 unshare -rm sh -c "mount -t tmpfs -o size=4k none disk && echo precious >disk/run.json &&
        { bwsweep ${PLAIN[*]} --sizes 64K -o disk/run.json; echo status \$?; cat disk/run.json; ls -A disk | wc -l; }"
    contains "$output" "cannot write disk/run.json: No space left on device"
    contains "$output" "Answer for"
    contains "$output" "status 2 precious 1"
}

@test "when stdout is full or closed, the figures go to stderr" {
    run -2 bash -c "bwsweep ${PLAIN[*]} --sizes 64K >/dev/full"
    contains "$output" "cannot write to standard output: No space left"
    contains "$output" "Answer for"
    run -2 bash -c "set -o pipefail; bwsweep ${PLAIN[*]} --sizes 64K | true"
    contains "$output" "Broken pipe"
    contains "$output" "Answer for"
}

# bats test_tags=unsanitized
@test "under a limit on address space, sizes that do not fit are skipped" {
    export POCL_MAX_PTHREAD_COUNT=2
    run -0 --separate-stderr bash -c "ulimit -v 2500000; bwsweep ${PLAIN[*]} --sizes 1M,2G --ops copy --format json"
    holds "$output" '.devices[0].points | map(.status) == ["ok", "skipped"]'
}

@test "a closed stderr does not disturb a run that has a warning" {
    fake '{platform: "Broken", platform_error: -6}' '{chatter: true}'
    run -0 bash -c "bwsweep ${PLAIN[*]} --sizes 64K --format json 2>&-"
    holds "$output" '.complete'
}
