// What the stand-in for AMD's runtime offers a test, besides HIP. See stand_in.c.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Of the calls that allocate, compile, load or launch, this one from now fails. 0 is none.
void stand_in_fail_call(long count);
// The name of the function that was made to fail since, or null.
const char* stand_in_failed_call(void);
// Allocations and modules that have not been given back.
long stand_in_resources(void);

#ifdef __cplusplus
}
#endif
