// An OpenCL driver for tests. The real ICD loader loads it, it passes the work on to PoCL, and the
// JSON in FAKE_CL says which devices it presents and how they misbehave. README.md lists the keys.
#pragma once

#include <CL/cl_icd.h>
#include <jansson.h>
#include <stdint.h>

typedef struct {
    const cl_icd_dispatch *dispatch;
    const json_t *script;
    cl_uint index; // among the copies that "count" makes
} FakeDevice;

extern cl_icd_dispatch pocl;
extern cl_icd_dispatch fake;
extern cl_device_id pocl_device;
extern const json_t *script; // of the device that this process opened

double number_in(const json_t *object, const char *key, double otherwise);
const char *text_in(const json_t *object, const char *key, const char *otherwise);
bool script_says(const char *key, const char *value);
double script_number(const char *key, double otherwise);

cl_int give(const void *value, size_t bytes, size_t room, void *out, size_t *length);

void hang_if(const char *place);
// Appends a line to the file that "log" names.
[[gnu::format(printf, 1, 2)]]
void log_line(const char *format, ...);

cl_int fake_device_info(cl_device_id id, cl_device_info name, size_t room, void *out,
                        size_t *length);
void install_objects(void);
void install_commands(void);

constexpr int MOST_ARGUMENTS = 256;

typedef struct {
    cl_kernel kernel;
    char name[128];
    cl_mem buffers[MOST_ARGUMENTS];
    uint32_t numbers[MOST_ARGUMENTS];
    cl_uint leading_buffers;
} KernelRecord;

KernelRecord *record_of(cl_kernel kernel);
size_t group_limit(const KernelRecord *record);
size_t buffer_bytes(cl_mem buffer);

// Work on the data of a launch, before and after it runs.
void probe_before(cl_command_queue queue, const KernelRecord *record);
void probe_after(cl_command_queue queue, const KernelRecord *record);
void flip_a_bit(cl_command_queue queue, cl_mem buffer);
