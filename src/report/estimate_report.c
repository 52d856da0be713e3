#include "report/estimate_report.h"

#include "analysis/verdict.h"
#include "base/units.h"
#include "model/fields.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    Data data;
    Timer timer;
} Case;

static const Case cases[] = {{DATA_COLD, TIMER_PROFILER},
                             {DATA_COLD, TIMER_HOST},
                             {DATA_WARM, TIMER_PROFILER},
                             {DATA_WARM, TIMER_HOST}};

static double least_ns(const Estimate *estimate, const Case *one) {
    return estimate->ns[one->data][one->timer];
}

static double percent_reached(const Estimate *estimate, const Case *one) {
    return 100 * least_ns(estimate, one) / estimate->workload.took_ns;
}

static Label format_reached(const Estimate *estimate, const Case *one) {
    const double percent = percent_reached(estimate, one);
    return percent < 1 ? label("%.2g%%", percent) : format_share(percent);
}

static Timer best_timer(const Estimate *estimate) {
    return estimate->run->timers.profiler_trusted ? TIMER_PROFILER : TIMER_HOST;
}

static Label spell_bytes(uint64_t bytes) {
    return bytes < KIB ? label("%" PRIu64 " byte%s", bytes, plural(bytes))
                       : label("%" PRIu64 " bytes (%s)", bytes, format_size(bytes).text);
}

// Of the data that a real program mostly has: cold, where the run shows it.
static void describe_answer(const Estimate *estimate, Document *document) {
    const Workload *workload = &estimate->workload;
    const Timer timer = best_timer(estimate);
    const Case one = {isnan(estimate->ns[DATA_COLD][timer]) ? DATA_WARM : DATA_COLD, timer};
    const double bytes = (double)workload->read_bytes + (double)workload->write_bytes;
    const Label limit = label("on %s data, by the %s", data_names[one.data], timer_titles[timer]);
    if (isnan(least_ns(estimate, &one))) {
        return;
    }
    if (isnan(workload->took_ns)) {
        document_line(document, TONE_GOOD, "It takes at least %s %s: %s times a second.",
                      format_duration(least_ns(estimate, &one)).text, limit.text,
                      format_figure(SECOND / least_ns(estimate, &one)).text);
    } else {
        document_line(document, TONE_GOOD, "That is %s GB/s: %s of the limit %s.",
                      format_figure(bytes / workload->took_ns).text,
                      format_reached(estimate, &one).text, limit.text);
    }
}

static void describe_times(const Estimate *estimate, Document *document) {
    const bool has_time = !isnan(estimate->workload.took_ns);
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, "data,timer");
    table_columns(table, CELL_NUMBER, "least time,times a second");
    if (has_time) {
        table_columns(table, CELL_NUMBER, "reached");
    }
    for (const Case *one = cases; one < cases + COUNT_OF(cases); one++) {
        table_cell(table, "%s", data_names[one->data]);
        table_cell(table, "%s", timer_titles[one->timer]);
        table_cell(table, "%s", format_duration(least_ns(estimate, one)).text);
        table_cell(table, "%s", format_figure(SECOND / least_ns(estimate, one)).text);
        if (has_time) {
            table_cell(table, "%s", format_reached(estimate, one).text);
        }
    }
}

static void describe_doubts(const Estimate *estimate, Document *document) {
    const Workload *workload = &estimate->workload;
    const uint64_t memory = estimate->run->info.memory_bytes;
    const Timer timer = best_timer(estimate);
    const double *cold = estimate->ns[DATA_COLD];
    const double *warm = estimate->ns[DATA_WARM];
    if (isnan(cold[TIMER_HOST]) || isnan(warm[TIMER_HOST])) {
        document_line(document, TONE_WARNING, "The run has no %s point near this size.",
                      data_names[isnan(cold[TIMER_HOST]) ? DATA_COLD : DATA_WARM]);
    } else if (workload->took_ns < 0.95 * fmin(cold[timer], warm[timer])) {
        document_line(document, TONE_WARNING,
                      "That is faster than any kernel here: check the byte counts, and that the "
                      "time includes the wait for the kernel to end.");
    }
    if (memory && workload->read_bytes + workload->write_bytes > memory) {
        document_line(document, TONE_WARNING,
                      "The device holds only %s. Data that must come from the host takes longer.",
                      format_size(memory).text);
    }
    if (verdict_of(estimate->run).kind == VERDICT_LOW) {
        document_line(document, TONE_WARNING,
                      "This device's verdict is low, so a healthy one of its kind is faster.");
    }
}

