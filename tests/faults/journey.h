/* One whole job, from a table on disk to a network on disk, for faults to interrupt. */
#ifndef GRN_TESTS_JOURNEY_H
#define GRN_TESTS_JOURNEY_H

#include "support/methods.h"

enum { MOST_BYTES = 4096 };

typedef struct journey {
    char folder[32], table[64], network[64];
    char expected[MOST_BYTES];
} journey;

/* As CMocka's group setup and teardown. */
int open_journey(void **state);
int close_journey(void **state);

/* Makes its own options from these, so that the allocations of those count too. */
grn_status travel(const journey *trip, const grn_options *options, grn_error **error);

/* Travels without a fault, and keeps the result as the right one. */
void rehearse(journey *trip, const grn_options *options);

/* The written network is the right one, and no other file is left beside it. */
bool has_arrived(const journey *trip);

#endif
