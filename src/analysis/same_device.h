// Finding the device that a baseline measured. Pure.
#pragma once

#include "model/device_info.h"

constexpr int MOST_LIKENESS = 2 * PLACE_SAME_UUID + 1;

// 0 for another device; else the higher, the surer it is the same.
int device_likeness(const DeviceInfo *device, const DeviceInfo *wanted);

// Under the baseline's driver, or under `platform` if that is given. It follows a new name, index
// or UUID, but never to other hardware.
bool find_same_device(const DeviceList *devices, const DeviceInfo *wanted, const char *platform,
                      DeviceInfo *found, Problem *problem);
