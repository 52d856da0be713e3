#!/usr/bin/env bash
# Usage: error_rates.sh BWSWEEP FOLDER
# Judges each run in FOLDER against each other one. All must be alike, and of one healthy device.
set -euo pipefail
export LC_ALL=C
bwsweep=$1
runs=("$2"/*.json)
drop=${DROP_PERCENT:-1}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

verdict() {
    local report
    report=$("$bwsweep" compare "$@" --format json 2>/dev/null) || true
    jq -r .verdict <<<"$report"
}

# The operations take turns at having their headline slowed. A run without headlines gives nothing.
plant_drop() {
    jq --argjson turn "$2" --argjson drop "$drop" '
        (1 - $drop / 100) as $speed
        | (.devices[0].summary | to_entries | map(select(.value)) | select(length > 0)
           | .[$turn % length]) as $headline
        | (.devices[0].points[]
           | select(.suite == "sweep" and .op == $headline.key and .variant == null
                    and .pattern == $headline.value.pattern and .size == $headline.value.size)
           | .host, .profiler | select(.))
        |= (.gbps *= $speed | .low *= $speed | .high *= $speed | .rounds_ns[] /= $speed)' "$1"
}

threshold=$(jq -n "$drop / 2")
for i in "${!runs[@]}"; do
    plant_drop "${runs[i]}" "$i" >"$work/slower.json"
    for base in "${runs[@]}"; do
        [[ $base != "${runs[i]}" ]] || continue
        echo "as measured: $(verdict "$base" "${runs[i]}")"
        if [[ -s $work/slower.json ]]; then
            echo "one headline $drop% slower, at --threshold $threshold:" \
                "$(verdict "$base" "$work/slower.json" --threshold "$threshold")"
        fi
    done
done | sort | uniq -c

# A point's width is its typical interval, as a multiple of the one that holds 95% of its reruns.
printf '\n%-9s %-9s %14s %6s\n' suite timer 'reruns inside' width
jq -rs '
    def quantile(share): sort | .[(length - 1) * share | round];
    [.[].devices[0].points[] | ("host", "profiler") as $timer | select(.[$timer])
     | {group: [.suite, $timer], key: [.op, .pattern, .variant, .streams, .stride, .size]}
       + (.[$timer] | {figure: (.gbps // .ns), low, high}) | select(.low)]
    | group_by([.group, .key]) | map(select(length > 1)
        | [range(length) as $a | range(length) as $b | select($a != $b) | [.[$a], .[$b].figure]] as $pairs
        | {group: .[0].group, pairs: ($pairs | length),
           inside: ($pairs | map(select(.[0].low <= .[1] and .[1] <= .[0].high)) | length),
           width: ((map(.high / .low | log / 2) | quantile(0.5))
                   / ([($pairs | map(.[1] / .[0].figure | log | fabs) | quantile(0.95)), 1e-9] | max))})
    | group_by(.group)[]
    | .[0].group + [100 * (map(.inside) | add) / (map(.pairs) | add), (map(.width) | quantile(0.5))]
    | @tsv' "${runs[@]}" | awk -F'\t' '{ printf "%-9s %-9s %13.1f%% %6.1f\n", $1, $2, $3, $4 }'
