# Loaded by every command-line test file.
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
