// What to draw, apart from how.
#pragma once

#include "report/axis.h"
#include "report/report.h"

constexpr int MOST_RUNS_IN_CHART = 24;

typedef struct {
    double x;
    double y;
    double low;
    double high;
    bool is_apart; // too far from the mark before it for a line between them to be true
} Mark;

typedef enum { LINE_OTHER, LINE_PROFILER, LINE_HOST, LINE_COLD } LineRole;

typedef struct {
    char name[160];
    size_t run;   // which of the overlaid runs
    size_t style; // which of that run's lines in the panel
    LineRole role;
    bool leads_to_memory; // it ends in a reference point
    LIST(Mark) marks;
} Line;

typedef LIST(Line) LineList;

// A horizontal line, such as a peak.
typedef struct {
    double level;
    Label name;
} Rule;

typedef enum {
    SCALE_FROM_ZERO,
    SCALE_LOGARITHMIC,
    SCALE_AROUND_ZERO,
    SCALE_AROUND_ONE,
    SCALE_OWN, // close around the panel's own figures, against date
} Scale;

typedef struct {
    const char *chart; // its name for --chart
    Label title;
    const char *x_name;
    const char *y_name;
    bool x_is_size;
    Scale scale;
    double peak; // for the axis in percent; NAN unless all runs share one
    Op op;
    Axis x;
    Axis y;
    LineList lines;
    LIST(Rule) rules;
    LIST(Rule) dates; // vertical
} Panel;

typedef LIST(Panel) PanelList;

// One run's answer in words.
typedef struct {
    char name[128];
    Verdict verdict;
    bool has_fault;
    bool has_peak;
    double gbps[SWEEP_OP_COUNT]; // NAN without a figure
    double percent[SWEEP_OP_COUNT];
    bool is_cache[SWEEP_OP_COUNT];
    bool is_cold; // it has no warm curve
} Caption;

// "read 3200, write 3275 GB/s", or only the numbers.
Label caption_figures(const Caption *caption, bool with_names);

// The one chart that gives a sweep's answer. It has no panel if it is not drawn.
typedef struct {
    LIST(Caption) captions; // one for each run
    PanelList panels;       // one for each operation, all on the same axes
    uint64_t memory_from;   // in every run
    uint64_t cache_bytes;   // 0 unless the runs agree on it
    LIST(Mark) failures;    // at the size of each failed point
    uint32_t failed_ops;
} AnswerChart;

typedef struct {
    char title[256];  // what all runs have in common...
    char device[256]; // ...and the first part of that
    size_t run_count;
    AnswerChart answer;
    PanelList panels;
} Sheet;

// Ends with nullptr.
extern const char *const chart_names[];

// `charts` has a bit for each of chart_names; those with no data are left out.
bool sheet_make(const Report *report, uint32_t charts, Sheet *sheet, Problem *problem);
bool sheet_has_chart(const Sheet *sheet, uint32_t chart);
void sheet_free(Sheet *sheet);

// The bits of every chart.
uint32_t all_charts(void);
// The charts that a format shows when --chart is not given.
uint32_t default_charts(const Report *report, Format format);
