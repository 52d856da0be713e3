// Which devices a selector means. Pure.
#pragma once

#include "model/device_info.h"

// Either may be nullptr. With no selector: the best device. One that fits several is refused,
// unless it is "all" or "all-gpus", or `several_will_do`.
bool select_devices(const DeviceList *devices, const char *selector, const char *platform,
                    bool several_will_do, DeviceList *chosen, Problem *problem);

// The same, for a command that takes exactly one.
bool select_one_device(const DeviceList *devices, const char *selector, const char *platform,
                       DeviceInfo *device, Problem *problem);

// True for a nullptr `platform`.
bool device_is_on_platform(const DeviceInfo *device, const char *platform);
// Adds a line for each device to the error, and returns false.
bool refuse_with_list(const DeviceList *devices, Problem *problem);
