/* R's strings and tables as the library's, and back. */
#include "session.h"

#include <R_ext/Memory.h>
#include <R_ext/Utils.h>
#include <stdlib.h>

const char **from_strings(SEXP strings)
{
    const char **texts = (const char **)R_alloc((size_t)XLENGTH(strings) + 1, sizeof *texts);
    for (R_xlen_t i = 0; i < XLENGTH(strings); i++) {
        SEXP string = STRING_ELT(strings, i);
        texts[i] = string == NA_STRING ? nullptr : Rf_translateCharUTF8(string);
    }
    return texts;
}

const char *from_string(SEXP string)
{
    return Rf_isNull(string) ? nullptr : from_strings(string)[0];
}

const char *from_path(SEXP paths, R_xlen_t index)
{
    return Rf_translateChar(STRING_ELT(paths, index));
}

SEXP to_string(const char *text)
{
    return text == nullptr ? NA_STRING : Rf_mkCharCE(text, CE_UTF8);
}

SEXP add_vector(SEXP list, R_xlen_t index, SEXPTYPE type, size_t length)
{
    return SET_VECTOR_ELT(list, index, Rf_allocVector(type, (R_xlen_t)length));
}

static grn_table **add_place(session *call)
{
    grn_table **tables = realloc(call->tables, (call->table_count + 1) * sizeof *tables);
    if (tables == nullptr)
        Rf_error("out of memory");
    call->tables = tables;
    tables[call->table_count] = nullptr;
    return &tables[call->table_count++];
}

const grn_table *session_add_table(session *call, SEXP table)
{
    SEXP blocks = VECTOR_ELT(table, 0), names = VECTOR_ELT(table, 1);
    const char **headings = Rf_isNull(names) ? nullptr : from_strings(names);
    const int rows = XLENGTH(blocks) > 0 ? Rf_nrows(VECTOR_ELT(blocks, 0)) : 0;
    grn_table **made = add_place(call);
    CHECKED(call, grn_table_new, from_string(VECTOR_ELT(table, 2)), (size_t)rows, made);

    for (R_xlen_t i = 0; i < XLENGTH(blocks); i++) {
        SEXP block = VECTOR_ELT(blocks, i);
        const size_t columns = (size_t)Rf_ncols(block);
        if (Rf_isString(block))
            CHECKED(call, grn_table_add_texts, *made, headings != nullptr ? *headings : nullptr,
                    from_strings(block));
        else
            CHECKED(call, grn_table_add_numbers, *made, headings, columns, REAL(block), 1, rows);
        headings = headings != nullptr ? headings + columns : nullptr;
    }
    return *made;
}
