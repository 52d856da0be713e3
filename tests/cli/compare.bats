load common

setup() {
    cd "$BATS_TEST_TMPDIR"
    saved >base.json
}

@test "an unchanged run passes, with what else differs and how small a drop could show" {
    saved '.devices[0] |= (.driver = "590.1" | .index = 0 | .hardware.ecc = false | .points[0].shape.group = 64)
           | .host.environment.RUSTICL_ENABLE = "iris" | .tool.kernel_hash = "0"' >new.json
    run -0 bwsweep compare base.json new.json
    for part in "177 points compared" "could have shown is 3.0%" "→ 590.1" "ECC: on → off" "RUSTICL_ENABLE: none → iris" "kernel source"; do
        contains "$output" "$part"
    done
}

@test "drops and gains are findings, not rows" {
    saved "$(scale 0.88 '.op == "copy" and .size >= 67108864') | $(scale 1.2 '.op == "read" and .stride == 2')" >new.json
    run -1 bwsweep compare base.json new.json
    contains "$output" "Regression: copy, all patterns, from 64 MiB: −12%"
    contains "$output" "Faster: read sparse stride 2, at 1 GiB: +20%"
    [ "${#lines[@]}" -lt 20 ]
    run -0 bwsweep compare base.json new.json --threshold 13
}

@test "a dearer launch is one finding" {
    saved '.devices[0].points[] |= (.host.gbps = .bytes / (.bytes / .host.gbps + 4000))' >new.json
    run -1 bwsweep compare base.json new.json --format json
    holds "$output" '[.comparisons[0].findings[].text] == ["every launch costs 4 µs more"]'
}

@test "a point that now fails or is skipped never passes" {
    for status in failed skipped; do
        saved ".devices[0].points[0] |= (.status = \"$status\" | .reason = \"why\")" >new.json
        run -1 bwsweep compare base.json new.json --threshold 100 --allow-known-failures
        contains "$output" "read tuned, at 64 KiB: now"
    done
}

@test "known failures fail unless they are allowed" {
    saved '.devices[0].points[0] |= (.status = "failed" | .reason = "wrong data")' >bad.json
    run -1 bwsweep compare bad.json bad.json
    run -0 bwsweep compare bad.json bad.json --allow-known-failures
    contains "$output" "Known: read tuned, at 64 KiB: fails, as in the baseline"
}

@test "nothing in common, an incomplete run or a missing device never passes" {
    saved '.devices[0].points[].size += 1024' >other.json
    run -2 bwsweep compare base.json other.json
    contains "$output" "no measured point"
    saved '.complete = false' >cut.json
    run -2 bwsweep compare base.json cut.json
    run -2 bwsweep compare cut.json base.json
    saved '.devices += [.devices[0] | .index = 2 | .uuid = "other" | .pci = null]' >two.json
    run -1 bwsweep compare two.json base.json
    contains "$output" "device 2, NVIDIA H100 80GB HBM3, is missing"
}

@test "three files get a column each, and a dash where one has no figure" {
    saved '.devices[0].points |= map(select(.op != "write"))' >partial.json
    run -2 bwsweep compare base.json partial.json base.json
    [[ $(grep '^write tuned' <<<"$output") =~ profiler\ +3[0-9]{3}\ +-\ +3[0-9]{3}$ ]]
}

@test "every format carries the regression" {
    saved "$(scale 0.5 '.op == "read" and .size == 1073741824 and .pattern == "tuned"')" >new.json
    run -1 bwsweep compare base.json new.json -o a.json -o a.csv -o a.md -o a.xml -o a.svg -o a.html
    holds "$(<a.json)" '.verdict == "regression" and (.comparisons[0].points | map(select(.change == "slower")) | length == 1)'
    [ "$(grep -c ,slower,true, a.csv)" = 1 ]
    [ "$(xmllint --xpath 'string(//testcase[failure]/@name)' a.xml)" = "read tuned at 1 GiB" ]
    [ "$(xmllint --xpath 'string(//failure)' a.xml)" = "slower: −50%" ]
    contains "$(<a.svg)" "read: after against before"
    contains "$(<a.md)" "**Regression: read tuned, at 1 GiB: −50%**"
    contains "$(<a.html)" "Regression: read tuned"
}

@test "only the very same fault is a known one" {
    saved '.devices[0].faults = ["one fault"]' >one.json
    saved '.devices[0].faults = ["another"]' >another.json
    run -0 bwsweep compare one.json one.json --allow-known-failures
    run -1 --separate-stderr bwsweep compare one.json another.json --allow-known-failures --format csv
    contains "$stderr" another
}

@test "a dearer launch at a few points is the host's doing" {
    saved '(.devices[0].points[] | select(.size == 65536)) |= (.host.gbps = .bytes / (.bytes / .host.gbps + 7000))' >new.json
    run -0 bwsweep compare base.json new.json
    saved '(.devices[0].points[] | select(.size == 65536)) |= (.host.gbps /= 3)' >new.json
    run -1 bwsweep compare base.json new.json
}
