// The user's wish to stop.
#pragma once

// From now on Ctrl-C, SIGTERM and SIGHUP only make interrupted() true.
void interrupts_catch(void);
bool interrupted(void);
