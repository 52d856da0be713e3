// Every option: its row, and the parser of its value.
#include "analysis/peak.h"
#include "base/units.h"
#include "cli/destinations.h"
#include "cli/options.h"
#include "cli/values.h"
#include "report/chart.h"

#include <math.h>
#include <string.h>

static const char *const stdout_formats[] = {"table", "json", "csv", "markdown", "junit", nullptr};
static const char *const device_words[] = {"gpu", "cpu", "all", "all-gpus", nullptr};

static bool set_min(const char *text, Options *options, Problem *problem) {
    return parse_size(text, &options->settings.min_size, problem);
}

static bool set_max(const char *text, Options *options, Problem *problem) {
    return parse_size(text, &options->settings.max_size, problem);
}

static bool set_steps(const char *text, Options *options, Problem *problem) {
    return parse_count(text, 1, MAX_STEPS, &options->settings.steps, problem);
}

static bool set_sizes(const char *text, Options *options, Problem *problem) {
    return parse_sizes(text, &options->settings.sizes, problem);
}

static bool set_ops(const char *text, Options *options, Problem *problem) {
    return parse_words(text, op_names, SWEEP_OP_COUNT, &options->settings.ops, problem);
}

static bool set_patterns(const char *text, Options *options, Problem *problem) {
    return parse_words(text, pattern_names, PATTERN_NONE, &options->settings.patterns, problem);
}

static bool set_data(const char *text, Options *options, Problem *problem) {
    return parse_words(text, data_names, DATA_COUNT, &options->settings.data, problem);
}

static bool set_streams(const char *text, Options *options, Problem *problem) {
    return parse_counts(text, MAX_STREAMS, &options->settings.streams, problem);
}

static bool set_strides(const char *text, Options *options, Problem *problem) {
    return parse_counts(text, MAX_STRIDE, &options->settings.strides, problem);
}

static bool set_suites(const char *text, Options *options, Problem *problem) {
    return parse_words(text, suite_names, SUITE_COUNT, &options->settings.suites, problem);
}

static bool set_rounds(const char *text, Options *options, Problem *problem) {
    return parse_count(text, 1, MAX_ROUNDS, &options->settings.rounds, problem);
}

static bool set_timeout(const char *text, Options *options, Problem *problem) {
    return parse_seconds(text, &options->settings.timeout_seconds, problem);
}

static bool keep_text(const char *text, const char **place, Problem *problem) {
    *place = text;
    return label("%s", text).text[0] || fail(problem, PROBLEM_USAGE, "the value is empty");
}

static bool set_device(const char *text, Options *options, Problem *problem) {
    return keep_text(text, &options->device, problem);
}

static bool set_platform(const char *text, Options *options, Problem *problem) {
    return keep_text(text, &options->platform, problem);
}

static bool add_output(const char *text, Options *options, Problem *problem) {
    return keep_text(text, LIST_ADD(&options->outputs), problem);
}

static bool set_charts(const char *text, Options *options, Problem *problem) {
    uint32_t count = 0;
    while (chart_names[count]) {
        count++;
    }
    return parse_words(text, chart_names, count, &options->charts, problem);
}

static bool set_peak(const char *text, Options *options, Problem *problem) {
    return parse_peak(text, &options->peak, problem);
}

// `percent` is NAN until a share is given.
static bool parse_required_share(const char *text, double *percent, Problem *problem) {
    const double earlier = *percent;
    if (!parse_percent(text, percent, problem)) {
        return false;
    }
    if (!isnan(earlier) && earlier != *percent) {
        return fail(problem, PROBLEM_USAGE, "one share is given twice, as %g and as %g: keep one",
                    earlier, *percent);
    }
    return *percent >= 1 || *percent == 0 ||
           fail(problem, PROBLEM_USAGE, "'%s' is under 1 percent: for 85%%, write 85", text);
}

static bool add_op_requirement(const char *item, void *target, Problem *problem) {
    Options *options = target;
    const char *equals = strchr(item, '=');
    uint32_t op = 0;
    if (!equals) {
        return fail(problem, PROBLEM_USAGE, "'%s' names no operation: write read=92.5,copy=88",
                    item);
    }
    return parse_word(label("%.*s", (int)(equals - item), item).text, op_names, SWEEP_OP_COUNT, &op,
                      problem) &&
           parse_required_share(equals + 1, &options->requirement.by_op[op], problem);
}

static bool set_require(const char *text, Options *options, Problem *problem) {
    return strchr(text, '=') ? parse_list(text, add_op_requirement, options, problem)
                             : parse_required_share(text, &options->requirement.best, problem);
}

