/* A host's own lag estimator under CCIT: a pair's lag is the one at which the two genes most often
 * rise and fall together, or most often oppose each other. */
#include <grn/grn.h>

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_LAG = 3 };

static int direction(const double *values, size_t sample)
{
    return (values[sample] > values[sample - 1]) - (values[sample] < values[sample - 1]);
}

static int agreement(const grn_dataset *data, size_t regulator, size_t target, size_t lag)
{
    const double *cause = grn_dataset_values(data, regulator);
    const double *effect = grn_dataset_values(data, target);
    const size_t *starts = grn_dataset_series_starts(data);
    int sum = 0;
    for (size_t series = 0; series < grn_dataset_series_count(data); series++)
        for (size_t now = starts[series] + LONGEST_LAG + 1; now < starts[series + 1]; now++)
            sum += direction(cause, now - lag) * direction(effect, now);
    return abs(sum);
}

static grn_status estimate(void *, const grn_dataset *data, size_t regulator, size_t target,
                           int32_t *lag, grn_error **)
{
    int best = 0;
    *lag = GRN_LAG_NONE;
    for (int32_t tried = 1; tried <= LONGEST_LAG; tried++) {
        const int strength = agreement(data, regulator, target, (size_t)tried);
        if (strength > best) {
            best = strength;
            *lag = tried;
        }
    }
    return GRN_OK;
}

int main(int argc, char **argv)
{
    const grn_lag_estimator_vtable vtable = {
        .struct_size = sizeof vtable,
        .flags = GRN_THREAD_SAFE,
        .estimate = estimate,
    };
    grn_lag_estimator *estimator = nullptr;
    grn_options *options = nullptr;
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    grn_error *error = nullptr;

    const int failed = grn_lag_estimator_new(&vtable, nullptr, &estimator, &error) ||
                       grn_options_new(&options, &error) ||
                       grn_options_set_text(options, "method", "ccit", &error) ||
                       grn_options_set_lag_estimator(options, estimator, &error) ||
                       grn_dataset_read(argc > 1 ? argv[1] : "-", nullptr, &data, &error) ||
                       grn_infer(data, options, &network, &error) ||
                       grn_network_write(network, "-", nullptr, &error);
    if (failed)
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_lag_estimator_free(estimator);
    return failed;
}
