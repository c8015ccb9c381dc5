/* Seeded experiments with a known network, and the disturbances that real ones suffer. */
#ifndef GRN_TESTS_EXPERIMENT_H
#define GRN_TESTS_EXPERIMENT_H

#include "support/check.h"

typedef struct experiment {
    grn_dataset *dataset;
    grn_network *truth;
} experiment;

/* Three series of 21 points of standardised, autocorrelated genes. If `planted`, there are about as
 * many arcs as genes, at lag 1; else none. The last fifth of the genes never has any. */
experiment make_experiment(size_t gene_count, bool planted, uint64_t seed);

/* The commonest real design: RNA-seq counts of 2 conditions x 3 replicates x 8 uneven times. The
 * first `regulator_count` genes respond to the conditions and, if `planted`, drive the others. */
experiment make_common_design(size_t gene_count, size_t regulator_count, bool planted,
                              uint64_t seed);

/* Sets the option "regulators" to the first genes. */
void list_regulators(const experiment *trial, size_t regulator_count, grn_options *options);

void free_experiment(experiment *trial);

typedef enum disturbance {
    UNDISTURBED,
    LABELLED_REPLICATES,   /* every series is the first, with noise */
    UNLABELLED_REPLICATES, /* the same, with nothing to say so */
    IMPULSES,              /* each gene has its own response, the same in every series */
    SINUSOIDS,             /* each gene has its own phase and period, likewise */
    OUTLYING_SAMPLE,
    OUTLYING_VALUES,  /* one value in fifty */
    ARRAY_OFFSETS,    /* an offset per sample */
    NEAR_DUPLICATES,  /* the last fifth of the genes repeats the first */
    COUNTS,           /* at equal depth */
    UNEQUAL_DEPTH,    /* counts whose depth varies by 30% */
    BATCH_OFFSETS,    /* an offset per gene and series */
    LOST_TIME_POINTS, /* a third of them */
    SHUFFLED_TIMES,   /* for each gene on its own, which leaves no regulation */
    DISTURBANCE_COUNT
} disturbance;

const char *disturbance_name(disturbance kind);

/* A disturbed copy. Data with negative values is shifted; other data is scaled, by 30% for each
 * standard deviation of the shift. */
grn_dataset *disturb(const grn_dataset *dataset, disturbance kind, uint64_t seed);

/* What a method makes of a dataset. */
size_t count_called_arcs(const grn_dataset *dataset, const grn_options *options);
double measure_aupr(const grn_dataset *dataset, const grn_network *truth,
                    const grn_options *options);

#endif
