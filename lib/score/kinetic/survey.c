#include "score/kinetic/survey.h"

#include "core/logs.h"
#include "core/memory.h"

#include <math.h>

static const double RETENTIONS[GRN_SURVEY_RATES] = {0.15, 0.55, 0.88};

grn_status grn_survey_set_design(grn_survey *survey, const grn_design *design, grn_error **error)
{
    grn_design plain = *design;
    plain.curve_variance = 0;
    survey->noise_count = 0;
    for (size_t pass = 0; pass < (design->curve_variance > 0 ? 2U : 1U); pass++) {
        GRN_CHECK(
            grn_terms_make(&survey->terms, survey->course, pass == 0 ? &plain : design, error));
        for (size_t rate = 0; rate < GRN_SURVEY_RATES; rate++)
            GRN_CHECK(grn_noise_make(&survey->noises[survey->noise_count++], survey->course,
                                     &survey->terms, RETENTIONS[rate], SIZE_MAX, error));
    }
    return GRN_OK;
}

void grn_survey_clear(grn_survey *survey)
{
    grn_terms_clear(&survey->terms);
    for (size_t i = 0; i < GRN_LENGTH(survey->noises); i++)
        grn_noise_clear(&survey->noises[i]);
}

size_t grn_survey_room(const grn_survey *survey)
{
    return survey->noise_count * (survey->course->row_count + survey->terms.count);
}

/* Leaves the whitened response in `room`, followed by its loadings. */
static void fit_gene(const grn_survey *survey, const grn_noise *noise, size_t gene, grn_lanes *room,
                     grn_lanes *residual, double *evidence)
{
    const grn_course *course = survey->course;
    grn_lanes *loadings = room + course->row_count, explained;
    survey->algebra->whiten_response(noise, course->rows, grn_course_values(course, gene), room);
    survey->algebra->load(noise, room, (grn_span){0, course->row_count}, loadings);
    survey->algebra->dot(room, room, course->row_count, residual);
    survey->algebra->dot(loadings, loadings, noise->term_count, &explained);
    *residual += grn_noise_floor(noise) - explained;
    for (size_t lane = 0; lane < GRN_LANES; lane++)
        evidence[lane] = grn_noise_evidence(noise, lane, (*residual)[lane]);
}

void grn_survey_panel(const grn_survey *survey, size_t first, grn_lanes *spare, double *evidence)
{
    for (size_t i = 0; i < survey->course->panel_size; i++) {
        double variants[GRN_SURVEY_RATES * GRN_LANES];
        grn_lanes residual;
        for (size_t rate = 0; rate < GRN_SURVEY_RATES; rate++)
            fit_gene(survey, &survey->noises[first + rate], survey->course->panel[i], spare,
                     &residual, variants + rate * GRN_LANES);
        evidence[i] = grn_normalize_logs(variants, GRN_LENGTH(variants));
    }
}

/* The response is D x, with errors of variance r s2 in x, so their mean is r D' P D x. */
static void add_errors(const grn_course *course, const grn_noise *noise, const grn_lanes *inverse,
                       const double *weights, double *errors)
{
    const grn_lanes shares = *(const grn_lanes *)weights * noise->measured;
    for (size_t i = 0; i < course->row_count; i++) {
        const grn_lanes part = shares * inverse[i];
        const double sum = (part[0] + part[1]) + (part[2] + part[3]);
        errors[course->rows[i].now] += sum;
        errors[course->rows[i].before] -= sum * noise->rows[i].retained[0];
    }
}

grn_gene_noise grn_survey_gene(const grn_survey *survey, size_t gene, grn_lanes *spare,
                               double *errors)
{
    const grn_course *course = survey->course;
    const size_t stride = course->row_count + survey->terms.count;
    double weights[2 * GRN_SURVEY_RATES * GRN_LANES];
    grn_lanes residuals[2 * GRN_SURVEY_RATES];
    for (size_t i = 0; i < survey->noise_count; i++)
        fit_gene(survey, &survey->noises[i], gene, spare + i * stride, &residuals[i],
                 weights + i * GRN_LANES);
    grn_normalize_logs(weights, survey->noise_count * GRN_LANES);

    grn_gene_noise found = {};
    for (size_t sample = 0; sample < course->sample_count; sample++)
        errors[sample] = 0;
    for (size_t i = 0; i < survey->noise_count; i++) {
        const grn_noise *noise = &survey->noises[i];
        grn_lanes *room = spare + i * stride;
        survey->algebra->finish_inverse(noise, room + course->row_count, room);
        add_errors(course, noise, room, weights + i * GRN_LANES, errors);
        for (size_t lane = 0; lane < GRN_LANES; lane++) {
            const double part =
                weights[i * GRN_LANES + lane] * residuals[i][lane] / (noise->degrees + 1);
            found.variance += part * (1 + noise->measured[lane] * pow(noise->retention, 2));
            found.measured += part * noise->measured[lane];
        }
    }
    return found;
}
