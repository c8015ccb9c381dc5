#include "simulate/cell.h"

#include <math.h>

/* One step of Milstein's scheme, in Stratonovich form, for a level that relaxes to `goal`. */
static double relax(grn_cell *cell, double level, double goal, double decay_in_step)
{
    double next = level + decay_in_step * (goal - level);
    if (cell->noise > 0 && goal + level > 0) {
        const double kick = cell->noise * grn_random_normal(&cell->random);
        next += kick * sqrt(decay_in_step * (goal + level)) + kick * kick * decay_in_step / 4;
    }
    return next > 0 ? next : 0;
}

static void take_step(grn_cell *cell, double step)
{
    for (size_t gene = 0; gene < cell->gene_count; gene++) {
        const double shift = cell->shifts != nullptr ? cell->shifts[gene] : 0;
        cell->rates[gene] = grn_promoter_rate(&cell->genes[gene].promoter, cell->proteins, shift);
    }
    if (cell->knocked_out < cell->gene_count)
        cell->rates[cell->knocked_out] = 0;
    for (size_t gene = 0; gene < cell->gene_count; gene++) {
        const grn_gene_kinetics *kinetics = &cell->genes[gene];
        const double mrna = cell->mrna[gene];
        cell->mrna[gene] = relax(cell, mrna, cell->rates[gene], step * kinetics->mrna_decay);
        cell->proteins[gene] =
            relax(cell, cell->proteins[gene], mrna, step * kinetics->protein_decay);
    }
}

grn_status grn_cell_run(grn_cell *cell, double duration, grn_error **error)
{
    const size_t steps = duration > 0 ? (size_t)ceil(duration) : 0;
    for (size_t i = 0; i < steps; i++) {
        GRN_CHECK(grn_job_poll(cell->job, cell->worker, error));
        take_step(cell, duration / (double)steps);
    }
    return GRN_OK;
}
