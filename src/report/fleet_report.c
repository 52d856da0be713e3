#include "report/fleet_report.h"

#include "analysis/statistics.h"
#include "base/units.h"
#include "model/fields.h"
#include "report/junit.h"
#include "report/point_tables.h"

#include <math.h>
#include <stdlib.h>

static Label whereabouts(const Member *member) {
    return member->pci[0] ? label("%s", member->pci) : label("device %u", member->index);
}

// Allocated.
static char *in_a_line(const TextList *texts) {
    char line[2048] = "";
    FOR_EACH (char *, text, *texts) {
        TEXT_APPEND(line, "%s%s", line[0] ? "; " : "", *text);
    }
    return text_format("%s", line);
}

// Doubts matter only where nothing was found.
static const TextList *remarks_on(const Member *member) {
    return member->findings.count ? &member->findings : &member->doubts;
}

static void describe_model(const Model *model, Document *document) {
    const Member *first = model->members;
    document_heading(document, "%s%s%s: %zu device%s", first->name, first->memory_bytes ? ", " : "",
                     first->memory_bytes ? format_size(first->memory_bytes).text : "", model->count,
                     plural(model->count));
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, "GB/s");
    table_columns(table, CELL_NUMBER, "slowest,median,fastest,median of peak");
    double *rates = allocate_zeroed(model->count, sizeof *rates);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        size_t count = 0;
        for (size_t i = 0; i < model->count; i++) {
            rates[count] = model->members[i].figures[op].gbps;
            count += isnan(rates[count]) ? 0 : 1;
        }
        const double median = sort_for_median(rates, count);
        if (count) {
            table_cell(table, "%s", op_names[op]);
            table_cell(table, "%s", format_figure(rates[0]).text);
            table_cell(table, "%s", format_figure(median).text);
            table_cell(table, "%s", format_figure(rates[count - 1]).text);
            table_cell(table, "%s", format_share(100 * median / first->peak_gbps).text);
        }
    }
    free(rates);
    if (first->maybe_cached) {
        document_line(document, TONE_WARNING,
                      "These sizes may fit in a cache, so the memory itself was not judged.");
    }
    if (model->count == 1) {
        document_line(document, TONE_WARNING,
                      "It has no peer to be compared with; only its peak can judge it.");
    }
}

static void describe(const void *subject, Document *document) {
    const Fleet *fleet = subject;
    const size_t devices = fleet->members.count;
    document_title(document, "%zu host%s, %zu device%s%s", fleet->host_count,
                   plural(fleet->host_count), devices, plural(devices),
                   devices ? label("; oldest run %s, newest %s", fleet->oldest, fleet->newest).text
                           : "");
    if (fleet->older_runs) {
        document_line(document, TONE_PLAIN, "Ignored for --since: %zu older run%s.",
                      fleet->older_runs, plural(fleet->older_runs));
    }
    if (fleet->replaced) {
        document_line(document, TONE_PLAIN,
                      "Ignored: %zu card%s whose place a newer one has taken.", fleet->replaced,
                      plural(fleet->replaced));
    }
    FOR_EACH (const Model, model, fleet->models) {
        describe_model(model, document);
    }
    document_heading(document, "Outcome");
    const size_t flagged = fleet_members_with_findings(fleet);
    const size_t in_doubt = fleet_members_in_doubt(fleet);
    if (flagged + in_doubt) {
        Table *table = document_table(document);
        table_columns(table, CELL_TEXT, "host,address,finding");
        FOR_EACH (const Member, member, fleet->members) {
            FOR_EACH (char *, finding, *remarks_on(member)) {
                table_cell(table, "%s", member->host);
                table_cell(table, "%s", whereabouts(member).text);
                table_cell(table, "%s%s", member->findings.count ? "" : "inconclusive: ", *finding);
            }
        }
    }
    FOR_EACH (char *, shortfall, fleet->shortfalls) {
        document_line(document, TONE_BAD, "Missing: %s.", *shortfall);
    }
    FOR_EACH (char *, obstacle, fleet->obstacles) {
        document_line(document, TONE_BAD, "Not judged: %s.", *obstacle);
    }
    const ExitStatus status = fleet_status(fleet);
    document_line(document, status == EXIT_FINE ? TONE_GOOD : TONE_BAD,
                  "Verdict: %s; findings on %zu of %zu device%s%s", fleet_verdict(fleet), flagged,
                  devices, plural(devices),
                  in_doubt ? label(", and %zu could not be judged", in_doubt).text : "");
}

static void tabulate(const void *subject, Table *rows) {
    const Fleet *fleet = subject;
    table_columns(rows, CELL_TEXT, "host,index,pci,model,started,file");
    rate_columns(rows);
    table_columns(rows, CELL_TEXT, "findings,doubts");
    FOR_EACH (const Member, member, fleet->members) {
        const Label index = label("%u", member->index);
        const char *const texts[] = {member->host, index.text,      member->pci,
                                     member->name, member->started, member->path};
        table_texts(rows, texts, COUNT_OF(texts));
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            table_number(rows, member->figures[op].gbps);
        }
        *LIST_ADD(&rows->cells) = in_a_line(&member->findings);
        *LIST_ADD(&rows->cells) = in_a_line(&member->doubts);
    }
}

static json_t *member_to_json(const Member *member) {
    json_t *figures = json_object();
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const FleetFigure *figure = &member->figures[op];
        if (!isnan(figure->gbps)) {
            json_object_set_new(figures, op_names[op],
                                json_pack("{s:f, s:o}", "gbps", figure->gbps, "peers_gbps",
                                          json_figure(figure->reference)));
        }
    }
    return json_pack("{s:s, s:i, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "host", member->host, "index",
                     (int)member->index, "pci", json_text(member->pci), "model", member->name,
                     "started", json_text(member->started), "file", json_text(member->path),
                     "summary", figures, "findings", json_texts(&member->findings), "doubts",
                     json_texts(&member->doubts));
}

static json_t *to_json(const void *subject) {
    const Fleet *fleet = subject;
    json_t *devices = json_array();
    FOR_EACH (const Member, member, fleet->members) {
        json_array_append_new(devices, member_to_json(member));
    }
    return json_pack("{s:s, s:I, s:o, s:o, s:o, s:o, s:o}", "verdict", fleet_verdict(fleet),
                     "hosts", (json_int_t)fleet->host_count, "oldest", json_text(fleet->oldest),
                     "newest", json_text(fleet->newest), "obstacles", json_texts(&fleet->obstacles),
                     "missing", json_texts(&fleet->shortfalls), "devices", devices);
}

static void write_junit(const void *subject, FILE *out) {
    const Fleet *fleet = subject;
    TestCases cases = {};
    junit_add_each(&cases, CASE_ERROR, "fleet", &fleet->obstacles);
    junit_add_each(&cases, CASE_FAILED, "fleet", &fleet->shortfalls);
    FOR_EACH (const Member, member, fleet->members) {
        char *findings = in_a_line(remarks_on(member));
        junit_add(&cases,
                  member->findings.count    ? CASE_FAILED
                  : member->doubts.count    ? CASE_ERROR
                  : member->obstacles.count ? CASE_SKIPPED
                                            : CASE_PASSED,
                  member->host, whereabouts(member).text, findings);
        free(findings);
    }
    junit_write("bwsweep fleet", &cases, out);
}

Report fleet_report(const Fleet *fleet) {
    return (Report){.subject = fleet,
                    .describe = describe,
                    .tabulate = tabulate,
                    .to_json = to_json,
                    .write_junit = write_junit};
}
