#include "os/dates.h"

#include "base/memory.h"

#include <math.h>
#include <time.h>

static void write_date(time_t moment, char stamp[static DATE_BYTES]) {
    struct tm parts;
    strftime(stamp, DATE_BYTES, "%FT%TZ", gmtime_r(&moment, &parts));
}

void date_now(char stamp[static DATE_BYTES]) {
    write_date(time(nullptr), stamp);
}

bool date_parse(const char *text, char stamp[static DATE_BYTES]) {
    static const char *const forms[] = {"%F",      "%F %R",   "%F %T",   "%FT%R",  "%FT%T",
                                        "%F %R%z", "%F %T%z", "%FT%R%z", "%FT%T%z"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm parts = {};
        const char *rest = strptime(text, forms[i], &parts);
        const struct tm typed = parts;
        const time_t moment = timegm(&parts) - typed.tm_gmtoff;
        // timegm moves 30 February into March.
        if (rest && !*rest && parts.tm_mday == typed.tm_mday && typed.tm_year >= 70) {
            write_date(moment, stamp);
            return true;
        }
    }
    return false;
}

double date_seconds(const char *stamp) {
    struct tm parts = {};
    return strptime(stamp, "%FT%T", &parts) ? (double)timegm(&parts) : NAN;
}

void date_from_seconds(double seconds, char stamp[static DATE_BYTES]) {
    write_date((time_t)seconds, stamp);
}
