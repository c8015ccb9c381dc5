#include "analysis/information.h"

#include "core/memory.h"
#include "data/dataset.h"

#include <grn/discretizer.h>
#include <grn/infer.h>
#include <grn/matrix.h>
#include <grn/measure.h>
#include <grn/options.h>

#include <math.h>

enum { MOST_GENES = 200 };

static grn_status mean_over_pairs(const grn_dataset *levels, const char *measure, double *mean,
                                  grn_error **error)
{
    grn_status status = GRN_OK;
    grn_options *options = nullptr;
    grn_matrix *matrix = nullptr;
    GRN_TRY(grn_options_new(&options, error));
    GRN_TRY(grn_options_set_text(options, "measure", measure, error));
    GRN_TRY(grn_options_set_integer(options, "lag", 1, error));
    GRN_TRY(grn_measure_matrix(levels, nullptr, options, &matrix, error));
    double sum = 0, count = 0;
    for (size_t target = 0; target < levels->gene_count; target++) {
        for (size_t regulator = 0; regulator < levels->gene_count; regulator++) {
            const double value = grn_matrix_value(matrix, regulator, target);
            if (regulator != target && !isnan(value)) {
                sum += value;
                count++;
            }
        }
    }
    *mean = sum / count;
cleanup:
    grn_matrix_free(matrix);
    grn_options_free(options);
    return status;
}

/* A selection keeps levels only as values, which "none" turns back into levels. */
static grn_status sample_levels(const grn_dataset *prepared, grn_dataset **levels,
                                grn_error **error)
{
    size_t genes[MOST_GENES];
    const size_t count = grn_min(prepared->gene_count, MOST_GENES);
    for (size_t i = 0; i < count; i++)
        genes[i] = i * prepared->gene_count / count;
    grn_status status = GRN_OK;
    grn_dataset *sample = nullptr;
    grn_discretizer *discretizer = nullptr;
    GRN_TRY(grn_dataset_select(prepared, genes, count, nullptr, 0, &sample, error));
    GRN_TRY(grn_discretizer_builtin(prepared->levels != nullptr ? "none" : "median", nullptr,
                                    &discretizer, error));
    status = grn_discretizer_apply(discretizer, sample, nullptr, levels, error);
cleanup:
    grn_discretizer_free(discretizer);
    grn_dataset_free(sample);
    return status;
}

grn_status grn_mean_information(const grn_dataset *dataset, const grn_options *options,
                                grn_information *means, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *prepared = nullptr, *levels = nullptr;
    GRN_TRY(grn_infer_dataset(dataset, options, &prepared, error));
    GRN_TRY(sample_levels(prepared, &levels, error));
    GRN_TRY(mean_over_pairs(levels, "conditional-entropy", &means->conditional_entropy, error));
    status = mean_over_pairs(levels, "mi", &means->mutual_information, error);
cleanup:
    grn_dataset_free(levels);
    grn_dataset_free(prepared);
    return status;
}
