/* What a target does with no regulator: it decays, is measured with error, and follows whatever the
 * design imposes. All of that is one Gaussian covariance over the rows: a band, from decay and
 * measurement error, plus a few terms whose coefficients are integrated out. */
#ifndef GRN_SCORE_KINETIC_NOISE_H
#define GRN_SCORE_KINETIC_NOISE_H

#include "score/kinetic/course.h"

/* Variants go across vector lanes, so that every instruction set adds in the same order. */
enum { GRN_LANES = 4 };
typedef double grn_lanes __attribute__((vector_size(GRN_LANES * sizeof(double)), aligned(8)));

/* What the experiment does to all genes. A variance is in units of a target's noise. */
typedef struct grn_design {
    double window;         /* a stimulus may act over this many steps from each series' start */
    double onset;          /* but not before this many */
    double batch_variance; /* of an offset per series */
    double curve_variance; /* of a smooth drive of the target's own, the same in every series */
    double curve_width;    /* the rows over which that drive changes */
    bool curve_by_group;   /* each group of replicates has its own */
} grn_design;

/* How a term reaches the response. */
typedef enum grn_term_kind {
    GRN_TERM_PRODUCTION, /* builds up over the gap */
    GRN_TERM_REGULATION, /* the same, with the prior of a regulator's effect */
    GRN_TERM_LEVEL       /* adds to the measured values */
} grn_term_kind;

typedef struct grn_term {
    grn_term_kind kind;
    grn_span rows;
    size_t start; /* of its values in a pool */
} grn_term;

/* Of two terms that overlap, the later spans the earlier. Valid when zeroed. */
typedef struct grn_terms {
    grn_term *terms;
    double *pool;
    size_t count, capacity, pool_size, pool_capacity;
} grn_terms;

/* Replaces the terms by those of a design, and an intercept. */
grn_status grn_terms_make(grn_terms *terms, const grn_course *course, const grn_design *design,
                          grn_error **error);
void grn_terms_clear(grn_terms *terms);

/* How much of a row's gap lies in the window, or 0 if its run can have no stimulus. */
double grn_stimulus_share(const grn_course *course, const grn_run *run, size_t row,
                          const grn_design *design);
bool grn_run_has_stimulus(const grn_course *course, const grn_run *run, const grn_design *design);

typedef struct grn_noise_row {
    grn_lanes retained; /* of the sample before */
    grn_lanes drive;    /* multiplies a regulator */
    grn_lanes lower;    /* the band is L D L'; this is below L's diagonal */
    grn_lanes scale;    /* 1 / sqrt(D), or 0 where the target is clamped */
} grn_noise_row;

/* The variants of one decay rate. Whitening by the band turns the inverse covariance into
 * I - Q Q', where Q has a column for each term. Valid when zeroed. */
typedef struct grn_noise {
    size_t row_count, row_capacity;
    grn_noise_row *rows;
    grn_lanes measured;   /* the share of the noise that is measurement error */
    grn_lanes log_volume; /* half the log determinant */
    double retention;     /* over one step */
    double degrees;       /* the rows that count, less one for the intercept */

    grn_term *terms;
    grn_lanes *basis; /* Q, as a pool */
    size_t term_count, term_capacity, basis_capacity;
} grn_noise;

/* Leaves out the series in which `target` is clamped; SIZE_MAX leaves out none. */
grn_status grn_noise_make(grn_noise *noise, const grn_course *course, const grn_terms *terms,
                          double retention, size_t target, grn_error **error);
void grn_noise_clear(grn_noise *noise);

/* The log marginal likelihood, up to a constant, from the penalised residual sum of squares. */
double grn_noise_evidence(const grn_noise *noise, size_t lane, double residual);
/* Added to every residual: no fit is credited with explaining more than all but this. */
double grn_noise_floor(const grn_noise *noise);

#endif
