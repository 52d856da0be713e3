load common

estimate() {
    run -0 --separate-stderr bwsweep estimate --format json "$@"
}

H100=$ROOT/results/h100.json

@test "a saved run gives both kinds of data by both timers, and loads no driver" {
    fake '{crash_on_load: true}'
    estimate "$H100" --read 24M --took 19us
    holds "$output" '.read_bytes == 25165824 and .write_bytes == 0 and .took_ns == 19000'
    holds "$output" '.warm.profiler_ns < .cold.profiler_ns and .cold.profiler_ns < .cold.host_ns'
    holds "$output" '.cold | (.profiler_ns / 11800 - 1 | fabs) < 0.05 and (.profiler_percent - .profiler_ns / 190 | fabs) < 0.001'
    run -0 bwsweep estimate "$H100" --read '40 MB' --write 1000 --took '19 µs' -o a.csv -o a.md
    contains "$output" "reads 41943040 bytes (40 MiB) and writes 1000 bytes, and took 19 µs"
    [ "$(wc -l <a.csv)" = 5 ]
}

@test "a model's weights give tokens a second" {
    estimate "$H100" --read 40G
    holds "$output" '.cold == .warm and (.cold.host_per_second | . > 73 and . < 78)'
    contains "$(bwsweep estimate "$H100" --read 400G)" "The device holds only"
}

@test "a time that no kernel could reach is doubted" {
    contains "$(bwsweep estimate "$H100" --read 1G --took 20us)" "faster than any kernel here"
}

@test "a file without cold points gives only what it shows" {
    estimate "$FIXTURES/format-1.json" --read 8M
    holds "$output" '.cold.profiler_ns == null and .warm.profiler_ns > 0'
    saved '.devices[0].points |= map(select(.size == 1073741824))' >quick.json
    run -2 bwsweep estimate quick.json --read 8M
    contains "$output" "Leave the file out"
}

@test "without a file, it measures what it needs" {
    fake '{name: "AMD Radeon RX 6500 XT", vendor_id: 4098, memory_mib: 4080, buffer_mib: 128, gbps: 2, cached_mib: 16}'
    estimate --read 3M --write 1000001 --rounds 1
    holds "$output" '(.read_bytes + .write_bytes) as $bytes
        | (.cold.profiler_ns / ($bytes / 2) - 1 | fabs) < 0.01 and (.warm.profiler_ns / ($bytes / 8) - 1 | fabs) < 0.01'
}

@test "wrong values are refused before any driver is loaded" {
    fake '{crash_on_load: true}'
    for case in ':needs the bytes' '--read 0:needs the bytes' '--read -1:not a size' '--read 1,5M:has a comma' \
        '--read 1M --took 19:with its unit' '--read 1M --took 0us:above 0'; do
        run -2 bwsweep estimate ${case%%:*}
        contains "$output" "${case#*:}"
    done
}

@test "the answer leads, and takes numbers as programs print them" {
    run -0 bwsweep estimate "$H100" --read 4e7 --took 1.9e-05s
    contains "$output" "reads 40000000 bytes"
    [[ $output =~ "That is 2105 GB/s: 8"..."% of the limit on cold data" ]]
    run -2 bwsweep estimate --read 40 MB
    contains "$output" "write 40MB"
}

@test "nothing is made up far under a run's smallest point" {
    jq '.devices[0].points |= map(select(.size >= 268435456))' "$H100" >large.json
    run -2 bwsweep estimate large.json --read 64K
    jq '.devices[0].points[].maybe_cached = true' "$H100" >edited.json
    estimate edited.json --read 40M
    holds "$output" '.cold.host_ns > 0'
}

@test "a slow device's limit is marked, and a small one still answers for large sizes" {
    contains "$(bwsweep estimate <(saved '.devices[0].summary[].gbps /= 2') --read 1G)" "verdict is low"
    fake '{name: "AMD Radeon RX 6500 XT", vendor_id: 4098, memory_mib: 4080, buffer_mib: 128, gbps: 2}'
    estimate --read 2G --rounds 1
    holds "$output" '.cold.profiler_ns / (.read_bytes / 2) - 1 | fabs < 0.01'
}
