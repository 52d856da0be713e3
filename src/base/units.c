#include "base/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char size_prefixes[] = "KMGTP";

// Spaces include the no-break space that pasted text brings along.
static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text) || strncmp(text, "\xc2\xa0", 2) == 0) {
        text += *text == '\xc2' ? 2 : 1;
    }
    return text;
}

// Whether `text` is `word` in any case, perhaps with spaces after it.
static bool is_word(const char *text, const char *word) {
    return starts_with(text, word) && !*skip_spaces(text + strlen(word));
}

bool scan_decimal(const char **text, double *value) {
    const char *start = skip_spaces(*text);
    char digits[64] = "";
    const size_t length = strspn(start, "0123456789.");
    if (length == 0 || length >= sizeof digits) {
        return false;
    }
    // A copy, or strtod would go on into "0x10" and "1e3".
    memcpy(digits, start, length);
    char *end = nullptr;
    *value = strtod(digits, &end);
    *text = skip_spaces(start + length);
    return *end == '\0';
}

// As scan_decimal, and as programs print it: "4e7", "1.9e-05".
static bool scan_scientific(const char **text, double *value) {
    const char *start = skip_spaces(*text);
    char *end = nullptr;
    *value = strtod(start, &end);
    *text = skip_spaces(end);
    return isdigit((unsigned char)start[*start == '.']) && isfinite(*value) &&
           strspn(start, "0123456789.eE+-") >= (size_t)(end - start);
}

static bool refuse(const char *text, const char *wanted, Problem *problem) {
    if (strchr(text, ',')) {
        return fail(problem, PROBLEM_USAGE,
                    "'%s' has a comma, which is ambiguous: write decimals with a point, and "
                    "thousands with no separator",
                    text);
    }
    return fail(problem, PROBLEM_USAGE, "'%s' is not %s", text, wanted);
}

// Bytes in a unit such as "", "B", "k", "MB" or "GiB"; 0 if it is none.
static double size_unit(const char *unit) {
    const char *prefix = *unit ? strchr(size_prefixes, toupper((unsigned char)*unit)) : nullptr;
    const char *rest = prefix ? unit + 1 : unit;
    rest += prefix && tolower((unsigned char)*rest) == 'i';
    if (!is_word(rest, "") && !is_word(rest, "b") && !is_word(rest, "bytes")) {
        return 0;
    }
    return prefix ? pow(1024, (double)(prefix - size_prefixes + 1)) : 1;
}

bool is_size_unit(const char *text) {
    return *text && size_unit(text) > 0;
}

static bool scan_size(const char *text, bool (*scan)(const char **, double *), double *bytes,
                      Problem *problem) {
    const char *unit = text;
    double value = 0;
    if (!scan(&unit, &value) || size_unit(unit) == 0) {
        return refuse(text, "a size, such as 64K, 1.5G or 65536", problem);
    }
    value *= size_unit(unit);
    if (value > (double)MAX_SIZE) {
        return fail(problem, PROBLEM_USAGE, "'%s' is too large: the limit is %s", text,
                    format_size(MAX_SIZE).text);
    }
    *bytes = value;
    return true;
}

bool parse_bytes(const char *text, uint64_t *bytes, Problem *problem) {
    double value = 0;
    const bool valid = scan_size(text, scan_scientific, &value, problem);
    *bytes = (uint64_t)round(value);
    return valid;
}

bool parse_size(const char *text, uint64_t *bytes, Problem *problem) {
    double value = 0;
    if (!scan_size(text, scan_decimal, &value, problem)) {
        return false;
    }
    if (value < KIB) {
        return fail(problem, PROBLEM_USAGE, "'%s' is %s: the smallest size is 1K", text,
                    value == 0 ? "zero" : "too small (a bare number counts bytes)");
    }
    *bytes = (uint64_t)value / KIB * KIB;
    return true;
}

bool parse_count(const char *text, uint32_t least, uint32_t most, uint32_t *count,
                 Problem *problem) {
    const char *rest = text;
    double value = 0;
    if (!scan_decimal(&rest, &value) || *rest || value != floor(value) || value < least ||
        value > most) {
        return refuse(text, label("a whole number from %" PRIu32 " to %" PRIu32, least, most).text,
                      problem);
    }
    *count = (uint32_t)value;
    return true;
}

bool parse_percent(const char *text, double *percent, Problem *problem) {
    const char *rest = text;
    if (!scan_decimal(&rest, percent) || (*rest && !is_word(rest, "%")) || *percent > 100) {
        return refuse(text, "a percentage from 0 to 100", problem);
    }
    return true;
}

bool parse_seconds(const char *text, double *seconds, Problem *problem) {
    const char *unit = text;
    const bool numeric = scan_decimal(&unit, seconds);
    const bool minutes = numeric && (is_word(unit, "m") || is_word(unit, "min"));
    const bool hours = numeric && is_word(unit, "h");
    const bool known =
        minutes || hours || (numeric && (!*unit || is_word(unit, "s") || is_word(unit, "sec")));
    if (minutes || hours) {
        *seconds *= hours ? 3600 : 60;
    }
    if (!known || *seconds <= 0 || *seconds > 86400) {
        return refuse(text, "a time in seconds, above 0 and up to 86400", problem);
    }
    return true;
}

bool parse_duration(const char *text, double *ns, Problem *problem) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1},
                 {"us", MICROSECOND},
                 {"µs", MICROSECOND},
                 {"μs", MICROSECOND},
                 {"usec", MICROSECOND},
                 {"ms", MILLISECOND},
                 {"msec", MILLISECOND},
                 {"s", SECOND},
                 {"sec", SECOND}};
    const char *unit = text;
    const bool numeric = scan_scientific(&unit, ns);
    for (size_t i = 0; numeric && *ns > 0 && i < COUNT_OF(units); i++) {
        if (is_word(unit, units[i].name)) {
            *ns *= units[i].ns;
            return true;
        }
    }
    return refuse(text, "a time above 0 with its unit, such as 19us, 2.5ms or 1s", problem);
}

static Label scaled_size(uint64_t bytes, const char *gap, const char *suffix) {
    double value = (double)bytes / KIB;
    size_t prefix = 0;
    for (; value >= 1024 && size_prefixes[prefix + 1]; prefix++) {
        value /= 1024;
    }
    return label("%.4g%s%c%s", value, gap, size_prefixes[prefix], suffix);
}

Label format_size(uint64_t bytes) {
    return scaled_size(bytes, " ", "iB");
}

Label format_size_short(uint64_t bytes) {
    return scaled_size(bytes, "", "");
}

Label format_duration(double ns) {
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    for (; fabs(ns) >= 999.5 && unit + 1 < COUNT_OF(units); unit++) {
        ns /= 1000;
    }
    return isnan(ns) ? label("unknown") : label("%.3g %s", ns, units[unit]);
}

Label format_figure(double value) {
    if (isnan(value)) {
        return label("-");
    }
    if (value != 0 && fabs(value) < 1) {
        return label("%#.3g", value);
    }
    return label("%.*f", fabs(value) < 9.995 ? 2 : fabs(value) < 999.95 ? 1 : 0, value);
}

// A figure that is exactly on a tenth may be a hair under it as a double, or after being saved.
double share_as_shown(double percent) {
    return floor(10 * percent + 1e-4) / 10;
}

Label format_share(double percent) {
    return isnan(percent) ? label("-") : label("%.1f%%", share_as_shown(percent));
}
