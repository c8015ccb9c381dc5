/* Options: one set of named values that any call can take. Each call reads those that it declares
 * (see catalog.h) and keeps no pointer to the set. A setter fails at once on an unknown name, the
 * wrong type or a value out of range. */
#ifndef GRN_OPTIONS_H
#define GRN_OPTIONS_H

#include <grn/base.h>

GRN_BEGIN_DECLS

GRN_API grn_status grn_options_new(grn_options **options, grn_error **error);
GRN_API grn_status grn_options_copy(const grn_options *options, grn_options **copy,
                                    grn_error **error);
GRN_API void grn_options_free(grn_options *options);

/* Also sets a flag (0 or 1) or a real. */
GRN_API grn_status grn_options_set_integer(grn_options *options, const char *name, int64_t value,
                                           grn_error **error);
/* Also sets an integer, if the value is whole. */
GRN_API grn_status grn_options_set_real(grn_options *options, const char *name, double value,
                                        grn_error **error);
/* Sets text or names a built-in part. For a number or flag, the text is parsed. */
GRN_API grn_status grn_options_set_text(grn_options *options, const char *name, const char *value,
                                        grn_error **error);
/* Sets a list of genes or of series. */
GRN_API grn_status grn_options_set_names(grn_options *options, const char *name,
                                         const char *const *names, size_t count, grn_error **error);
GRN_API grn_status grn_options_set_dataset(grn_options *options, const char *name,
                                           const grn_dataset *dataset, grn_error **error);
GRN_API grn_status grn_options_set_network(grn_options *options, const char *name,
                                           const grn_network *network, grn_error **error);

/* Replace one part of the method by a handle: a host's own, or a built-in one. */
GRN_API grn_status grn_options_set_discretizer(grn_options *options,
                                               const grn_discretizer *discretizer,
                                               grn_error **error);
GRN_API grn_status grn_options_set_lag_estimator(grn_options *options,
                                                 const grn_lag_estimator *estimator,
                                                 grn_error **error);
GRN_API grn_status grn_options_set_scorer(grn_options *options, const grn_scorer *scorer,
                                          grn_error **error);
GRN_API grn_status grn_options_set_search(grn_options *options, const grn_search *search,
                                          grn_error **error);

/* Returns an option to its default. */
GRN_API void grn_options_unset(grn_options *options, const char *name);
GRN_API int32_t grn_options_is_set(const grn_options *options, const char *name);
/* The value of a number or flag, or `fallback` if it is not set. */
GRN_API double grn_options_number(const grn_options *options, const char *name, double fallback);

/* Called on the calling thread about ten times a second, with the share of `stage` that is done.
 * A non-zero result cancels the call. */
typedef int32_t (*grn_progress_callback)(void *user_data, const char *stage, double done);

/* `user_data` must outlive the options and every problem made with them. NULL removes it. */
GRN_API void grn_options_set_progress(grn_options *options, grn_progress_callback callback,
                                      void *user_data);

GRN_END_DECLS

#endif
