// JUnit XML, as CI servers read it.
#pragma once

#include "base/text.h"

typedef enum { CASE_PASSED, CASE_SKIPPED, CASE_FAILED, CASE_ERROR, CASE_OUTCOMES } CaseOutcome;

typedef struct {
    char *group;
    char *name;
    char *message;
    CaseOutcome outcome;
} TestCase;

typedef LIST(TestCase) TestCases;

void junit_add(TestCases *cases, CaseOutcome outcome, const char *group, const char *name,
               const char *message);
void junit_add_each(TestCases *cases, CaseOutcome outcome, const char *group,
                    const TextList *messages);
// Writes the cases, and frees them.
void junit_write(const char *suite, TestCases *cases, FILE *out);