static bool set_threshold(const char *text, Options *options, Problem *problem) {
    return parse_percent(text, &options->tolerance.threshold_percent, problem);
}

static bool add_to_base(const char *text, Options *options, Problem *problem) {
    return side_setup_add(&options->sides[0], text, problem);
}

static bool add_to_new(const char *text, Options *options, Problem *problem) {
    return side_setup_add(&options->sides[1], text, problem);
}

static bool set_time(const char *text, Options *options, Problem *problem) {
    return parse_seconds(text, &options->time_limit_seconds, problem);
}

static bool set_read(const char *text, Options *options, Problem *problem) {
    return parse_bytes(text, &options->workload.read_bytes, problem);
}

static bool set_write(const char *text, Options *options, Problem *problem) {
    return parse_bytes(text, &options->workload.write_bytes, problem);
}

static bool set_took(const char *text, Options *options, Problem *problem) {
    return parse_duration(text, &options->workload.took_ns, problem);
}

static bool set_expect(const char *text, Options *options, Problem *problem) {
    constexpr int MOST = 1000000;
    const char *times = strstr(text, "×");
    const char *cross = times ? times : strpbrk(text, "xX*");
    if (!cross) {
        return fail(problem, PROBLEM_USAGE, "'%s' is not hosts x devices on each, such as 64x8",
                    text);
    }
    return parse_count(label("%.*s", (int)(cross - text), text).text, 1, MOST,
                       &options->expected_hosts, problem) &&
           parse_count(cross + (times ? strlen("×") : 1), 1, MOST,
                       &options->expected_devices_per_host, problem);
}

static bool set_since(const char *text, Options *options, Problem *problem) {
    return parse_utc_time(text, options->since, problem);
}

static bool set_format(const char *text, Options *options, Problem *problem) {
    uint32_t index = 0;
    const bool known = parse_word(equal_in_any_case(text, "md") ? "markdown" : text, stdout_formats,
                                  FORMAT_COUNT, &index, problem);
    options->format = (Format)index;
    return known;
}

Label format_choices(Command command) {
    Label list = {""};
    for (Format format = 0; stdout_formats[format]; format++) {
        if (command_rows[command].formats & BIT(format)) {
            TEXT_APPEND(list.text, "%s%s", list.text[0] ? ", " : "", stdout_formats[format]);
        }
    }
    return list;
}

static Label listed(const char *const *words) {
    Label list = {""};
    for (; *words; words++) {
        TEXT_APPEND(list.text, " %s,", *words);
    }
    return label("%s all", list.text);
}

static Label suite_choices(Command) {
    return listed(suite_names);
}

static Label chart_choices(Command) {
    return listed(chart_names);
}

static Label output_choices(Command command) {
    return label("%s%s", command_extensions(command).text,
                 command_saves_run(command) ? "; fills in {host} {device} {driver} {date}" : "");
}

constexpr int SWEEP = BIT(COMMAND_SWEEP);
constexpr int CHECK = BIT(COMMAND_CHECK);
constexpr int FLEET = BIT(COMMAND_FLEET);
constexpr int ESTIMATE = BIT(COMMAND_ESTIMATE);
constexpr int AB = BIT(COMMAND_AB);
constexpr int TREND = BIT(COMMAND_TREND);
constexpr int MEASURING = SWEEP | CHECK | AB;
constexpr int DISCOVERING = MEASURING | ESTIMATE | BIT(COMMAND_DEVICES);
constexpr int COMPARING = CHECK | AB | BIT(COMMAND_COMPARE);
constexpr int JUDGING = SWEEP | BIT(COMMAND_SHOW);
constexpr int DRAWING = JUDGING | COMPARING | TREND | BIT(COMMAND_PLOT);
constexpr int ANY = BIT(COMMAND_COUNT) - 1;
constexpr int WRITING = ANY & ~BIT(COMMAND_GENERATE);

