# bats file_tags=unsanitized
load common

# Oclgrind exits 0 whatever it finds, so its stderr is the verdict. It sits behind the test driver,
# which makes it a CPU or a GPU, so that the kernels for both are run.
grind() {
    fake "{type: \"$1\", units: 1, group: 1024}"
    export FAKE_CL_BACKEND=$(dirname "$(command -v oclgrind)")/../lib/oclgrind/liboclgrind-rt-icd.so
    LC_ALL=C OCLGRIND_DATA_RACES=1 OCLGRIND_INST_COUNTS=1 OCLGRIND_NUM_THREADS=1 \
        bwsweep --data warm --rounds 1 --format json "${@:2}" >result.json 2>counts
    run ! grep -vE '^(Instructions executed for kernel|  +[0-9]+ - |bwsweep: warning: .*(is busy|host clock)|$)' counts
    holds "$(<result.json)" '.devices[0].points | all(.status == "ok")'
    # For each launch: its kernel, the global bytes loaded and stored, and the local bytes loaded.
    awk -F"[ '(]+" '/^Instructions/ { kernel = $5; loaded = stored = local = 0 }
        / load global / { loaded = $(NF - 1) } / store global / { stored = $(NF - 1) }
        / load local / { local = $(NF - 1) }
        /^$/ && kernel { print kernel, loaded, stored, local; kernel = "" }' counts | sort -u >launches
}

# Every launch of an operation's kernels moved one of the amounts that its points report, and each
# amount was moved. A read also stores its sums when it is verified, which is not timed.
bytes_agree() {
    for op in read write copy triad; do
        counted=$(awk -v op=$op 'index($1, op "_") == 1 { print op == "read" ? $2 : $2 + $3 }' launches | sort -nu)
        reported=$(jq ".devices[0].points[] | select(.op == \"$op\").bytes" result.json | sort -nu)
        [ -n "$counted" ]
        [ "$counted" = "$reported" ]
    done
}

@test "the fixed patterns move the bytes that they report, with no invalid access or race" {
    grind gpu --sizes 5K --ops all --patterns strided,multi,sparse,random
    bytes_agree
    grep -q '^copy_grid_w4_x16_multi 5120 5120' launches
    grep -q '^read_grid_w4_x16 5120 0 ' launches
    grind gpu --sizes 5K --ops all --patterns strided,multi,sparse --streams 3 --stride 7
    bytes_agree
}

@test "so does every candidate of the tuner" {
    grind gpu --sizes 21K --ops all --quick
    bytes_agree
    grep -q _tile_w4_x2_g1024 launches
    grind cpu --sizes 101K --ops all --quick
    bytes_agree
    grep -q _run_w16_x1_streaming launches
}

@test "so do the cache, latency and local kernels" {
    for type in cpu gpu; do
        grind $type --sizes 3K --suite cache,latency,local
        while read -r suite bytes; do
            awk -v suite="$suite" -v bytes="$bytes" 'index($1, suite "_") == 1 &&
                (suite == "local" ? $4 : $2) == bytes { found = 1 } END { exit !found }' launches
        done < <(jq -r '.devices[0].points[] | "\(.suite) \(.bytes)"' result.json)
    done
}

@test "every kernel is OpenCL C 1.0" {
    for type in cpu gpu; do
        fake "{type: \"$type\", save_sources: true}"
        sweep 0 --sizes 4K --suite sweep,cache,latency,local --rounds 1
    done
    for source in source-*.cl; do
        clang -cl-std=CL1.0 -D__OPENCL_VERSION__=100 -fsyntax-only -w "$source"
    done
}
