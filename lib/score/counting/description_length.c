/* The description lengths and conditional entropy, in bits and negated so that higher is better. */
#include "core/options.h"
#include "score/counting/formula.h"

#include <math.h>

static const grn_option GAMMA = {
    .name = "gamma",
    .type = GRN_OPTION_REAL,
    .fallback = "0.1",
    .maximum = 1e6,
    .help = "weight of the model's length against the data's; higher gives fewer arcs",
};

static const grn_option INDEX_BITS = {
    .name = "index-bits",
    .type = GRN_OPTION_REAL,
    .maximum = 1e6,
    .help = "cost of naming a parent; by default log2 of the gene count, rounded up",
};

static const grn_option PROBABILITY_BITS = {
    .name = "probability-bits",
    .type = GRN_OPTION_REAL,
    .maximum = 1e6,
    .help = "cost of one probability; by default log2 of the sample count, rounded up",
};

static const grn_option CODE = {
    .name = "code",
    .type = GRN_OPTION_TEXT,
    .fallback = "literal",
    .choices = "literal|sequential",
    .help = "code the data by their final counts, as published, or each sample by those before it",
};

/* The data's length, as if the parents' lags had left as many samples as lag 1 does. Else a long
 * lag would shorten the code by dropping samples. */
static grn_form data_length_form(grn_shape *shape)
{
    if (shape->row_count == 0)
        return (grn_form){.offset = shape->unit_row_count > 0 ? -INFINITY : 0};
    return (grn_form){.scale = (double)shape->unit_row_count / (double)shape->row_count / M_LN2};
}

/* Rissanen's predictive code, with half a count in each cell. */
static grn_form sequential_form(grn_shape *shape)
{
    grn_form form = data_length_form(shape);
    form.weights = (grn_weights){0.5, 0.5 * (double)shape->level_count};
    return form;
}

static double bits_or_default(double bits, size_t choice_count)
{
    return isnan(bits) ? ceil(log2((double)choice_count + (choice_count == 0))) : bits;
}

/* The model's length is gamma (k index bits + q (r - 1) probability bits), for k parents. */
static grn_form network_form(grn_shape *shape)
{
    const double probabilities =
        grn_shape_configuration_count(shape) * (double)(shape->level_count - 1);
    const double model_length =
        (double)shape->parent_count *
            bits_or_default(shape->further[0], shape->varying_gene_count) +
        probabilities * bits_or_default(shape->further[1], shape->sample_count);
    grn_form form = data_length_form(shape);
    form.offset -= shape->parameter * model_length;
    return form;
}

static grn_form entropy_form(grn_shape *shape)
{
    return (grn_form){.scale = shape->row_count > 0 ? 1 / (M_LN2 * (double)shape->row_count) : 0};
}

static const grn_component NETWORK_MDL = {
    .kind = "scorer",
    .name = "network-mdl",
    .help = "length of the data plus gamma times that of the model, negated",
    .options = GRN_OPTIONS(&GAMMA, &INDEX_BITS, &PROBABILITY_BITS),
    .create = grn_counting_scorer_create,
    .details =
        &(const grn_formula){network_form, &GAMMA, M_LN2, .has_own_window = true,
                             .is_rescaled = true, .further = {&INDEX_BITS, &PROBABILITY_BITS}},
};

static grn_status create_predictive(const grn_component *component, const grn_options *options,
                                    void **handle, grn_error **error)
{
    static const grn_formula LITERAL = {
        data_length_form,       nullptr, NAN, .has_own_window = true, .is_rescaled = true,
        .ignores_parents = true};
    static const grn_formula SEQUENTIAL = {
        sequential_form,        nullptr, M_LN2, .has_own_window = true, .is_rescaled = true,
        .ignores_parents = true};
    grn_component chosen = *component;
    chosen.details = grn_options_text_is(options, &CODE, "literal") ? &LITERAL : &SEQUENTIAL;
    return grn_counting_scorer_create(&chosen, options, handle, error);
}

static const grn_component PREDICTIVE_MDL = {
    .kind = "scorer",
    .name = "predictive-mdl",
    .help = "length of the data alone, negated",
    .options = GRN_OPTIONS(&CODE),
    .create = create_predictive,
};

static const grn_component CONDITIONAL_ENTROPY = {
    .kind = "scorer",
    .name = "conditional-entropy",
    .help = "entropy of the target given its parents, negated",
    .create = grn_counting_scorer_create,
    .details = &(const grn_formula){entropy_form, nullptr, NAN, .ignores_parents = true},
};

grn_family grn_description_scorers = {&NETWORK_MDL, &PREDICTIVE_MDL, &CONDITIONAL_ENTROPY, nullptr};