// clang-format off
const OptionRow option_rows[] = {
    {"min", 0, "SIZE", MEASURING, set_min,
     .help = "smallest buffer, such as 64K, 1.5G or plain bytes; always binary (default 64K)"},
    {"max", 0, "SIZE", MEASURING, set_max, .help = "largest buffer (default 1G)"},
    {"steps", 0, "N", SWEEP | AB, set_steps, .help = "sizes per doubling (default 1)"},
    {"sizes", 0, "LIST", MEASURING, set_sizes, .help = "exactly these sizes, rounded down to 1K"},
    {"ops", 0, "LIST", MEASURING, set_ops, .words = op_names,
     .help = "read, write, copy, triad (default: all but triad)"},
    {"patterns", 0, "LIST", MEASURING, set_patterns, .words = pattern_names,
     .help = "tuned, strided, multi, sparse, random (default: all but random)"},
    {"data", 0, "LIST", MEASURING, set_data, .words = data_names,
     .help = "warm, cold (default: both); warm alone touches no more memory than --max"},
    {"streams", 0, "LIST", MEASURING, set_streams,
     .help = "accesses per work-item in strided and multi, each at every size"},
    {"stride", 0, "LIST", MEASURING, set_strides,
     .help = "float4 elements between work-items in sparse, each at every size"},
    {"suite", 0, "LIST", MEASURING, set_suites, .words = suite_names,
     .help = "what to measure (default sweep)", .choices = suite_choices},
    {"quick", 0, nullptr, MEASURING, .flag = offsetof(Options, settings.quick),
     .help = "only the headline figures: tuned at the largest size"},
    {"device", 'd', "SEL", DISCOVERING, set_device, .words = device_words,
     .help = "index, gpu, cpu, part of a name, PCI address, UUID, all or all-gpus"},
    {"platform", 0, "TEXT", DISCOVERING, set_platform, .help = "only this driver's devices"},
    {"peak", 0, "RATE", JUDGING | CHECK | AB | FLEET | BIT(COMMAND_PLOT), set_peak,
     .help = "the advertised peak: 153.6, 3.35TB/s, 2xDDR5-5600, 128bit-LPDDR5X-7500"},
    {"require", 0, "PERCENT", JUDGING | CHECK | FLEET, set_require,
     .help = "exit 1 below this share of the peak: 85, or read=92,copy=88"},
    {"rounds", 0, "N", MEASURING | ESTIMATE, set_rounds,
     .help = "times that each point is measured, each in a fresh process (default 3)"},
    {"timeout", 0, "SECONDS", DISCOVERING, set_timeout,
     .help = "longest wait for a driver that makes no progress (default 60)"},
    {"threshold", 0, "PERCENT", COMPARING | FLEET | TREND, set_threshold,
     .help = "smallest drop that counts (default 3, or 15 where memory is the host's; "
             "always 3 for ab, and a third for trend)"},
    {"allow-known-failures", 0, nullptr, COMPARING,
     .flag = offsetof(Options, tolerance.allow_known_failures),
     .help = "list points that failed in the baseline too, without failing on them"},
    {"bisect", 0, nullptr, CHECK | AB, .flag = offsetof(Options, bisect),
     .help = "exit as git bisect run expects: 125 when the commit could not be judged"},
    {"base", 0, "NAME=VALUE", AB, add_to_base,
     .help = "driver=PATH, device=SEL, platform=TEXT or an environment variable (repeatable)"},
    {"new", 0, "NAME=VALUE", AB, add_to_new, .help = "the same for the side that is judged"},
    {"time", 0, "TIME", AB, set_time,
     .help = "stop by then, such as 90s or 10m (default 5m, or 55s with --quick)"},
    {"expect", 0, "HxD", FLEET, set_expect,
     .help = "fail unless there are H hosts with D devices each, such as 64x8"},
    {"since", 0, "DATE", FLEET | TREND, set_since, .help = "ignore runs before this UTC date and time"},
    {"read", 0, "SIZE", ESTIMATE, set_read, .help = "bytes that the kernel reads, such as 40M"},
    {"write", 0, "SIZE", ESTIMATE, set_write, .help = "bytes that it writes"},
    {"took", 0, "TIME", ESTIMATE, set_took, .help = "what it took, such as 19us or 2.5ms"},
    {"format", 0, "NAME", WRITING & ~BIT(COMMAND_PLOT), set_format, .words = stdout_formats,
     .help = "what goes to stdout", .choices = format_choices},
    {"output", 'o', "FILE", WRITING, add_output,
     .help = "also write FILE (repeatable)",
     .choices = output_choices},
    {"chart", 0, "LIST", DRAWING, set_charts, .words = chart_names,
     .help = "what to draw (default: answer)", .choices = chart_choices},
    {"help", 'h', nullptr, ANY, .flag = offsetof(Options, help), .help = "show this help"},
    {"version", 'V', nullptr, ANY, .flag = offsetof(Options, version), .help = "show the version"},
};
// clang-format on

const size_t option_row_count = COUNT_OF(option_rows);
