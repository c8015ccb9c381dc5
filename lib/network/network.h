/* The inside of a network, for the layers that build or scan one. */
#ifndef GRN_NETWORK_NETWORK_H
#define GRN_NETWORK_NETWORK_H

#include "core/job.h"
#include "core/names.h"
#include "core/notes.h"

#include <grn/network.h>

typedef struct grn_arc {
    uint32_t regulator, target;
    int32_t lag;
    int8_t sign;
    bool directed;
    double weight;
} grn_arc;

struct grn_network {
    grn_object object;
    grn_names *genes;
    grn_arc *arcs;
    size_t arc_count, arc_capacity;
    double time_step; /* NaN if delays are unknown */
    double score;
    bool lacks_weights;    /* it was read from a file without any, so its order ranks the arcs */
    double arcs_by_chance; /* NaN unless permutations ran */
    grn_notes notes;
};

/* Shares the names. A reader that holds the only other reference may go on adding to them. */
grn_status grn_network_create(const grn_names *genes, grn_network **network, grn_error **error);

/* grn_network_add_arc without its checks. */
grn_status grn_network_append(grn_network *network, grn_arc arc, grn_error **error);

/* grn_network_sort, polling a job that may be NULL. */
grn_status grn_network_sort_in_job(grn_network *network, grn_job *job, grn_error **error);

/* Renumbers the arcs to another list of genes, which holds all of the network's. */
grn_status grn_network_renumber(grn_network *network, const grn_names *genes, grn_error **error);

/* The arc's lag in the data's time unit, or NaN. */
double grn_network_delay(const grn_network *network, const grn_arc *arc);

#endif
