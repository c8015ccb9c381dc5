/* How a gene's transcription depends on its regulators' proteins: the thermodynamic model of
 * GeneNetWeaver (Marbach et al. 2010; Schaffter et al. 2011), with its random parameters. */
#ifndef GRN_SIMULATE_PROMOTER_H
#define GRN_SIMULATE_PROMOTER_H

#include "core/random.h"
#include "network/network.h"

/* The rate sums over 2^modules patterns, so their number has a cap, which few genes reach. */
enum { GRN_MAX_MODULES = 8 };

typedef struct grn_binding_site {
    uint32_t regulator;
    bool activates; /* its module, whatever that module does to the gene */
    double half_saturation, hill;
} grn_binding_site;

/* A group of sites that is on or off as one. */
typedef struct grn_site_module {
    size_t site_count;
    bool is_complex; /* else its regulators bind independently */
    double effect;   /* on the rate, when on */
} grn_site_module;

typedef struct grn_promoter {
    grn_binding_site *sites; /* module by module */
    grn_site_module modules[GRN_MAX_MODULES];
    size_t module_count;
    double basal_rate;
} grn_promoter;

/* Draws a promoter for signed arcs into one gene. `sites` has room for one per arc, and stays the
 * caller's. */
grn_promoter grn_promoter_draw(const grn_arc *arcs, size_t arc_count, grn_binding_site *sites,
                               grn_random *random);

/* The rate of transcription, from 0 to 1. A perturbation adds `shift` to it in every state. */
double grn_promoter_rate(const grn_promoter *promoter, const double *proteins, double shift);

/* A normal draw centred on the range, with a sixth of it as its deviation, and kept within it. */
double grn_random_centred(grn_random *random, double low, double high);

#endif
