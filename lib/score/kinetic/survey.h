/* A survey fits genes without regulators, on a coarse grid of variants. It chooses the design for
 * the whole dataset by evidence, and tells each gene's signal from its measurement error. */
#ifndef GRN_SCORE_KINETIC_SURVEY_H
#define GRN_SCORE_KINETIC_SURVEY_H

#include "score/kinetic/algebra.h"

enum { GRN_SURVEY_RATES = 3 };

typedef struct grn_survey {
    const grn_course *course;
    const grn_algebra *algebra;
    grn_terms terms;
    /* Without the design's curve, and then with it if there is one. */
    grn_noise noises[2 * GRN_SURVEY_RATES];
    size_t noise_count;
} grn_survey;

grn_status grn_survey_set_design(grn_survey *survey, const grn_design *design, grn_error **error);
void grn_survey_clear(grn_survey *survey);

/* How many vectors a survey needs as spare room. */
size_t grn_survey_room(const grn_survey *survey);

typedef struct grn_gene_noise {
    double variance; /* of a row's response */
    double measured; /* the variance of the measurement error */
} grn_gene_noise;

/* Writes the expected measurement error of each sample to `errors`. */
grn_gene_noise grn_survey_gene(const grn_survey *survey, size_t gene, grn_lanes *spare,
                               double *errors);

/* `design` comes zeroed but for its window, which is NaN if that is to be chosen as well. Centres
 * the course's runs if they have offsets. */
grn_status grn_choose_design(grn_course *course, const grn_algebra *algebra, grn_design *design,
                             grn_job *job, grn_notes *notes, grn_error **error);

/* For choose_design: the evidence of each of the panel's genes, under the survey's noises from
 * `first` on. */
void grn_survey_panel(const grn_survey *survey, size_t first, grn_lanes *spare, double *evidence);

#endif
