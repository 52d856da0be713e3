// A run, live or loaded from a file. docs/result-format.md describes each field.
#pragma once

#include "model/device_info.h"
#include "model/notices.h"
#include "model/point.h"
#include "model/policy.h"
#include "model/settings.h"
#include "model/suites.h"

typedef enum { PEAK_TABLE, PEAK_CLOCK, PEAK_USER } PeakSource;
extern const char *const peak_source_names[];

typedef struct {
    double gbps; // NAN if unknown
    PeakSource source;
    char model[96];       // the table's row
    char memory_type[16]; // "HBM3"
} Peak;

typedef struct {
    double gbps; // NAN without a verified figure
    double low;
    double high;
    Timer timer;
    Pattern pattern;
    uint64_t size;
    double percent_of_peak;
    Answer plateau;
} Headline;

// Time for a launch on cold data = fixed_ns + bytes / gbps.
typedef struct {
    double gbps; // NAN where no line fits
    double fixed_ns;
    uint64_t from_size; // the smallest point that it was fitted to
} TimeModel;

typedef enum { VERDICT_CANNOT_TELL, VERDICT_NORMAL, VERDICT_LOW } VerdictKind;
extern const char *const verdict_names[];

typedef struct {
    VerdictKind kind;
    char text[512];    // why, and what to do next
    size_t command_at; // where the text goes on with a command to run, or 0; not saved
} Verdict;

typedef struct {
    double launch_ns;          // an empty kernel, by host clock
    double profiled_launch_ns; // the same on a profiling queue
    double claimed_tick_ns;
    double real_tick_ns;
    bool profiler_trusted;
    uint64_t agree_from_size; // both timers agree from here up; 0 if nowhere
    double build_seconds;
} TimerAccount;

typedef enum {
    THROTTLE_POWER_CAP,
    THROTTLE_HARDWARE,
    THROTTLE_HEAT,
    THROTTLE_POWER_BRAKE,
    THROTTLE_COUNT
} Throttle;

// A device at one moment. Unknown is 0 or NAN.
typedef struct {
    uint32_t throttles; // BIT(Throttle)
    uint32_t memory_clock_mhz;
    double link_gtps;
    uint32_t link_width;
} LoadState;

// The driver's word on a device that this program has not opened yet.
typedef struct {
    double busy_percent; // NAN if unknown
    uint32_t computing;  // processes that have it open for computing, and not for graphics too
    uint32_t first_process;
} OtherUsers;

// Seen under load.
typedef struct {
    char reasons[128];                // "power cap, thermal slowdown"; "" if none
    uint32_t lowest_memory_clock_mhz; // 0 if unknown
} Throttling;

// Of the kernels and transfers that were measured or tuned.
typedef struct {
    uint64_t launches;
    uint64_t verified_launches;
    uint64_t verified_bytes;
} Verification;

// A cache, or memory itself, as found by the cache and latency suites.
typedef struct {
    char name[16]; // "L1", "L2", "memory"
    uint64_t size; // 0 for memory, and for a level whose end was not reached
    double gbps;
    double ns;
} Level;

typedef LIST(Point) PointList;
typedef LIST(PointKey) KeyList;

typedef struct {
    DeviceInfo info;
    Peak peak;
    char peak_note[512]; // where the peak came from; or why it is unknown, and what to do
    Headline summary[SWEEP_OP_COUNT]; // at the largest size that was asked for
    Headline memory[SWEEP_OP_COUNT];  // of memory itself
    TimeModel models[SWEEP_OP_COUNT][TIMER_COUNT];
    Verdict verdict;
    TimerAccount timers;
    Throttling throttling;
    Verification verification;
    LIST(Level) levels;
    NoticeList warnings;
    NoticeList faults;    // what the driver or device did wrong; any makes the run exit 3
    PointList points;     // sorted by key_compare, with no key twice
    uint32_t merged_runs; // that a folder's baseline is made of; else 0. Not saved
} DeviceRun;

typedef struct {
    char name[48];
    char value[256];
} Variable;

typedef LIST(Variable) VariableList;

typedef struct {
    char name[128];
    char os[128];
    char kernel[128];
    VariableList environment; // driver settings, from a fixed list of names
} Host;

typedef struct {
    char version[32];
    char kernel_hash[20];
} Tool;

typedef struct {
    bool complete;
    char started[24]; // UTC: "2027-01-02T09:30:00Z"
    double seconds;
    Tool tool;
    Host host;
    Settings settings;
    LIST(DeviceRun) devices;
} Result;

// A result with the name of its file, or "" for a live run.
typedef struct {
    const char *path;
    Result result;
} NamedResult;

// Appends a device with nothing measured. The address holds until the next append.
DeviceRun *result_add_device(Result *result, const DeviceInfo *info);
void host_set_variable(Host *host, const char *name, const char *value);
void run_note_load(DeviceRun *run, const LoadState *state);
void verification_add(Verification *total, const Verification *more);
void device_run_free(DeviceRun *run);
void result_free(Result *result);

void points_sort(PointList *points);
// nullptr if the sorted list has no such point.
const Point *points_find(const PointList *points, const PointKey *key);
bool keys_have(const KeyList *keys, const PointKey *key);
size_t points_with_status(const PointList *points, PointStatus status);
// Of a device, and asked for: neither the host's memcpy nor a reference point counts.
bool result_has_figure(const Result *result);
bool run_has_sweep(const DeviceRun *run);
// With the work of another program.
bool run_was_busy(const DeviceRun *run);
// A failed point, or a fault of the driver.
bool run_has_fault(const DeviceRun *run);