static void describe(const void *subject, Document *document) {
    const Estimate *estimate = subject;
    const Workload *workload = &estimate->workload;
    document_title(document, "Least time on %s", device_title(&estimate->run->info));
    document_line(document, TONE_PLAIN, "For a kernel that reads %s and writes %s%s%s.",
                  spell_bytes(workload->read_bytes).text, spell_bytes(workload->write_bytes).text,
                  isnan(workload->took_ns) ? "" : ", and took ",
                  isnan(workload->took_ns) ? "" : format_duration(workload->took_ns).text);
    describe_answer(estimate, document);
    describe_times(estimate, document);
    describe_doubts(estimate, document);
    document_line(document, TONE_NOTE,
                  "Cold data is in no cache; warm data was touched by the launch before. The "
                  "profiler times the kernel alone; the host clock adds the launch and the wait. "
                  "K, M and G count in 1024s. %s",
                  isnan(workload->took_ns)
                      ? "For the weights of a language model, times a second are the most tokens."
                      : "Read the row that fits how you timed it; one above 100% does not.");
    document_narrow(document, 0);
}

static void tabulate(const void *subject, Table *rows) {
    const Estimate *estimate = subject;
    table_columns(rows, CELL_TEXT, "device,data,timer");
    table_columns(rows, CELL_NUMBER, "read_bytes,write_bytes,took_ns,least_ns,per_second,percent");
    for (const Case *one = cases; one < cases + COUNT_OF(cases); one++) {
        table_cell(rows, "%s", device_title(&estimate->run->info));
        table_cell(rows, "%s", data_names[one->data]);
        table_cell(rows, "%s", timer_names[one->timer]);
        table_number(rows, (double)estimate->workload.read_bytes);
        table_number(rows, (double)estimate->workload.write_bytes);
        table_number(rows, estimate->workload.took_ns);
        table_number(rows, least_ns(estimate, one));
        table_number(rows, SECOND / least_ns(estimate, one));
        table_number(rows, percent_reached(estimate, one));
    }
}

static json_t *to_json(const void *subject) {
    const Estimate *estimate = subject;
    const Workload *workload = &estimate->workload;
    json_t *root =
        json_pack("{s:s, s:I, s:I, s:o, s:{}, s:{}}", "device", device_title(&estimate->run->info),
                  "read_bytes", (json_int_t)workload->read_bytes, "write_bytes",
                  (json_int_t)workload->write_bytes, "took_ns", json_figure(workload->took_ns),
                  data_names[DATA_COLD], data_names[DATA_WARM]);
    for (const Case *one = cases; one < cases + COUNT_OF(cases); one++) {
        json_t *times = json_object_get(root, data_names[one->data]);
        const char *timer = timer_names[one->timer];
        json_object_set_new(times, label("%s_ns", timer).text,
                            json_figure(least_ns(estimate, one)));
        json_object_set_new(times, label("%s_per_second", timer).text,
                            json_figure(SECOND / least_ns(estimate, one)));
        json_object_set_new(times, label("%s_percent", timer).text,
                            json_figure(percent_reached(estimate, one)));
    }
    return root;
}

Report estimate_report(const Estimate *estimate) {
    return (Report){
        .subject = estimate, .describe = describe, .tabulate = tabulate, .to_json = to_json};
}
