/* What every part of libgrn shares: statuses, errors, notes and the version.
 *
 * These rules hold for the whole API:
 * - Arguments run: the object, inputs, options, outputs, error. Options may be NULL for defaults.
 * - A call that can fail returns a grn_status. On failure it sets *error, unless error is NULL,
 *   leaves its output handle NULL, and changes nothing else.
 * - A handle returned through an output argument is yours to free. A pointer returned as a value is
 *   borrowed, and lives as long as the handle it came from.
 * - Handles keep alive what they need, so they may be freed in any order. Freeing NULL is harmless.
 * - Arrays and strings passed in are copied. Text is UTF-8.
 * - Any number of threads may use a handle through const pointers.
 * - An accessor given NULL or an index out of range returns 0, NaN or NULL.
 */
#ifndef GRN_BASE_H
#define GRN_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifndef GRN_API
#define GRN_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define GRN_BEGIN_DECLS extern "C" {
#define GRN_END_DECLS }
#else
#define GRN_BEGIN_DECLS
#define GRN_END_DECLS
#endif

GRN_BEGIN_DECLS

typedef int32_t grn_status;
enum {
    GRN_OK = 0,
    GRN_ERROR_ARGUMENT = 1,  /* the caller broke a rule of the API */
    GRN_ERROR_OPTION = 2,    /* an unknown option, a bad value, or options that cannot combine */
    GRN_ERROR_DATA = 3,      /* the data is malformed, or unfit for what was asked */
    GRN_ERROR_IO = 4,        /* a file could not be read or written */
    GRN_ERROR_MEMORY = 5,    /* memory or threads ran out */
    GRN_ERROR_LIMIT = 6,     /* the job is past a stated limit */
    GRN_ERROR_CANCELLED = 7, /* the progress callback asked to stop */
    GRN_ERROR_CALLBACK = 8   /* a host's callback failed or broke its contract */
};

/* Flags of a vtable. */
enum {
    GRN_THREAD_SAFE = 1,  /* callbacks may run on several threads; else on the calling one only */
    GRN_NEEDS_LEVELS = 2, /* the dataset must be discretized */
    GRN_USES_TIMES = 4,   /* real gaps are modelled, so uneven times need no regular grid */
    GRN_SOLVES_TARGETS_ALONE = 8 /* in a separable problem, no target sways another */
};

typedef struct grn_dataset grn_dataset;
typedef struct grn_discretizer grn_discretizer;
typedef struct grn_error grn_error;
typedef struct grn_lag_estimator grn_lag_estimator;
typedef struct grn_lag_table grn_lag_table;
typedef struct grn_matrix grn_matrix;
typedef struct grn_network grn_network;
typedef struct grn_notes grn_notes;
typedef struct grn_options grn_options;
typedef struct grn_problem grn_problem;
typedef struct grn_score_table grn_score_table;
typedef struct grn_scorer grn_scorer;
typedef struct grn_search grn_search;

/* The version of the library that is loaded, such as "1.2.0". */
GRN_API const char *grn_version(void);

/* The instruction set that kernels use: "avx512", "avx2", "neon" or "scalar". The environment
 * variable GRN_SIMD forces one; if this machine lacks it, the result is NULL. */
GRN_API const char *grn_simd_name(void);

/* How many CPUs this process may use: a good value for the option "threads". */
GRN_API size_t grn_cpu_count(void);

/* Reports a failure from a callback: `return grn_error_set(error, GRN_ERROR_CALLBACK, "why");`.
 * Returns `status`. An error that is already in *error is kept. */
GRN_API grn_status grn_error_set(grn_error **error, grn_status status, const char *message);
GRN_API grn_status grn_error_status(const grn_error *error);
/* Never NULL. */
GRN_API const char *grn_error_message(const grn_error *error);
GRN_API void grn_error_free(grn_error *error);

/* Notes say what the library decided for the user. They belong to a dataset, table or network. */
GRN_API size_t grn_notes_count(const grn_notes *notes);
GRN_API const char *grn_notes_text(const grn_notes *notes, size_t index);
/* A note that is already there is not added again. */
GRN_API grn_status grn_notes_add(grn_notes *notes, const char *text, grn_error **error);

GRN_END_DECLS

#endif
