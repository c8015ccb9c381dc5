/* Reading options inside the library. Every reader accepts NULL options, and gives the declared
 * default for an option that is not set. */
#ifndef GRN_CORE_OPTIONS_H
#define GRN_CORE_OPTIONS_H

#include "core/component.h"
#include "core/names.h"

#include <grn/options.h>

typedef struct grn_setting {
    const grn_option *option;
    double number;
    char *text;
    void *object; /* counted: names, a dataset, a network or a part */
} grn_setting;

struct grn_options {
    const grn_component *const *const *catalog;
    grn_setting *settings;
    size_t count, capacity;
    grn_progress_callback progress;
    void *progress_data;
};

/* Declared once here, since every layer reads them. */
extern const grn_option grn_threads_option, grn_seed_option;

/* NaN if the option has neither a value nor a default. */
double grn_options_real(const grn_options *options, const grn_option *option);
/* These give 0 or NULL then. */
size_t grn_options_size(const grn_options *options, const grn_option *option);
bool grn_options_flag(const grn_options *options, const grn_option *option);
const char *grn_options_text(const grn_options *options, const grn_option *option);
const void *grn_options_object(const grn_options *options, const grn_option *option);

/* True if a text option has this value. */
bool grn_options_text_is(const grn_options *options, const grn_option *option, const char *text);

/* Takes over the setting's text and reference, even on failure. */
grn_status grn_options_store(grn_options *options, grn_setting setting, grn_error **error);
/* Appends copies of all of `from` to an empty set. */
grn_status grn_options_copy_into(grn_options *options, const grn_options *from, grn_error **error);

#endif
