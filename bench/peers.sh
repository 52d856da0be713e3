#!/usr/bin/env bash
# Usage: peers.sh BWSWEEP [OPTIONS]
# Measures bwsweep at 1 GiB in turns with each peer that is present, and prints the median ratios.
set -euo pipefail
export LC_ALL=C
bwsweep=("$@")
turns=${TURNS:-5}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each line: peer, operation, bwsweep's figure, the peer's, in GB/s.
note() {
    local ours
    ours=$(jq ".devices[0].summary.$2.gbps" "$work/run.json")
    printf '%s\t%s\t%s\t%s\n' "$1" "$2" "$ours" "$3" >>"$work/figures"
}

# clpeak has its own numbering; the platform is found by name.
run_clpeak() {
    local platform name number device
    platform=$(jq -r '.devices[0].platform' "$work/run.json")
    name=$(jq -r '.devices[0].name' "$work/run.json")
    read -r number device < <("${bwsweep[0]}" devices --format json | jq -r --arg p "$platform" --arg n "$name" '
        [.devices[].platform] as $all
        | [(reduce $all[] as $x ([]; if index($x) then . else . + [$x] end) | index($p)),
           ([.devices[] | select(.platform == $p) | .name] | index($n))] | @tsv')
    clpeak -p "$number" -d "$device" --global-bandwidth >"$work/clpeak" 2>/dev/null || return 0
    if grep -qF "$name" "$work/clpeak"; then
        note clpeak read "$(awk '/float[0-9]* *:/ && $NF > best { best = $NF } END { print best }' "$work/clpeak")"
    fi
}

run_likwid() {
    local threads rate
    threads=$(jq '.devices[0].compute_units' "$work/run.json")
    while read -r kernel op megabytes; do
        rate=$(likwid-bench -t "$kernel" -w "N:${megabytes}MB:$threads" 2>/dev/null </dev/null |
            awk '/^MByte\/s/ { print $2 / 1000 }') || continue
        note "likwid-bench $kernel" "$op" "$rate"
    done <<<$'load_avx read 1074\nstore_mem_avx write 1074\ncopy_mem_avx copy 2148'
}

# Only this one point of the transfer suite is wanted, and `check` measures just what a file holds.
run_driver_copy() {
    if [[ ! -e $work/copy.json ]]; then
        "${bwsweep[@]}" --suite transfer --sizes 1G --rounds 1 --format json |
            jq '.devices[0].points |= map(select(.variant == "driver" and .op == "copy"))' >"$work/copy.json"
    fi
    "${bwsweep[0]}" check "$work/copy.json" --rounds 3 --threshold 100 -o "$work/copied.json" >/dev/null
    note clEnqueueCopyBuffer copy "$(jq '.devices[0].points[0] | (.profiler // .host).gbps' "$work/copied.json")"
}

for ((turn = 1; turn <= turns; turn++)); do
    echo "turn $turn of $turns" >&2
    "${bwsweep[@]}" --quick -o "$work/run.json" >/dev/null
    if [[ $(jq -r '.devices[0].type' "$work/run.json") == cpu ]] && command -v likwid-bench >/dev/null; then
        run_likwid
    fi
    if command -v clpeak >/dev/null; then
        run_clpeak
    fi
    run_driver_copy
done

jq -r '.devices[0] | "\(.name); \(.platform) \(.driver)"' "$work/run.json"
printf '%-28s %-6s %9s %9s %6s\n' peer op bwsweep peer ratio
jq -Rrs '
    def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
    [split("\n")[] | split("\t") | select(length == 4 and .[3] != "") | .[2:] |= map(tonumber)]
    | group_by(.[0])[]
    | [.[0][0], .[0][1], (map(.[2]) | median), (map(.[3]) | median), (map(.[2] / .[3]) | median)]
    | @tsv' "$work/figures" | awk -F'\t' '{ printf "%-28s %-6s %9.1f %9.1f %6.3f\n", $1, $2, $3, $4, $5 }'
