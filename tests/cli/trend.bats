load common

# nights FOLDER FILTER: twelve nightly runs. The filter sees the number of the night as $n.
nights() {
    mkdir -p "$1"
    for n in $(seq 10 21); do
        jq --argjson n "$n" ".started = \"2027-01-\(\$n)T03:00:00Z\" | ${2:-.}" small.json >"$1/$((40 - n)).json"
    done
}

setup() {
    cd "$BATS_TEST_TMPDIR"
    saved '.devices[0].points |= map(select(.size > 2e8 and .stride == 1 and .pattern != "multi"))' >small.json
}

@test "a step in any series is dated, with what else changed, in every format" {
    nights runs "if \$n >= 16 then .devices[0].driver = \"590 \`<x>\" | $(scale 0.98 '.op == "copy" and .streams == 16') else . end"
    run -0 bwsweep trend runs -o a.json -o a.csv -o a.md -o a.svg -o a.html
    contains "$output" "Step down at 2027-01-16T03:00:00Z, in runs/24.json: copy strided ×16, all sizes: −2.0% Differs: driver: 580.178.04 → 590"
    holds "$(<a.json)" '.devices[0] | (.runs | length == 12) and (.findings | map([.kind, .file]) == [["step", "runs/24.json"]])'
    [[ $(sed -n 2p a.csv) == 2027-01-10T03:00:00Z,* && $(wc -l <a.csv) == 13 ]]
    contains "$(xmllint --xpath 'string(/)' a.svg)" 'driver 590 `<x>'
    contains "$(<a.svg)" "2027-01-13"
    contains "$(<a.html)" "Step down"
    run -0 bwsweep trend runs --threshold 3
    contains "$output" "No lasting change beyond 3%"
}

@test "a bad night or two do not last, and busy or incomplete runs are marked but not judged" {
    nights runs "if \$n == 12 or \$n == 13 or \$n > 18 then $(scale 0.5 true) else . end | .complete = (\$n <= 18)"
    run -0 bwsweep trend runs
    contains "$output" "No lasting change"
    [ "$(grep -c 'incomplete$' <<<"$output")" = 3 ]
}

@test "each device has its own history, which follows a host with a new name each night" {
    nights runs/a
    nights runs/b '.host.name = "b" | .devices += [.devices[0] | .index = 2 | .uuid = "x" | .pci = "0000:99:00.0"]'
    holds "$(bwsweep trend runs --format json)" '[.devices[].runs | length] == [12, 12, 12]'
    nights jobs '.host.name = "job\($n)"'
    holds "$(bwsweep trend jobs --format json)" '[.devices[].runs | length] == [12]'
}

@test "too few runs, none, or an unreadable one are named" {
    nights runs
    run -0 bwsweep trend runs --since 2027-01-19
    contains "$output" "It takes 6 complete runs"
    run -2 bwsweep trend runs --since 2028-01-01
    echo '{' >runs/broken.json
    run -2 bwsweep trend runs
    contains "$output" "cannot read runs/broken.json"
    contains "$output" "12 runs"
}

@test "what is too recent or too noisy to call is said" {
    nights recent "if \$n > 19 then $(scale 0.5 true) else . end"
    contains "$(bwsweep trend recent)" "The newest run stands out, with −50%"
    nights noisy "$(scale '(1 + $n * $n % 7 / 20)' true)"
    contains "$(bwsweep trend noisy)" "These runs are noisy or few"
}
