load common

# node NAME [FILTER]: a run of two GPUs.
node() {
    mkdir -p "runs/$1"
    jq ".host.name = \"$1\" | .started = \"2027-01-02T10:00:00Z\"
        | .devices = [range(2) as \$i | .devices[0] | .index = \$i | .uuid = \"$1-\(\$i)\" | .pci = \"0000:1\(\$i):00.0\"]
        | ${2:-.}" small.json >"runs/$1/${3:-run}.json"
}

setup() {
    cd "$BATS_TEST_TMPDIR"
    saved '.devices[0].points |= map(select(.pattern == "tuned" and .size > 1e9))' >small.json
    node n1
    node n2 '.devices[1].summary.copy.gbps *= 0.98'
    node n3
}

@test "a healthy fleet passes, and opens with what was measured" {
    run -0 bwsweep fleet runs --expect 3x2
    [ "${lines[0]}" = "3 hosts, 6 devices; oldest run 2027-01-02T10:00:00Z, newest 2027-01-02T10:00:00Z" ]
}

@test "a slow device is named, in every format" {
    node n3 '.devices[1].summary.read.gbps *= 0.95'
    run -1 bwsweep fleet runs -o a.json -o a.csv -o a.xml -o a.html -o a.md
    contains "$output" "n3 0000:11:00.0 read is slow"
    holds "$(<a.json)" '.devices | map(select(.findings != []) | [.host, .pci]) == [["n3", "0000:11:00.0"]]'
    [ "$(xmllint --xpath 'string(//testcase[failure]/@classname)' a.xml)" = n3 ]
    [ "$(grep -l "read is slow" a.csv a.html a.md | wc -l)" = 3 ]
}

@test "only the newest run of a device counts" {
    node n3 '.devices[1].summary.read.gbps *= 0.5 | .started = "2027-01-01T00:00:00Z"' older
    run -0 bwsweep fleet runs
    node n3 '.devices[1].summary.read.gbps *= 0.5 | .started = "2027-01-03T00:00:00Z"' newer
    run -1 bwsweep fleet runs
}

@test "models are judged apart" {
    node n4 '.devices[] |= (.name = "Slower model" | .summary[].gbps /= 2 | .peak.gbps /= 2)'
    node n5 '.devices[] |= (.memory_bytes /= 2 | .summary[].gbps /= 2 | .peak.gbps /= 2)'
    run -0 bwsweep fleet runs
}

@test "a failed, incomplete or incomparable run is a finding" {
    for change in '.complete = false' '.devices[0].points[0].status = "failed"' '.devices[0].summary = {}' '.devices[0].summary[].size /= 2'; do
        node n3 "$change"
        run -1 bwsweep fleet runs
        contains "$output" "n3 0000:10:00.0"
    done
}

@test "what was never measured does not pass" {
    run -1 bwsweep fleet runs --expect 4x2
    contains "$output" "1 of 4 hosts have no run"
    node n3 '.devices |= .[:1]'
    run -1 bwsweep fleet runs --expect '3 × 2'
    contains "$output" "n3 has 1 of 2 devices"
    run -0 bwsweep fleet runs --since 2027-01-02
    run -2 bwsweep fleet runs --since '2027-01-02 10:01'
    mkdir empty
    run -2 bwsweep fleet empty
}

@test "--require catches a fleet that is slow all over" {
    run -0 bwsweep fleet runs --require 90
    run -1 bwsweep fleet runs --require 90 --peak 4800
}

@test "an unreadable file does not hide the findings" {
    echo '{' >runs/n1/broken.json
    node n3 '.devices[0].summary.read.gbps *= 0.9'
    run -2 bwsweep fleet runs
    contains "$output" "cannot read runs/n1/broken.json"
    contains "$output" "read is slow"
}

@test "slow devices cannot hide behind a timer or a name of their own" {
    node n3 '.devices[].summary[] |= (.timer = "host" | .gbps /= 2)'
    run -1 bwsweep fleet runs
    contains "$output" "findings on 2 of 6"
    node n3 '.devices[0] |= (.name = "Graphics Device" | .verdict.kind = "low")'
    run -1 bwsweep fleet runs
    contains "$output" "it has no peer, and is low"
}

@test "a report cannot replace a run that was found in a folder" {
    run -2 bwsweep fleet runs -o runs/n1/run.json
    holds "$(<runs/n1/run.json)" '.format == 1'
}

@test "a slow majority does not become the standard" {
    node n1 '.devices[].summary[].gbps /= 2'
    node n2 '.devices[].summary[].gbps /= 2'
    run -1 bwsweep fleet runs --format json
    holds "$output" '[.devices[] | select(.findings | any(test("low against its peak"))).host] == ["n1", "n1", "n2", "n2"]'
}

@test "a card that forms a group of its own is judged by its peak, or does not pass" {
    odd='.devices[0] |= (.memory_bytes /= 2 | .summary[].gbps /= 2'
    node n3 "$odd)"
    run -1 bwsweep fleet runs
    node n3 "$odd | .peak = null)"
    run -2 bwsweep fleet runs -o a.xml
    contains "$output" "it has no peer, and the peak is unknown"
    contains "$output" "Verdict: inconclusive"
    [ "$(xmllint --xpath 'count(//error)' a.xml)" = 1 ]
}

@test "a lone run that stopped in the cache does not pass" {
    saved '.devices[0] |= (.points |= map(select(.size <= 134217728)) | .summary[] |= (.size = 134217728 | .gbps = 1474))' >short.json
    run -2 bwsweep fleet short.json
    contains "$output" "128 MiB may fit in a cache"
}

@test "peers alone pass a device whose peak is unknown" {
    for name in n1 n2 n3; do
        node $name '.devices[].peak = null'
    done
    run -0 bwsweep fleet runs
}

@test "a card's stale run does not count beside its successor's" {
    node n3 '.devices |= [.[0] | .uuid = "swapped" | .summary[].gbps /= 2] | .started = "2027-01-01T00:00:00Z"' older
    run -0 bwsweep fleet runs --expect 3x2
    contains "$output" "3 hosts, 6 devices"
    contains "$output" "1 card whose place a newer one has taken"
}

@test "a card that shows less memory is still a peer of those with its peak" {
    node n3 '.devices[0] |= (.memory_bytes = 68719476736 | .summary[].gbps *= 0.9)'
    run -1 bwsweep fleet runs
    contains "$output" "read is slow"
}

@test "busy devices do not pass, even among their like" {
    for name in n1 n2 n3; do
        node $name '.devices[] |= (.warnings = ["busy"] | .warning_kinds = [{kind: "busy"}])'
    done
    run -2 bwsweep fleet runs --require 40
    contains "$output" "6 could not be judged"
}
