/* Information measures of a discretized dataset, in bits. Y is the target at time t and X the
 * regulator at t - lag, over the samples that grn_dataset_align gives. When all pairs are measured
 * at lag 0, series in which a gene is clamped count too.
 *
 *   entropy                H(Y)
 *   joint-entropy          H(X, Y)
 *   conditional-entropy    H(Y | X)
 *   mi, tlmi               I(X; Y)
 *   cmi, tlcmi             I(X; Y | Z), with the given genes Z read at t - lag
 *   transfer-entropy       I(X; Y | Y(t - 1))
 *   directed-information   I(X, X(t - lag + 1); Y | Y(t - 1)), for genes of at most 15 levels
 *   lag                    the lag itself
 *
 * With no gene given, cmi is the least over all single third genes. A measure is NaN if the pair
 * has no lag, or the lag leaves no samples. */
#ifndef GRN_MEASURE_H
#define GRN_MEASURE_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* One measure of one pair. `lag` may be GRN_LAG_NONE, as a lag table gives it. */
GRN_API grn_status grn_measure_pair(const grn_dataset *dataset, const char *measure,
                                    size_t regulator, size_t target, int32_t lag,
                                    const size_t *given, size_t given_count, double *value,
                                    grn_error **error);

/* The measure that the option "measure" names, for all pairs. Each is at its lag in `lags`, a table
 * over the same genes. If that is NULL, all are at the option "lag", which defaults to 1 for
 * transfer entropy and directed information and to 0 for the rest, but is required by tlmi, tlcmi
 * and lag. Also reads "given", "third-lag", "regulators", "max-matrix-size" and "threads". */
GRN_API grn_status grn_measure_matrix(const grn_dataset *dataset, const grn_lag_table *lags,
                                      const grn_options *options, grn_matrix **matrix,
                                      grn_error **error);

GRN_END_DECLS

#endif
