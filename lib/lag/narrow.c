/* How a lag table narrows the candidates of a problem. */
#include "data/parent.h"
#include "lag/table.h"

#include <math.h>

static bool succeeded(const grn_lag_table *table, grn_status status)
{
    if (status != GRN_OK)
        ((grn_lag_table *)table)->failure = status;
    return status == GRN_OK;
}

bool grn_lag_table_allows(const grn_lag_table *table, size_t target, grn_parent parent)
{
    const size_t source = grn_source_of(parent);
    int32_t lag = 0;
    return source >= table->dataset->gene_count ||
           (succeeded(table, grn_lag_table_get(table, source, target, &lag, nullptr)) &&
            lag == (int32_t)grn_lag_of(parent));
}

void grn_lag_table_forbid(const grn_lag_table *table, size_t target, const grn_parent *candidates,
                          size_t count, double *scores)
{
    const size_t gene_count = table->dataset->gene_count;
    grn_lag_reader reader = {.table = table};
    const bool has_lags = succeeded(table, grn_lag_reader_read(&reader, target, nullptr));
    for (size_t i = 0; i < count; i++) {
        const size_t source = grn_source_of(candidates[i]);
        const bool is_allowed =
            source >= gene_count ||
            (has_lags && grn_lag_reader_get(&reader, source) == (int32_t)grn_lag_of(candidates[i]));
        /* A branch on the lag would be mispredicted every few candidates. */
        const double choices[] = {-INFINITY, scores[i]};
        scores[i] = choices[is_allowed];
    }
    grn_lag_reader_clear(&reader);
}

grn_status grn_lag_table_check(const grn_lag_table *table, grn_error **error)
{
    return table != nullptr ? grn_callback_status(table->failure, "estimating a lag again", error)
                            : GRN_OK;
}
