load common

@test "specs finds whole words first, and names as drivers give them" {
    run -0 bwsweep specs a10 --format json
    holds "$output" '[.specs[].model] == ["A10"]'
    run -0 bwsweep specs NVIDIA H100 80GB HBM3 --format csv
    contains "$output" "H100 SXM5,HBM3,80,5120,5.238,3350,\"TechPowerUp"
    run -0 bwsweep specs rtx4090
    contains "$output" "RTX 4090 Laptop GPU"
    run -2 bwsweep specs nonesuch
}

@test "NVML finds the card by address, gives an unlisted card a peak, and reports throttling" {
    export LD_LIBRARY_PATH=$BUILD/drivers
    fake '{name: "Graphics Device", vendor_id: 4318, bus: 58, count: 2}'
    run -0 bwsweep devices --format json
    holds "$output" '[.devices[].peak | .gbps, .source] == [null, null, 3352.32, "clock"] and .devices[1].hardware.ecc'
    FAKE_THROTTLE=1 sweep 0 -d 1 --quick --sizes 64K --ops read --rounds 1
    holds "$output" '.devices[0].throttling.reasons == "power cap, heat"'
}

@test "the verdict is normal, low or cannot tell" {
    saved >run.json
    contains "$(bwsweep show run.json)" "Verdict: normal"
    contains "$(bwsweep show run.json --peak 4.8TB/s)" "Verdict: low; write reaches only 68"
    contains "$(bwsweep show run.json --peak 3000)" "Verdict: cannot tell; write is above the peak"
    contains "$(saved '.devices[0].throttling.reasons = "heat"' | bwsweep show - --peak 4800)" "throttled (heat)"
    contains "$(saved '.devices[0].summary[].size = 1048576' | bwsweep show - --peak 3350)" "Run: bwsweep -d 1 --quick --max 1G"
}

@test "floors go by family, and a saved verdict is judged anew" {
    mi300() {
        saved ".devices[0] |= (.name = \"gfx942\" | .board = \"AMD Instinct MI300X\" | .vendor_id = 4098 | .compute_units = 304
               | .hardware = {} | .memory_bytes = 2.06e11 | .peak.gbps = 5300 | .verdict.kind = \"low\" | .summary[].gbps = $1)"
    }
    run -0 bwsweep show <(mi300 3880)
    contains "$output" "The file holds an earlier judgement: low."
    contains "$output" "Verdict: normal; read reaches 73.2% of the peak; healthy devices of this kind (MI300X to MI355X) reach 68 to 85% in their best operation."
    contains "$(bwsweep show <(mi300 1940))" "Verdict: low"
}

@test "a share is rounded down everywhere" {
    saved >run.json
    run -1 bwsweep show run.json --require 99
    [ "$(grep -o '97\.[0-9]%' <<<"$output" | uniq -c | xargs)" = "3 97.6%" ]
    saved '.devices[0].summary[].gbps = 849.6' >edge.json
    run -1 bwsweep show edge.json --peak 1000 --require 85
    contains "$output" "Verdict: low; read reaches only 84.9%"
    lacks "$output" "85.0%"
    run -0 bwsweep show edge.json --peak 1000 --require 84.9
}

@test "--require exits 1 below the share" {
    saved >run.json
    run -0 bwsweep show run.json --require 95%
    run -1 bwsweep show run.json --require 99
    run -0 bwsweep show run.json --require read=92,copy=88
    run -1 bwsweep show run.json --require read=92,copy=92.5
    contains "$output" "--require asks for 92.5%"
    run -3 bwsweep show <(saved '.devices[0].points[0].status = "failed"') --require 85
}

@test "--require exits 2, before measuring, where it could not judge" {
    fake '{log: "log"}'
    run -2 bwsweep --require 85
    contains "$output" "--require needs a peak"
    run -2 bwsweep --require 85 --peak 100 --max 128M --data warm
    contains "$output" "counts as memory"
    run -2 bwsweep --require triad=85 --peak 100
    [ ! -e log ]
    fake '{buffer_mib: 1}'
    run -2 bwsweep "${PLAIN[@]}" --sizes 1M,1G --require 1 --peak 100
    contains "$output" "1 MiB may fit in a cache"
}

@test "one --peak is refused for devices of different models" {
    machine laptop
    run -2 bwsweep -d all --peak 100
    contains "$output" "cannot serve both"
}
