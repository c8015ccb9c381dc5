#include "support/methods.h"

#include "core/random.h"
#include "data/dataset.h"

const char *next_method(size_t *index)
{
    const grn_component *component = nullptr;
    while ((component = grn_catalog_component((*index)++)) != nullptr)
        if (strcmp(grn_component_kind(component), "method") == 0) {
            print_message("method %s\n", grn_component_name(component));
            break;
        }
    return grn_component_name(component);
}

grn_dataset *make_noisy_dataset(size_t gene_count, size_t series_count, size_t length,
                                uint64_t seed)
{
    grn_dataset *data = make_regulated_dataset(gene_count, series_count, length, 3, 2, seed);
    grn_random random = grn_random_stream(seed, 1);
    for (size_t i = 0; i < gene_count * series_count * length; i++)
        data->values[i] += 1 + 0.6 * grn_random_uniform(&random);
    return data;
}

grn_options *make_method_options(const char *method, const char *settings)
{
    grn_options *options = make_options(settings);
    assert_ok(grn_options_set_text(options, "method", method, &error));
    return options;
}

grn_network *infer_with(const grn_dataset *data, const char *method, const char *settings)
{
    grn_options *options = make_method_options(method, settings);
    grn_network *network = nullptr;
    assert_ok(grn_infer(data, options, &network, &error));
    grn_options_free(options);
    return network;
}
