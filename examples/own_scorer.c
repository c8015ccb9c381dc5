/* A host's own scorer under libgrn's search. A parent earns the evidence of its correlation with
 * the target, on its own, less a fixed cost. */
#include <grn/grn.h>

#include <stdio.h>
#include <stdlib.h>

constexpr double COST_PER_ARC = 30;

/* The model is the dataset that grn_infer prepared, whose genes the indices refer to. */
static grn_status bind(void *, const grn_dataset *dataset, size_t, const grn_options *,
                       grn_notes *notes, void **model, grn_error **error)
{
    *model = (void *)dataset;
    return grn_notes_add(notes, "arcs are scored by correlation", error);
}

/* Each thread gets room for the aligned samples of two genes. */
static grn_status scratch_new(void *model, void **scratch, grn_error **error)
{
    *scratch = calloc(2 * grn_dataset_sample_count(model), sizeof(size_t));
    return *scratch != nullptr ? GRN_OK : grn_error_set(error, GRN_ERROR_MEMORY, "out of memory");
}

static double evidence(const grn_dataset *data, size_t target, grn_parent parent, size_t *now)
{
    const size_t lag = grn_parent_lag(parent);
    size_t *before = now + grn_dataset_sample_count(data);
    const size_t rows = grn_dataset_align(data, target, lag, 0, now);
    grn_dataset_align(data, target, lag, lag, before);

    const double *cause = grn_dataset_values(data, grn_parent_source(parent));
    const double *effect = grn_dataset_values(data, target);
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = 0; i < rows; i++) {
        x += cause[before[i]];
        y += effect[now[i]];
        xx += cause[before[i]] * cause[before[i]];
        yy += effect[now[i]] * effect[now[i]];
        xy += cause[before[i]] * effect[now[i]];
    }
    const double n = (double)rows, covariance = n * xy - x * y;
    const double variances = (n * xx - x * x) * (n * yy - y * y);
    return variances > 0 ? n * covariance * covariance / variances : 0;
}

static grn_status score(void *model, void *scratch, size_t target, const grn_parent *parents,
                        size_t parent_count, double *result, grn_error **)
{
    *result = 0;
    for (size_t i = 0; i < parent_count; i++)
        *result += evidence(model, target, parents[i], scratch) - COST_PER_ARC;
    return GRN_OK;
}

int main(int argc, char **argv)
{
    const grn_scorer_vtable vtable = {
        .struct_size = sizeof vtable,
        .flags = GRN_THREAD_SAFE,
        .score = score,
        .bind = bind,
        .scratch_new = scratch_new,
        .scratch_free = free,
    };
    grn_scorer *scorer = nullptr;
    grn_options *options = nullptr;
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    grn_error *error = nullptr;

    const int failed = grn_scorer_new(&vtable, nullptr, &scorer, &error) ||
                       grn_options_new(&options, &error) ||
                       grn_options_set_scorer(options, scorer, &error) ||
                       grn_options_set_text(options, "search", "hill-climb", &error) ||
                       grn_options_set_integer(options, "min-lag", 1, &error) ||
                       grn_options_set_integer(options, "max-lag", 1, &error) ||
                       grn_dataset_read(argc > 1 ? argv[1] : "-", nullptr, &data, &error) ||
                       grn_infer(data, options, &network, &error) ||
                       grn_network_write(network, "-", nullptr, &error);
    if (failed)
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_scorer_free(scorer);
    return failed;
}
