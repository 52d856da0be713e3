// cmocka with the headers that it needs, and a seeded generator for property tests.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail // the product has a function of this name

#define TEST(name) static void name(void **)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

typedef struct {
    uint64_t state;
} Random;

uint64_t random_below(Random *random, uint64_t bound);
double random_uniform(Random *random); // above 0 and below 1
double random_normal(Random *random);
