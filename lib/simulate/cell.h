/* A cell's mRNA and protein levels, and how they move:
 *   d mRNA / dt    = decay (promoter's rate - mRNA)
 *   d protein / dt = decay' (mRNA - protein)
 * each with noise in proportion to the square root of its production plus its decay. */
#ifndef GRN_SIMULATE_CELL_H
#define GRN_SIMULATE_CELL_H

#include "core/job.h"
#include "simulate/promoter.h"

typedef struct grn_gene_kinetics {
    grn_promoter promoter;
    double mrna_decay, protein_decay;
} grn_gene_kinetics;

typedef struct grn_cell {
    const grn_gene_kinetics *genes;
    size_t gene_count;
    double *mrna, *proteins;
    double *rates;        /* scratch */
    const double *shifts; /* each gene's perturbation, or NULL */
    size_t knocked_out;   /* a gene, or SIZE_MAX */
    double noise;
    grn_random random;

    /* Polled as time passes. */
    grn_job *job;
    size_t worker;
} grn_cell;

/* Lets time pass, in steps of at most one unit. */
grn_status grn_cell_run(grn_cell *cell, double duration, grn_error **error);

#endif
