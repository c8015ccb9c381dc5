/* A scorer that is an R function. It is not thread safe, so libgrn calls it on R's thread. */
#include "session.h"

#include <stdlib.h>

typedef struct model {
    session *call;
    const grn_dataset *dataset;
    size_t max_lag;
    size_t samples[];
} model;

typedef struct family {
    model *bound;
    size_t target;
    const grn_parent *parents;
    size_t parent_count;
    double score;
} family;

static grn_status bind(void *call, const grn_dataset *dataset, size_t max_lag, const grn_options *,
                       grn_notes *, void **made, grn_error **error)
{
    model *bound = malloc(sizeof *bound + grn_dataset_sample_count(dataset) * sizeof(size_t));
    if (bound == nullptr)
        return grn_error_set(error, GRN_ERROR_MEMORY, "out of memory");
    *bound = (model){call, dataset, max_lag};
    *made = bound;
    return GRN_OK;
}

static void copy_aligned(const family *asked, size_t gene, size_t lag, double *column)
{
    model *bound = asked->bound;
    const double *values = grn_dataset_values(bound->dataset, gene);
    const size_t rows =
        grn_dataset_align(bound->dataset, asked->target, bound->max_lag, lag, bound->samples);
    for (size_t row = 0; row < rows; row++)
        column[row] = values[bound->samples[row]];
}

static SEXP ask_host(void *data)
{
    family *asked = data;
    const grn_dataset *dataset = asked->bound->dataset;
    const size_t count = asked->parent_count;
    const size_t rows =
        grn_dataset_align(dataset, asked->target, asked->bound->max_lag, 0, nullptr);
    const char *fields[] = {"target", "parents", "lags", "y", "x", ""};
    SEXP list = PROTECT(Rf_mkNamed(VECSXP, fields));
    SET_VECTOR_ELT(list, 0,
                   Rf_ScalarString(to_string(grn_dataset_gene_name(dataset, asked->target))));
    SEXP names = add_vector(list, 1, STRSXP, count), lags = add_vector(list, 2, INTSXP, count);
    copy_aligned(asked, asked->target, 0, REAL(add_vector(list, 3, REALSXP, rows)));
    SEXP x = SET_VECTOR_ELT(list, 4, Rf_allocMatrix(REALSXP, (int)rows, (int)count));
    for (size_t i = 0; i < count; i++) {
        const size_t gene = grn_parent_source(asked->parents[i]);
        const size_t lag = grn_parent_lag(asked->parents[i]);
        SET_STRING_ELT(names, (R_xlen_t)i, to_string(grn_dataset_gene_name(dataset, gene)));
        INTEGER(lags)[i] = (int)lag;
        copy_aligned(asked, gene, lag, REAL(x) + i * rows);
    }
    SEXP result = session_tell(asked->bound->call, "score", list);
    if (!Rf_isNumeric(result) || XLENGTH(result) != 1)
        Rf_errorcall(R_NilValue, "a scorer must return one number");
    asked->score = Rf_asReal(result);
    UNPROTECT(1);
    return R_NilValue;
}

static grn_status score(void *bound, void *, size_t target, const grn_parent *parents,
                        size_t parent_count, double *result, grn_error **error)
{
    family asked = {bound, target, parents, parent_count, 0};
    if (!session_guard(asked.bound->call, ask_host, &asked))
        return grn_error_set(error, GRN_ERROR_CALLBACK, "the scorer failed");
    *result = asked.score;
    return GRN_OK;
}

static double log_probability_factor(void *bound)
{
    return ((const model *)bound)->call->log_probability_factor;
}

SEXP set_scorer(SEXP pointer, SEXP needs_levels, SEXP uses_times, SEXP factor)
{
    session *call = session_of(pointer);
    const grn_scorer_vtable vtable = {
        .struct_size = sizeof vtable,
        .flags = (Rf_asLogical(needs_levels) ? GRN_NEEDS_LEVELS : 0) |
                 (Rf_asLogical(uses_times) ? GRN_USES_TIMES : 0),
        .score = score,
        .bind = bind,
        .unbind = free,
        .log_probability_factor = log_probability_factor,
    };
    call->log_probability_factor = Rf_asReal(factor);
    CHECKED(call, grn_scorer_new, &vtable, call, &call->scorer);
    CHECKED(call, grn_options_set_scorer, call->options, call->scorer);
    return R_NilValue;
}
