# Loaded by every command-line test file.
# shellcheck disable=SC2034
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
FIXTURES=$ROOT/tests/fixtures
PATH=$BUILD:$PATH

# Tests see PoCL alone, whatever else is installed.
export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$BUILD/pocl-cache}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# contains TEXT PART: line breaks and runs of spaces count as one space, since output is wrapped.
contains() {
    [[ $(tr -s ' \n' ' ' <<<"$1") == *"$2"* ]] || {
        printf 'expected "%s" in:\n%s\n' "$2" "$1"
        return 1
    }
}

lacks() {
    ! contains "$1" "$2" >/dev/null || {
        printf 'did not expect "%s" in:\n%s\n' "$2" "$1"
        return 1
    }
}

# holds JSON FILTER: the jq filter gives true.
holds() {
    [[ $(jq "$2" <<<"$1") == true ]] || {
        printf 'not true: %s\nin: %.3000s\n' "$2" "$(jq -c . <<<"$1")"
        return 1
    }
}

# fake DEVICE...: presents these devices, each written as a jq object. See tests/driver/README.md.
fake() {
    local IFS=,
    use_devices "$(jq -nc "[$*]")"
}

# machine NAME: presents tests/driver/devices/NAME.json.
machine() {
    use_devices "$(<"$ROOT/tests/driver/devices/$1.json")"
}

use_devices() {
    echo "$BUILD/drivers/libfakecl.so" >"$BATS_TEST_TMPDIR/fake.icd"
    export OCL_ICD_VENDORS=$BATS_TEST_TMPDIR/fake.icd FAKE_CL=$1
}

# The options of the smallest sweep: no tuning or added points, one kernel for each operation, one round.
PLAIN=(--patterns strided --streams 1 --rounds 1 --data warm)

# sweep STATUS OPTIONS...: runs bwsweep, expects that status, and leaves JSON in $output. It
# measures only the sizes given, unless the options have --data cold.
sweep() {
    run "-$1" --separate-stderr bwsweep --format json --data warm "${@:2}"
}

# A real default run of an H100, changed by a jq filter.
saved() {
    jq '.devices[0].points |= map(select(.suite == "sweep")) | .devices[0].levels = []' "$FIXTURES/format-1.json" |
        jq "${1:-.}"
}

# A jq filter that scales the figures of the selected points, in every round.
scale() {
    echo "(.devices[0].points[] | select($2) | .host, .profiler | select(.)) |=
          (.gbps *= $1 | .low *= $1 | .high *= $1 | .rounds_ns[] /= $1)"
}

# with_mounts SOURCE TARGET... -- COMMAND...: runs it with those folders or files in place.
with_mounts() {
    # shellcheck disable=SC2016
    unshare -rm sh -c 'while [ "$1" != -- ]; do mount --bind "$1" "$2" || exit 99; shift 2; done
                       shift; exec "$@"' sh "$@"
}

needs_mounts() {
    with_mounts . . -- true 2>/dev/null || skip "user namespaces are not allowed here"
}

# Waits until the test driver has logged that it hangs, and prints the worker's process id.
hanging_worker() {
    for _ in $(seq 600); do
        grep -s hanging log | cut -d' ' -f2 | grep . && return
        sleep 0.1
    done
    return 1
}

is_gone() {
    for _ in $(seq 100); do
        [[ $(ps -o stat= -p "$1") == @(|Z*) ]] && return
        sleep 0.1
    done
    return 1
}

# The bytes of a device name that tries to be code in every output.
AWKWARD=$'  =1+1,"a" `touch pwned` $(id) @x_y^z \'; system("touch pwned") <script>&\e[31m\n../\xff|\\  '
