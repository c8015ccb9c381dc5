#include "core/error.h"

#include "core/memory.h"
#include "core/text.h"

struct grn_error {
    grn_status status;
    char *message;
};

/* Reported when there is no memory left to describe an error. Never written to. */
static grn_error out_of_memory = {GRN_ERROR_MEMORY, nullptr};

void grn_error_format(grn_error **error, grn_status status, const char *format, ...)
{
    if (error == nullptr || *error != nullptr)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = grn_text_vformat(format, arguments);
    va_end(arguments);

    grn_error *made = message != nullptr ? grn_allocate(1, sizeof *made) : nullptr;
    if (made == nullptr) {
        grn_free(message);
        *error = &out_of_memory;
        return;
    }
    *made = (grn_error){status, message};
    *error = made;
}

void grn_error_add_context(grn_error **error, const char *context)
{
    if (error == nullptr || *error == nullptr || *error == &out_of_memory)
        return;
    char *message = grn_text_format("%s: %s", context, (*error)->message);
    if (message != nullptr) {
        grn_free((*error)->message);
        (*error)->message = message;
    }
}

grn_status grn_error_set(grn_error **error, grn_status status, const char *message)
{
    return GRN_FAIL(error, status, "%s", message != nullptr ? message : "unknown error");
}

grn_status grn_error_status(const grn_error *error)
{
    return error != nullptr ? error->status : GRN_OK;
}

const char *grn_error_message(const grn_error *error)
{
    if (error == nullptr)
        return "no error";
    return error == &out_of_memory ? "out of memory" : error->message;
}

void grn_error_free(grn_error *error)
{
    if (error == nullptr || error == &out_of_memory)
        return;
    grn_free(error->message);
    grn_free(error);
}
