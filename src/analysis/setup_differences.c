#include "analysis/findings.h"

#include <string.h>

static void note(TextList *differences, const char *what, const char *before, const char *after) {
    if (strcmp(before, after) != 0) {
        text_list_add(differences, "%s: %s → %s", what, *before ? before : "none",
                      *after ? after : "none");
    }
}

static const char *variable_of(const Host *host, const char *name) {
    FOR_EACH (const Variable, variable, host->environment) {
        if (strcmp(variable->name, name) == 0) {
            return variable->value;
        }
    }
    return "";
}

static void note_variables(TextList *differences, const Host *names, const Host *before,
                           const Host *after) {
    FOR_EACH (const Variable, variable, names->environment) {
        note(differences, variable->name, variable_of(before, variable->name),
             variable_of(after, variable->name));
    }
}

static void note_number(TextList *differences, const char *what, uint32_t before, uint32_t after) {
    note(differences, what, before ? label("%u", before).text : "unknown",
         after ? label("%u", after).text : "unknown");
}

static const char *use_of(const DeviceRun *run) {
    return run_was_busy(run) ? "seen" : "none seen";
}

TextList differences_of(const Result *base, const DeviceRun *base_run, const Result *now,
                        const DeviceRun *new_run) {
    TextList differences = {};
    static const char *const modes[] = {
        [ANSWER_UNKNOWN] = "unknown", [ANSWER_NO] = "off", [ANSWER_YES] = "on"};
    static const char *const trust[] = {"not believed", "sound"};
    const DeviceInfo *before = &base_run->info;
    const DeviceInfo *after = &new_run->info;
    note(&differences, "host", base->host.name, now->host.name);
    note(&differences, "device", device_title(before), device_title(after));
    note(&differences, "UUID", before->uuid, after->uuid);
    note(&differences, "PCI address", before->pci, after->pci);
    note(&differences, "platform", before->platform, after->platform);
    note(&differences, "driver", before->driver, after->driver);
    note(&differences, "OS", base->host.os, now->host.os);
    note(&differences, "OS kernel", base->host.kernel, now->host.kernel);
    note(&differences, "ECC", modes[before->hardware.ecc], modes[after->hardware.ecc]);
    note_number(&differences, "memory clock, MHz", before->hardware.memory_clock_mhz,
                after->hardware.memory_clock_mhz);
    note_number(&differences, "memory clock under load, MHz",
                base_run->throttling.lowest_memory_clock_mhz,
                new_run->throttling.lowest_memory_clock_mhz);
    note(&differences, "other work on the device", use_of(base_run), use_of(new_run));
    note_number(&differences, "compute units", before->compute_units, after->compute_units);
    note_number(&differences, "PCIe lanes", before->hardware.link_width,
                after->hardware.link_width);
    note(&differences, "throttling", base_run->throttling.reasons, new_run->throttling.reasons);
    note(&differences, "profiler", trust[base_run->timers.profiler_trusted],
         trust[new_run->timers.profiler_trusted]);
    note_variables(&differences, &base->host, &base->host, &now->host);
    note_variables(&differences, &now->host, &base->host, &now->host);
    note_number(&differences, "rounds", base->settings.rounds, now->settings.rounds);
    note(&differences, "bwsweep", base->tool.version, now->tool.version);
    note(&differences, "kernel source", base->tool.kernel_hash, now->tool.kernel_hash);
    return differences;
}
