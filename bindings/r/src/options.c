/* The catalog, and setting options. */
#include "session.h"

static SEXP describe_option(const grn_option *option)
{
    SEXP row = PROTECT(Rf_allocVector(STRSXP, 4));
    SET_STRING_ELT(row, 0, to_string(grn_option_name(option)));
    SET_STRING_ELT(row, 1, to_string(grn_option_default(option)));
    SET_STRING_ELT(row, 2, to_string(grn_option_choices(option)));
    SET_STRING_ELT(row, 3, to_string(grn_option_help(option)));
    UNPROTECT(1);
    return row;
}

static SEXP describe_component(const grn_component *component)
{
    const char *fields[] = {"kind", "name", "help", "options", "types", ""};
    const size_t count = grn_component_option_count(component);
    SEXP entry = PROTECT(Rf_mkNamed(VECSXP, fields));
    SET_VECTOR_ELT(entry, 0, Rf_mkString(grn_component_kind(component)));
    SET_VECTOR_ELT(entry, 1, Rf_mkString(grn_component_name(component)));
    SET_VECTOR_ELT(entry, 2, Rf_ScalarString(to_string(grn_component_help(component))));
    SEXP options = add_vector(entry, 3, VECSXP, count), types = add_vector(entry, 4, INTSXP, count);
    for (size_t i = 0; i < count; i++) {
        SET_VECTOR_ELT(options, (R_xlen_t)i, describe_option(grn_component_option(component, i)));
        INTEGER(types)[i] = grn_option_value_type(grn_component_option(component, i));
    }
    UNPROTECT(1);
    return entry;
}

SEXP list_catalog()
{
    SEXP catalog = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)grn_catalog_size()));
    for (R_xlen_t i = 0; i < XLENGTH(catalog); i++)
        SET_VECTOR_ELT(catalog, i, describe_component(grn_catalog_component((size_t)i)));
    UNPROTECT(1);
    return catalog;
}

SEXP set_option(SEXP pointer, SEXP name, SEXP value)
{
    session *call = session_of(pointer);
    const char *key = from_string(name);
    const grn_option_type type = grn_option_value_type(grn_catalog_find_option(key));
    if (!Rf_isString(value))
        CHECKED(call, grn_options_set_real, call->options, key, Rf_asReal(value));
    else if (type == GRN_OPTION_NAMES || type == GRN_OPTION_GENES)
        CHECKED(call, grn_options_set_names, call->options, key, from_strings(value),
                (size_t)XLENGTH(value));
    else
        CHECKED(call, grn_options_set_text, call->options, key, from_string(value));
    return R_NilValue;
}

SEXP read_option(SEXP pointer, SEXP name, SEXP source)
{
    session *call = session_of(pointer);
    const char *key = from_string(name);
    if (Rf_isString(source))
        CHECKED(call, grn_options_read, call->options, key, from_path(source, 0));
    else
        CHECKED(call, grn_options_set_table, call->options, key, session_add_table(call, source));
    return R_NilValue;
}
