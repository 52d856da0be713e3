// The result loader, and everything that is done with what it accepts.
#include "model/result_file.h"
#include "report/compare_report.h"
#include "report/fleet_report.h"
#include "report/result_report.h"

#include "os/text.h"
#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_all(Report report) {
    static const Format formats[] = {FORMAT_TABLE, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN,
                                     FORMAT_GNUPLOT};
    FILE *out = fopen("/dev/null", "w");
    for (size_t i = 0; out && i < COUNT_OF(formats); i++) {
        Problem problem;
        report_write(&report, formats[i], false, out, &problem);
    }
    if (out) {
        fclose(out);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    NamedResult saved = {.path = "fuzz"};
    Problem problem;
    text_init();
    if (!result_parse((const char *)data, size, &saved.result, &problem)) {
        return 0;
    }
    write_all(result_report(&saved, 0));

    const NamedResult twice[] = {saved, saved};
    Comparison comparison = compare_results(twice, 2, &(Tolerance){.threshold_percent = NAN});
    write_all(compare_report(&comparison, 0));
    comparison_free(&comparison);

    const FleetRules rules = {NAN, .requirement = {.best = 50}};
    Fleet fleet = {};
    fleet_add(&fleet, saved.path, &saved.result, &rules);
    fleet_judge(&fleet, &rules);
    write_all(fleet_report(&fleet));
    fleet_free(&fleet);
    result_free(&saved.result);
    return 0;
}
