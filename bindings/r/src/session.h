/* A session is one call from R. It owns every handle that the call makes, so an R error may leave
 * this package's own frames at any point without a leak. None may leave libgrn's: callbacks reach R
 * only through session_guard. */
#ifndef GRN_R_SESSION_H
#define GRN_R_SESSION_H

#define R_NO_REMAP
#include <Rinternals.h>
#include <grn/grn.h>

typedef struct session {
    SEXP host; /* an environment with the functions note, progress and fail, and any scorer */
    SEXP jump; /* where R was going when session_guard stopped it */
    bool has_jumped;
    double log_probability_factor;

    grn_error *error;
    grn_options *options;
    grn_scorer *scorer;
    grn_table **tables;
    size_t table_count;
    grn_dataset *dataset;
    grn_network *network, *gold;
    grn_report *report;
} session;

session *session_of(SEXP pointer);

/* Runs R code below libgrn's frames. False if it raised, was interrupted or jumped in another way;
 * session_check resumes that jump once libgrn has returned. */
bool session_guard(session *call, SEXP (*body)(void *), void *data);
/* Raises an R error unless the status is GRN_OK. */
void session_check(session *call, grn_status status);
#define CHECKED(call, function, ...) session_check(call, function(__VA_ARGS__, &(call)->error))

/* Calls a function of the host with one argument. */
SEXP session_tell(const session *call, const char *function, SEXP argument);
/* Shows the notes, and returns them. */
SEXP session_show(const session *call, const grn_notes *notes);

/* A table made from list(blocks, headings, name); see as_table in R/tables.R. */
const grn_table *session_add_table(session *call, SEXP table);

/* NULL for NA. The array lasts until control returns to R. */
const char **from_strings(SEXP strings);
const char *from_string(SEXP string);
const char *from_path(SEXP paths, R_xlen_t index);
/* NA for NULL. */
SEXP to_string(const char *text);
/* Puts a new vector in a list, which protects it. */
SEXP add_vector(SEXP list, R_xlen_t index, SEXPTYPE type, size_t length);

SEXP open_session(SEXP host);
SEXP close_session(SEXP pointer);
SEXP list_catalog();
SEXP set_option(SEXP pointer, SEXP name, SEXP value);
SEXP read_option(SEXP pointer, SEXP name, SEXP source);
SEXP set_scorer(SEXP pointer, SEXP needs_levels, SEXP uses_times, SEXP factor);
SEXP infer(SEXP pointer, SEXP sources);
SEXP simulate(SEXP pointer);
SEXP evaluate(SEXP pointer, SEXP network, SEXP gold);
SEXP write_network(SEXP pointer, SEXP network, SEXP path);

#endif
