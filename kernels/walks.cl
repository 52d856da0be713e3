// The layouts: which vectors a work-item touches. Access k of step s is at first + s + k * gap.
// `span` counts the steps of all work-items together. Each layout touches every vector just once,
// at any size.

typedef struct {
    int busy; // false for the work-items that only round the grid up to whole groups
    size_t first;
    size_t steps;
    size_t gap;
    size_t rest; // vectors that no step covers
    size_t rest_end;
} Walk;

// Accesses are one grid apart, and neighbouring work-items `stride` apart.
Walk walk_grid(const uint span, const uint unused, const uint stride, const uint accesses) {
    const size_t item = get_global_id(0);
    const Walk walk = {item < span, item * stride, 1, span};
    return walk;
}

// Accesses are one group apart, so a group covers one contiguous tile.
Walk walk_tile(const uint span, const uint unused, const uint also_unused, const uint accesses) {
    const uint lane = get_local_id(0);
    const uint before = (uint)get_group_id(0) * (uint)get_local_size(0);
    const uint lanes = min((uint)get_local_size(0), span - before);
    const Walk walk = {lane < lanes, before * accesses + lane, 1, lanes};
    return walk;
}

// A work-item takes `run` consecutive steps, as a CPU core likes. The span is a little short, which
// keeps the accesses out of each other's cache sets, and the first work-item takes what is left.
Walk walk_run(const uint span, const uint run, const uint vectors, const uint accesses) {
    const size_t first = get_global_id(0) * run;
    const size_t rest = first == 0 ? span * accesses : vectors;
    const Walk walk = {first < span, first, min(run, span - (uint)first), span, rest, vectors};
    return walk;
}

// As the grid, with the work-items in a random order of `bits` bits.
Walk walk_shuffle(const uint span, const uint bits, const uint unused, const uint accesses) {
    const int busy = get_global_id(0) < span;
    const Walk walk = {busy, busy ? shuffled(get_global_id(0), span, bits) : 0, 1, span};
    return walk;
}
