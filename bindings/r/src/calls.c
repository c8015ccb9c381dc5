/* The library's calls. A source is a path, or a table as session_add_table takes it. */
#include "session.h"

#include <R_ext/Memory.h>
#include <math.h>

static void read_dataset(session *call, SEXP sources)
{
    const size_t count = (size_t)XLENGTH(sources);
    if (Rf_isString(sources)) {
        const char **paths = (const char **)R_alloc(count, sizeof *paths);
        for (size_t i = 0; i < count; i++)
            paths[i] = from_path(sources, (R_xlen_t)i);
        CHECKED(call, grn_dataset_read_files, paths, count, call->options, &call->dataset);
    } else {
        const grn_table **tables = (const grn_table **)R_alloc(count, sizeof *tables);
        for (size_t i = 0; i < count; i++)
            tables[i] = session_add_table(call, VECTOR_ELT(sources, (R_xlen_t)i));
        CHECKED(call, grn_dataset_from_tables, tables, count, call->options, &call->dataset);
    }
    session_show(call, grn_dataset_notes(call->dataset));
}

static void read_network(session *call, SEXP source, grn_network **network)
{
    if (Rf_isString(source))
        CHECKED(call, grn_network_read, from_path(source, 0), call->options, network);
    else
        CHECKED(call, grn_network_from_table, session_add_table(call, source), call->options,
                network);
    session_show(call, grn_network_notes(*network));
}

static SEXP arc_columns(const grn_network *network, SEXP genes)
{
    const char *fields[] = {"regulator", "target", "lag",      "sign",
                            "weight",    "delay",  "directed", ""};
    const size_t count = grn_network_arc_count(network);
    SEXP columns = PROTECT(Rf_mkNamed(VECSXP, fields));
    size_t *ends = (size_t *)R_alloc(2 * count + 1, sizeof *ends);
    int *lags = INTEGER(add_vector(columns, 2, INTSXP, count));
    double *delays = REAL(add_vector(columns, 5, REALSXP, count));
    grn_network_copy_arcs(network, ends, ends + count, lags,
                          INTEGER(add_vector(columns, 3, INTSXP, count)),
                          REAL(add_vector(columns, 4, REALSXP, count)), delays,
                          INTEGER(add_vector(columns, 6, INTSXP, count)));
    SEXP regulators = add_vector(columns, 0, STRSXP, count);
    SEXP targets = add_vector(columns, 1, STRSXP, count);
    for (size_t i = 0; i < count; i++) {
        SET_STRING_ELT(regulators, (R_xlen_t)i, STRING_ELT(genes, (R_xlen_t)ends[i]));
        SET_STRING_ELT(targets, (R_xlen_t)i, STRING_ELT(genes, (R_xlen_t)ends[count + i]));
        lags[i] = lags[i] == GRN_LAG_NONE ? NA_INTEGER : lags[i];
        delays[i] = isnan(delays[i]) ? NA_REAL : delays[i];
    }
    UNPROTECT(1);
    return columns;
}

static SEXP network_fields(const session *call)
{
    const char *fields[] = {"arcs", "genes", "notes", "score", "arcs_by_chance", ""};
    const grn_network *network = call->network;
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, fields));
    SEXP genes = add_vector(result, 1, STRSXP, grn_network_gene_count(network));
    for (R_xlen_t i = 0; i < XLENGTH(genes); i++)
        SET_STRING_ELT(genes, i, to_string(grn_network_gene_name(network, (size_t)i)));
    SET_VECTOR_ELT(result, 0, arc_columns(network, genes));
    SET_VECTOR_ELT(result, 2, session_show(call, grn_network_notes(network)));
    SET_VECTOR_ELT(result, 3, Rf_ScalarReal(grn_network_score(network)));
    SET_VECTOR_ELT(result, 4, Rf_ScalarReal(grn_network_arcs_by_chance(network)));
    UNPROTECT(1);
    return result;
}

SEXP infer(SEXP pointer, SEXP sources)
{
    session *call = session_of(pointer);
    read_dataset(call, sources);
    CHECKED(call, grn_infer, call->dataset, call->options, &call->network);
    return network_fields(call);
}

static void add_copy(SEXP list, size_t index, const double *values, size_t count)
{
    double *copy = REAL(add_vector(list, (R_xlen_t)index, REALSXP, count));
    for (size_t i = 0; i < count; i++)
        copy[i] = values[i];
}

/* The series, the times, and then the genes. */
static SEXP sample_columns(const grn_dataset *dataset)
{
    const size_t genes = grn_dataset_gene_count(dataset), count = grn_dataset_sample_count(dataset);
    const size_t *starts = grn_dataset_series_starts(dataset);
    SEXP columns = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)genes + 2));
    SEXP names = add_vector(columns, 0, STRSXP, count);
    for (size_t series = 0; series < grn_dataset_series_count(dataset); series++)
        for (size_t i = starts[series]; i < starts[series + 1]; i++)
            SET_STRING_ELT(names, (R_xlen_t)i, to_string(grn_dataset_series_name(dataset, series)));
    add_copy(columns, 1, grn_dataset_times(dataset), count);
    for (size_t gene = 0; gene < genes; gene++)
        add_copy(columns, gene + 2, grn_dataset_values(dataset, gene), count);
    UNPROTECT(1);
    return columns;
}

SEXP simulate(SEXP pointer)
{
    session *call = session_of(pointer);
    CHECKED(call, grn_simulate, call->options, &call->dataset, &call->network, nullptr);
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"data", "truth", ""}));
    SET_VECTOR_ELT(result, 0, sample_columns(call->dataset));
    SET_VECTOR_ELT(result, 1, network_fields(call));
    UNPROTECT(1);
    return result;
}

SEXP evaluate(SEXP pointer, SEXP network, SEXP gold)
{
    session *call = session_of(pointer);
    read_network(call, network, &call->network);
    read_network(call, gold, &call->gold);
    CHECKED(call, grn_network_evaluate, call->network, call->gold, call->options, &call->report);
    session_show(call, grn_report_notes(call->report));

    const R_xlen_t count = (R_xlen_t)grn_report_column_count(call->report);
    SEXP figures = PROTECT(Rf_allocVector(REALSXP, count));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t i = 0; i < count; i++) {
        const char *name = grn_report_column_name(call->report, (size_t)i);
        SET_STRING_ELT(names, i, to_string(name));
        REAL(figures)[i] = *grn_report_numbers(call->report, name);
    }
    Rf_setAttrib(figures, R_NamesSymbol, names);
    UNPROTECT(2);
    return figures;
}

SEXP write_network(SEXP pointer, SEXP network, SEXP path)
{
    session *call = session_of(pointer);
    read_network(call, network, &call->network);
    CHECKED(call, grn_network_write, call->network, from_path(path, 0), call->options);
    return R_NilValue;
}
