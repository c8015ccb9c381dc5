/* Making errors, and the two macros that pass them up. */
#ifndef GRN_CORE_ERROR_H
#define GRN_CORE_ERROR_H

#include <grn/base.h>

#define GRN_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Returns a failure to the caller. */
#define GRN_CHECK(call)                                                                            \
    do {                                                                                           \
        const grn_status checked_ = (call);                                                        \
        if (checked_ != GRN_OK)                                                                    \
            return checked_;                                                                       \
    } while (0)

/* Stores a failure in `status` and jumps to the function's one `cleanup` label. */
#define GRN_TRY(call)                                                                              \
    do {                                                                                           \
        status = (call);                                                                           \
        if (status != GRN_OK)                                                                      \
            goto cleanup;                                                                          \
    } while (0)

/* Guards a public call against a null or otherwise impossible argument. */
#define GRN_REQUIRE(condition)                                                                     \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "%s requires %s", __func__, #condition);    \
    } while (0)

/* Starts a public call that returns a handle through `output`. */
#define GRN_OUTPUT(output)                                                                         \
    do {                                                                                           \
        GRN_REQUIRE((output) != nullptr);                                                          \
        *(output) = nullptr;                                                                       \
    } while (0)

/* Sets the error and evaluates to `status`; a macro, so that static analysis sees as much. */
#define GRN_FAIL(error, status, ...) (grn_error_format(error, status, __VA_ARGS__), (status))
#define GRN_NO_MEMORY(error) GRN_FAIL(error, GRN_ERROR_MEMORY, "out of memory")

void grn_error_format(grn_error **error, grn_status status, const char *format, ...) GRN_PRINTF(3);

/* Puts "context: " before the message, such as a file's name. */
void grn_error_add_context(grn_error **error, const char *context);

/* Passes on a callback's status, with a message if the callback failed without one. */
static inline grn_status grn_callback_status(grn_status status, const char *callback,
                                             grn_error **error)
{
    return status == GRN_OK ? GRN_OK : GRN_FAIL(error, status, "%s failed", callback);
}

#endif
