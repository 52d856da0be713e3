// What OpenCL does not say about a device. Everything here only reads.
#pragma once

#include "model/result.h"

// Completes each device's PCI address and reads its PCI device id. The list is in OpenCL's order.
void hardware_locate(const char *root, DeviceList *devices);
// Fills the rest of `device->hardware` from sysfs, and from NVIDIA's libraries where they are
// installed.
void hardware_describe(const char *root, DeviceInfo *device);

// Takes the slow first look, so that later ones are quick.
void hardware_start_watching(const DeviceInfo *device);
// Meaningful only while the device is busy: at rest, its clocks and its link slow down.
LoadState hardware_under_load(const char *root, const DeviceInfo *device);

// Meaningful only while this program has not opened the device.
OtherUsers hardware_other_users(const char *root, const DeviceInfo *device);

void nvidia_describe(DeviceInfo *device);
void nvidia_under_load(const DeviceInfo *device, LoadState *state);
void nvidia_other_users(const DeviceInfo *device, OtherUsers *users);

void amd_complete_addresses(const char *root, DeviceList *devices);
// `folder` is the card's own in sysfs.
void amd_describe(const char *root, const char *folder, DeviceInfo *device);
void amd_other_users(const char *root, const char *folder, const DeviceInfo *device,
                     OtherUsers *users);
uint32_t amd_current_memory_clock(const char *folder);

// A --peak value such as "2xDDR5-5600", guessed from udev's list of memory modules; or "".
Label memory_modules_guess(const char *root);
