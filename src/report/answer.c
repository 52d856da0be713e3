#include "analysis/memory_clock.h"
#include "analysis/summary.h"
#include "analysis/verdict.h"
#include "base/units.h"
#include "report/sections.h"

#include <math.h>

static void describe_verdict(const DeviceRun *run, Document *document) {
    static const Tone tones[] = {
        [VERDICT_CANNOT_TELL] = TONE_PLAIN, [VERDICT_NORMAL] = TONE_GOOD, [VERDICT_LOW] = TONE_BAD};
    static const char *const meanings[] = {
        [VERDICT_CANNOT_TELL] = "",
        [VERDICT_NORMAL] = "This memory is as fast as it should be.",
        [VERDICT_LOW] = "This memory is slower than it should be."};
    const Verdict verdict = verdict_of(run);
    const bool shared = verdict.kind == VERDICT_NORMAL && run_was_busy(run);
    // A command has its own line, so that it can be pasted.
    const char *command = verdict.text + verdict.command_at;
    document_line(document, tones[verdict.kind], "Verdict: %s; %.*s", verdict_names[verdict.kind],
                  verdict.command_at ? (int)verdict.command_at - 1 : (int)sizeof verdict.text,
                  verdict.text);
    if (verdict.command_at) {
        document_line(document, TONE_PLAIN, "%s", command);
    }
    if (meanings[verdict.kind][0]) {
        document_line(document, shared ? TONE_WARNING : TONE_PLAIN, "%s%s", meanings[verdict.kind],
                      shared ? " It was busy with other work, though." : "");
    }
    if (verdict.kind != run->verdict.kind && run->verdict.text[0]) {
        document_line(document, TONE_NOTE, "The file holds an earlier judgement: %s.",
                      verdict_names[run->verdict.kind]);
    }
}

static Label share_cell(const DeviceRun *run, Op op, double peak_gbps) {
    return figure_is_from_cache(run, op)
               ? label("cache")
               : format_share(100 * judged_headline(run, op)->gbps / peak_gbps);
}

// An interval is symmetric in the logarithm, so a wide one has no single ±.
static Label rerun_cell(const Headline *headline) {
    const double spread = headline->high / headline->gbps - 1;
    return isnan(spread)  ? label("-")
           : spread < 0.2 ? label("±%.1f%%", 100 * spread)
                          : label("%s to %s", format_figure(headline->low).text,
                                  format_figure(headline->high).text);
}

static void describe_figures(const DeviceRun *run, const MemoryClock *clock, Document *document) {
    const bool at_other_clock = !isnan(clock->peak_gbps);
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, "");
    table_columns(table, CELL_NUMBER, "GB/s,of peak");
    if (at_other_clock) {
        table_columns(table, CELL_NUMBER, "of peak at this clock");
    }
    table_columns(table, CELL_NUMBER, "rerun,size");
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const Headline *headline = judged_headline(run, op);
        if (isnan(headline->gbps)) {
            continue;
        }
        table_cell(table, "%s", op_names[op]);
        table_cell(table, "%s", format_figure(headline->gbps).text);
        table_cell(table, "%s", share_cell(run, op, clock->advertised_gbps).text);
        if (at_other_clock) {
            table_cell(table, "%s", share_cell(run, op, clock->peak_gbps).text);
        }
        table_cell(table, "%s", rerun_cell(headline).text);
        table_cell(table, "%s", format_size_short(headline->size).text);
    }
}

static void describe_peak(const DeviceRun *run, const MemoryClock *clock, Document *document) {
    static const char *const sources[] = {[PEAK_TABLE] = "as advertised",
                                          [PEAK_CLOCK] = "by the card's bus and clock",
                                          [PEAK_USER] = "as you gave it"};
    const bool follows_clock = clock->advertised_gbps != run->peak.gbps;
    if (isnan(run->peak.gbps)) {
        peak_describe(run, document);
    } else {
        document_line(document, TONE_PLAIN, "The peak is %.5g GB/s, %s.", clock->advertised_gbps,
                      sources[follows_clock ? PEAK_TABLE : run->peak.source]);
    }
    if (!isnan(clock->peak_gbps)) {
        document_line(
            document, TONE_PLAIN,
            "The memory ran at %u MHz, not the stock %.0f; that makes the peak %.4g GB/s.",
            clock->mhz, clock->stock_mhz, clock->peak_gbps);
    } else if (clock->only_dipped) {
        document_line(document, TONE_PLAIN, "The memory clock dipped to %u of %.0f MHz under load.",
                      clock->mhz, clock->stock_mhz);
    } else if (clock->mhz) {
        document_line(document, TONE_PLAIN, "The memory ran at %u MHz under load.", clock->mhz);
    }
}

// What was asked for, where the verdict rests on points that were added.
static void describe_range(const DeviceRun *run, Document *document) {
    Label figures = {""};
    const Point *first = nullptr;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const Point *point = headline_point(run, op);
        if (point && point != judged_point(run, op) &&
            (!first || point->key.size == first->key.size)) {
            TEXT_APPEND(figures.text, "%s %s %s", first ? "," : "", op_names[op],
                        format_figure(run->summary[op].gbps).text);
            first = first ? first : point;
        }
    }
    if (first) {
        document_line(document, TONE_PLAIN, "At %s%s: %s GB/s.", format_size(first->key.size).text,
                      first->maybe_cached ? ", which may be cache" : "", figures.text);
    }
}

void answer_describe(const DeviceRun *run, Document *document) {
    if (!run_has_sweep(run)) {
        return;
    }
    const size_t first = document->count;
    const MemoryClock clock = memory_clock_of(run);
    document_heading(document, "Answer for %s",
                     shortened(device_title(&run->info), NARROW_COLUMNS - 11).text);
    describe_verdict(run, document);
    if (best_operation(run) < SWEEP_OP_COUNT) {
        describe_figures(run, &clock, document);
    }
    describe_peak(run, &clock, document);
    describe_range(run, document);
    pointers_sum_up(run, document);
    document_narrow(document, first);
}
