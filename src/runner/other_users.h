// Asking the driver, before a device is opened, whether other programs are working on it.
#pragma once

#include "runner/crew.h"

// Warns if they are. One that only holds the device does not count.
void survey_other_users(Crew *crew, DeviceRun *run);
