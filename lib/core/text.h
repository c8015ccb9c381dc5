/* Strings and numbers as text, whatever the host's locale. */
#ifndef GRN_CORE_TEXT_H
#define GRN_CORE_TEXT_H

#include "core/error.h"

#include <stdarg.h>

/* Each returns a new string, or NULL if memory ran out. */
char *grn_text_copy(const char *text);
char *grn_text_format(const char *format, ...) GRN_PRINTF(1);
char *grn_text_vformat(const char *format, va_list arguments);

/* Holds many short strings in few allocations. Valid when zeroed. */
typedef struct grn_text_pool {
    struct grn_text_block *last;
    size_t used, size; /* of the last block */
} grn_text_pool;

/* The copy lasts until the pool is cleared. */
grn_status grn_text_pool_copy(grn_text_pool *pool, const char *text, char **copy,
                              grn_error **error);
void grn_text_pool_clear(grn_text_pool *pool);

/* Writes a count in decimal, many times faster than printing does, and returns `buffer`. */
enum { GRN_COUNT_TEXT_SIZE = 21 };
char *grn_text_from_count(size_t count, char buffer[GRN_COUNT_TEXT_SIZE]);

/* snprintf. */
size_t grn_text_print(char *buffer, size_t size, const char *format, ...) GRN_PRINTF(3);

/* True if all of `text` is one number. */
bool grn_text_to_real(const char *text, double *value);

/* strcmp with ASCII letters folded to lower case. */
int grn_text_compare_folded(const char *a, const char *b);

static inline const char *grn_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
