#include "report/junit.h"

#include "report/document.h"

#include <stdlib.h>

void junit_add(TestCases *cases, CaseOutcome outcome, const char *group, const char *name,
               const char *message) {
    *LIST_ADD(cases) = (TestCase){text_format("%s", group), text_format("%s", name),
                                  text_format("%s", message), outcome};
}

void junit_add_each(TestCases *cases, CaseOutcome outcome, const char *group,
                    const TextList *messages) {
    FOR_EACH (char *, message, *messages) {
        junit_add(cases, outcome, group, *message, *message);
    }
}

static void write_attribute(const char *name, const char *value, FILE *out) {
    fprintf(out, " %s=\"", name);
    write_markup_text(value, out);
    fputc('"', out);
}

void junit_write(const char *suite, TestCases *cases, FILE *out) {
    static const char *const elements[] = {
        [CASE_SKIPPED] = "skipped", [CASE_FAILED] = "failure", [CASE_ERROR] = "error"};
    size_t counts[CASE_OUTCOMES] = {};
    FOR_EACH (const TestCase, test, *cases) {
        counts[test->outcome]++;
    }
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        " <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        suite, cases->count, counts[CASE_FAILED], counts[CASE_ERROR], counts[CASE_SKIPPED]);
    FOR_EACH (TestCase, test, *cases) {
        fputs("  <testcase", out);
        write_attribute("classname", test->group, out);
        write_attribute("name", test->name, out);
        if (test->outcome != CASE_PASSED) {
            fprintf(out, "><%s", elements[test->outcome]);
            write_attribute("message", test->message, out);
            // Some servers show the attribute, and GitLab only the body.
            fputc('>', out);
            write_markup_text(test->message, out);
            fprintf(out, "</%s>", elements[test->outcome]);
        }
        fputs(test->outcome == CASE_PASSED ? "/>\n" : "</testcase>\n", out);
        free(test->group);
        free(test->name);
        free(test->message);
    }
    fputs(" </testsuite>\n</testsuites>\n", out);
    free(cases->items);
}
