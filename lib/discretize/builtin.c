/* The built-in discretizers: their options, and the vtable over their rules. */
#include "core/memory.h"
#include "core/options.h"
#include "discretize/rules.h"

#define LEVELS_OPTION(count, text)                                                                 \
    {                                                                                              \
        .name = "levels",                                                                          \
        .type = GRN_OPTION_INTEGER,                                                                \
        .fallback = (count),                                                                       \
        .minimum = 2,                                                                              \
        .maximum = GRN_MAX_LEVELS,                                                                 \
        .help = (text),                                                                            \
    }

static const grn_option LEVELS = LEVELS_OPTION("3", "most levels that a gene gets");
static const grn_option TWO_LEVELS =
    LEVELS_OPTION("2", "a gene with no more distinct values keeps them; others are split in two");

static const grn_option PERSIST_MIN_COUNT = {
    .name = "persist-min-count",
    .type = GRN_OPTION_INTEGER,
    .fallback = "1",
    .minimum = 1,
    .maximum = GRN_MAX_SAMPLES,
    .help = "fewest samples in a level",
};

static const grn_option PERSIST_EPSILON = {
    .name = "persist-epsilon",
    .type = GRN_OPTION_REAL,
    .fallback = "1e-6",
    .minimum = 1e-15,
    .maximum = 0.25,
    .help = "stands in for a probability of 0; on short series it decides many cuts",
};

typedef struct rule_details {
    grn_cut_rule *rule;
} rule_details;

typedef struct builtin {
    grn_cut_rule *rule;
    grn_cut_request settings;
} builtin;

static grn_status cut_by_rule(void *user_data, const grn_dataset *dataset, size_t gene,
                              size_t level_count, double *cuts, size_t *cut_count,
                              grn_error **error)
{
    const builtin *self = user_data;
    grn_cut_request request = self->settings;
    request.dataset = dataset;
    request.values = grn_gene_values(dataset, gene);
    request.count = dataset->sample_count;
    request.level_count = level_count;
    request.work = grn_duplicate(request.values, request.count, sizeof *request.work);
    if (request.work == nullptr)
        return GRN_NO_MEMORY(error);
    const grn_status status = self->rule(&request, cuts, cut_count, error);
    grn_free(request.work);
    return status;
}

static grn_status create_by_rule(const grn_component *component, const grn_options *options,
                                 void **handle, grn_error **error)
{
    static const grn_discretizer_vtable VTABLE = {
        .struct_size = sizeof VTABLE,
        .flags = GRN_THREAD_SAFE,
        .destroy = grn_free,
        .cut = cut_by_rule,
    };
    const size_t level_count =
        grn_options_size(options, grn_component_find_option(component, LEVELS.name));
    builtin *self = nullptr;
    GRN_CHECK(GRN_ALLOCATE(self, 1, error));
    self->rule = ((const rule_details *)component->details)->rule;
    self->settings.persist_min_count = grn_options_size(options, &PERSIST_MIN_COUNT);
    self->settings.persist_epsilon = grn_options_real(options, &PERSIST_EPSILON);

    grn_discretizer *discretizer = nullptr;
    const grn_status status = grn_discretizer_new(&VTABLE, self, level_count, &discretizer, error);
    if (status != GRN_OK)
        grn_free(self);
    *handle = discretizer;
    return status;
}

/* Called only for a gene with more distinct values than there can be levels. */
static grn_status refuse_to_cut(void *, const grn_dataset *dataset, size_t gene, size_t level_count,
                                double *, size_t *, grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_LIMIT,
                    "gene '%s' has more distinct values than the limit of %zu levels; choose a "
                    "discretizer other than 'none'",
                    dataset->genes->texts[gene], level_count);
}

static grn_status create_none(const grn_component *, const grn_options *, void **handle,
                              grn_error **error)
{
    static const grn_discretizer_vtable VTABLE = {
        .struct_size = sizeof VTABLE,
        .flags = GRN_THREAD_SAFE,
        .cut = refuse_to_cut,
    };
    grn_discretizer *discretizer = nullptr;
    GRN_CHECK(grn_discretizer_new(&VTABLE, nullptr, GRN_MAX_LEVELS, &discretizer, error));
    *handle = discretizer;
    return GRN_OK;
}

#define DISCRETIZER(label, function, text, ...)                                                    \
    &(const grn_component){                                                                        \
        .kind = "discretizer",                                                                     \
        .name = (label),                                                                           \
        .help = (text),                                                                            \
        .options = GRN_OPTIONS(__VA_ARGS__),                                                       \
        .create = create_by_rule,                                                                  \
        .details = &(const rule_details){function},                                                \
    }

static const grn_component NONE = {
    .kind = "discretizer",
    .name = "none",
    .help = "takes each distinct value as a level",
    .options = (const grn_option *const[]){nullptr},
    .create = create_none,
};

grn_family grn_discretizers = {
    DISCRETIZER("persist", grn_cut_by_persistence,
                "levels that last longest in time (Moerchen and Ultsch 2005)", &LEVELS,
                &PERSIST_MIN_COUNT, &PERSIST_EPSILON),
    DISCRETIZER("quantile", grn_cut_by_quantile, "levels of equal frequency", &LEVELS),
    DISCRETIZER("width", grn_cut_by_width, "levels of equal width", &LEVELS),
    DISCRETIZER("kmeans", grn_cut_by_kmeans, "levels with the least variance within them", &LEVELS),
    DISCRETIZER("mean", grn_cut_at_mean, "two levels, split at the mean", &TWO_LEVELS),
    DISCRETIZER("median", grn_cut_at_median, "two levels, split at the median", &TWO_LEVELS),
    DISCRETIZER("trimmed-range", grn_cut_at_trimmed_range,
                "two levels, split midway between the second lowest and second highest value",
                &TWO_LEVELS),
    &NONE,
    nullptr,
};
