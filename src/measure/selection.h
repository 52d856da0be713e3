// Which devices a selector means. Pure.
#pragma once

#include "result/device_info.h"

// Either may be NULL. With no selector: the best device. One that fits several is refused, unless
// it is "all" or "all-gpus", or `several_will_do`.
bool select_devices(const DeviceList *devices, const char *selector, const char *platform,
                    bool several_will_do, DeviceList *chosen, Error *error);

// The device that a baseline measured, under its driver or under `platform` if that is given.
bool find_same_device(const DeviceList *devices, const DeviceInfo *wanted, const char *platform,
                      DeviceInfo *found, Error *error);
