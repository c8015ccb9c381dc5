/* A host's own discretizer under CCIT: levels of equal width over each gene's range. */
#include <grn/grn.h>

#include <math.h>
#include <stdio.h>

enum { LEVELS = 3 };

static grn_status cut(void *, const grn_dataset *data, size_t gene, size_t level_count,
                      double *cuts, size_t *cut_count, grn_error **)
{
    const double *values = grn_dataset_values(data, gene);
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < grn_dataset_sample_count(data); i++) {
        lowest = values[i] < lowest ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
    }
    *cut_count = level_count - 1;
    for (size_t i = 0; i < *cut_count; i++)
        cuts[i] = lowest + (highest - lowest) * (double)(i + 1) / (double)level_count;
    return GRN_OK;
}

int main(int argc, char **argv)
{
    const grn_discretizer_vtable vtable = {
        .struct_size = sizeof vtable,
        .flags = GRN_THREAD_SAFE,
        .cut = cut,
    };
    grn_discretizer *discretizer = nullptr;
    grn_options *options = nullptr;
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    grn_error *error = nullptr;

    const int failed = grn_discretizer_new(&vtable, nullptr, LEVELS, &discretizer, &error) ||
                       grn_options_new(&options, &error) ||
                       grn_options_set_text(options, "method", "ccit", &error) ||
                       grn_options_set_discretizer(options, discretizer, &error) ||
                       grn_dataset_read(argc > 1 ? argv[1] : "-", nullptr, &data, &error) ||
                       grn_infer(data, options, &network, &error) ||
                       grn_network_write(network, "-", nullptr, &error);
    if (failed)
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_discretizer_free(discretizer);
    return failed;
}
