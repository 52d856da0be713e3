// Loading, platforms and the script.
#include "fake.h"

#include <dlfcn.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED [[gnu::visibility("default")]]

constexpr int MOST = 32;

typedef struct {
    const cl_icd_dispatch *dispatch;
    const json_t *script; // of its first entry
    FakeDevice devices[MOST];
    cl_uint device_count;
} FakePlatform;

cl_icd_dispatch pocl;
cl_icd_dispatch fake;
cl_device_id pocl_device;
const json_t *script;

static FakePlatform platforms[MOST];
static cl_uint platform_count;

double number_in(const json_t *object, const char *key, double otherwise) {
    const json_t *value = json_object_get(object, key);
    return json_is_boolean(value) ? json_is_true(value)
           : value                ? json_number_value(value)
                                  : otherwise;
}

const char *text_in(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

bool script_says(const char *key, const char *value) {
    return strcmp(text_in(script, key, ""), value) == 0;
}

double script_number(const char *key, double otherwise) {
    return number_in(script, key, otherwise);
}

cl_int give(const void *value, size_t bytes, size_t room, void *out, size_t *length) {
    if (out && room < bytes) {
        return CL_INVALID_VALUE;
    }
    if (out) {
        memcpy(out, value, bytes);
    }
    if (length) {
        *length = bytes;
    }
    return CL_SUCCESS;
}

void hang_if(const char *place) {
    if (script_says("hang_in", place)) {
        log_line("hanging %d", getpid());
        for (;;) {
            pause();
        }
    }
}

void log_line(const char *format, ...) {
    FILE *file = fopen(text_in(script, "log", "/dev/null"), "a");
    if (file) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(file, format, arguments);
        va_end(arguments);
        fputc('\n', file);
        fclose(file);
    }
}

static cl_int platform_info(cl_platform_id id, cl_platform_info name, size_t room, void *out,
                            size_t *length) {
    const char *text = name == CL_PLATFORM_NAME
                           ? text_in(((FakePlatform *)id)->script, "platform", "Fake")
                       : name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : name == CL_PLATFORM_VERSION    ? "OpenCL 3.0 fake"
                                                        : "FAKE";
    return give(text, strlen(text) + 1, room, out, length);
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *out,
                         cl_uint *count) {
    FakePlatform *platform = (FakePlatform *)id;
    const cl_int error = (cl_int)number_in(platform->script, "platform_error", CL_SUCCESS);
    // The loader sorts platforms by asking for each type; this keeps them in the script's order.
    if (error || type != CL_DEVICE_TYPE_ALL || platform->device_count == 0) {
        return error ? error : CL_DEVICE_NOT_FOUND;
    }
    for (cl_uint i = 0; i < room && i < platform->device_count; i++) {
        out[i] = (cl_device_id)&platform->devices[i];
    }
    if (count) {
        *count = platform->device_count;
    }
    return CL_SUCCESS;
}

static void load_pocl(void) {
    typedef void *Lookup(const char *name);
    typedef cl_int ListPlatforms(cl_uint room, cl_platform_id * out, cl_uint * count);
    const char *backend = getenv("FAKE_CL_BACKEND");
    // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): the test names the driver
    void *library = dlopen(backend ? backend : "libpocl.so.2", RTLD_NOW);
    Lookup *lookup = __extension__(Lookup *)(
        library ? dlsym(library, "clGetExtensionFunctionAddress") : nullptr);
    cl_platform_id platform = nullptr;
    if (!lookup || (__extension__(ListPlatforms *)
                        lookup("clIcdGetPlatformIDsKHR"))(1, &platform, nullptr) != CL_SUCCESS) {
        fputs("the test driver needs PoCL\n", stderr);
        abort();
    }
    cl_icd_dispatch *table = *(cl_icd_dispatch **)platform;
    fake = pocl = *table;
    pocl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &pocl_device, nullptr);
    fake.clGetPlatformInfo = platform_info;
    fake.clGetDeviceIDs = device_ids;
    fake.clGetDeviceInfo = fake_device_info;
    install_objects();
    install_commands();
    // Every object of PoCL's points at its table, so the loader now sends their calls here too.
    const size_t into_page = (uintptr_t)table % (size_t)getpagesize();
    mprotect((char *)table - into_page, into_page + sizeof *table, PROT_READ | PROT_WRITE);
    memcpy(table, &fake, offsetof(cl_icd_dispatch, clCreateCommandQueueWithProperties));
}

// Neighbouring entries with one "platform" share it.
static void add_entry(const json_t *entry) {
    const char *name = text_in(entry, "platform", "Fake");
    if (platform_count == 0 ||
        strcmp(name, text_in(platforms[platform_count - 1].script, "platform", "Fake")) != 0) {
        platforms[platform_count++] = (FakePlatform){.dispatch = &fake, .script = entry};
    }
    FakePlatform *platform = &platforms[platform_count - 1];
    for (cl_uint i = 0; i < (cl_uint)number_in(entry, "count", 1); i++) {
        platform->devices[platform->device_count++] = (FakeDevice){&fake, entry, i};
    }
    if (number_in(entry, "crash_on_load", 0) > 0) {
        abort();
    }
    if (number_in(entry, "chatter", 0) > 0) {
        setlocale(LC_ALL, "");
        printf("driver chatter %.1f\n", 1.5);
    }
}

static cl_int list_platforms(cl_uint room, cl_platform_id *out, cl_uint *count) {
    static json_t *entries;
    if (!entries) {
        entries = json_loads(getenv("FAKE_CL") ? getenv("FAKE_CL") : "[{}]", 0, nullptr);
        load_pocl();
        for (size_t i = 0; i < json_array_size(entries); i++) {
            add_entry(json_array_get(entries, i));
        }
    }
    for (cl_uint i = 0; i < room && i < platform_count; i++) {
        out[i] = (cl_platform_id)&platforms[i];
    }
    if (count) {
        *count = platform_count;
    }
    return platform_count ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

EXPORTED void *clGetExtensionFunctionAddress(const char *func_name) {
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? __extension__(void *) list_platforms
           : strcmp(func_name, "clGetPlatformInfo") == 0    ? __extension__(void *) platform_info
                                                            : nullptr;
}
