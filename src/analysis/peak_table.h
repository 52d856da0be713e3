// The embedded table of advertised peaks, and matching names against it.
#pragma once

#include "base/text.h"

#include <stdint.h>

// A number that the table lacks is 0.
typedef struct {
    const char *vendor;
    const char *model;
    double memory_gib;
    double gbps;
    const char *memory_type;
    uint32_t bus_bits;
    double data_rate_gtps;
    uint32_t compute_units;
    const char *driver_names;
    const char *seen_in;
} PeakRow;

typedef LIST(PeakRow) PeakRowList;

// Parsed on first use, and kept.
const PeakRowList *peak_table(void);

// A name as lower-case words with a space before and after each, less those that tell no card
// from another: "NVIDIA GeForce RTX 3050Ti" gives " rtx 3050 ti ".
typedef struct {
    char text[320];
} Words;

Words words_of(const char *name);
// Whether a driver would give this row's card that name. Only whole names match.
bool peak_row_has_name(const PeakRow *row, const Words *name);
// For a search: whether each word of `text` is a word of the row, or with `partly` starts one.
bool peak_row_mentions(const PeakRow *row, const char *text, bool partly);
