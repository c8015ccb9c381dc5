/* The default method: the posterior search, on the score that suits the data. */
#include "method/method.h"

#include "data/alignment.h"

#include <grn/prepare.h>

static bool has_no_lags(const grn_dataset *dataset, const grn_options *options)
{
    return grn_dataset_longest_lag(dataset) == 0 ||
           grn_options_size(options, &grn_max_lag_option) == 0;
}

static grn_status choose_score(grn_method *row, const grn_dataset *dataset,
                               const grn_options *options, grn_notes *notes, grn_error **error)
{
    const bool is_discrete = grn_dataset_is_discrete(dataset);
    if (is_discrete)
        row->discretizer = (grn_method_part){"none", nullptr};
    if (grn_options_is_set(options, grn_score_option.name))
        return GRN_OK;

    const char *reason = "the data is continuous";
    if (is_discrete || grn_options_is_set(options, grn_discretize_option.name)) {
        reason = is_discrete ? "the data is discrete" : "the data is to be discretized";
        row->scorer.name = "bdeu";
    } else if (has_no_lags(dataset, options)) {
        reason = "the data is continuous and no lag is allowed";
        row->scorer.name = "gaussian";
    }
    return grn_notes_format(notes, error, "%s, so the score is %s", reason, row->scorer.name);
}

static const grn_component AUTO = {
    .kind = "method",
    .name = "auto",
    .help =
        "the probability of each arc, by the kinetic score; bdeu for discrete data, and gaussian "
        "without lags",
    .details =
        &(const grn_method){
            .scorer = {"kinetic", nullptr},
            .search = {"posterior", nullptr},
            .adapt = choose_score,
        },
};

grn_family grn_default_methods = {&AUTO, nullptr};
