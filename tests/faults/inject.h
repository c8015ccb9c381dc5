/* Makes the C library fail on demand, and counts the memory that is held. */
#ifndef GRN_TESTS_INJECT_H
#define GRN_TESTS_INJECT_H

#include <stdatomic.h>

typedef struct injection {
    atomic_long allocations, failing_allocation; /* from 1; 0 fails none */
    atomic_long live_blocks;
    atomic_long thread_starts, first_failing_thread;
    /* Each reading of a clock is then a second later, so every poll reports and every loop threads.
     */
    atomic_bool clock_races;
} injection;

extern injection injected;

void reset_injection();

#endif
