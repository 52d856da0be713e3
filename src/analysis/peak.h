// A device's advertised peak. A wrong peak is worse than none.
#pragma once

#include "model/result.h"

// "153.6", "3.35TB/s", "2xDDR5-5600", "128bit-LPDDR5X-7500"
bool parse_peak(const char *text, Peak *peak, Problem *problem);

// Sets the run's peak and its note, from the table and the memory clock. `modules` is a guess at
// the host's memory in the form of --peak, or "".
void peak_look_up(DeviceRun *run, const char *modules);
// Transfers per cycle of the clock that the vendor's driver reports; 0 if not known.
double clock_multiplier(const DeviceInfo *device, const char *memory_type);
// Tools count a clock in several ways, so such a ratio is a misreading, not another card.
bool is_misapplied_multiplier(double ratio);

// Does nothing if the user gave none.
void peak_override(DeviceRun *run, const Peak *given);
// One figure cannot serve devices of several models.
bool peak_suits_devices(const Peak *given, const Result *result, Problem *problem);
// Judges a saved result anew, if the user gave a peak.
bool peak_apply(const Peak *given, Result *result, Problem *problem);
