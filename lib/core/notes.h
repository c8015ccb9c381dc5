#ifndef GRN_CORE_NOTES_H
#define GRN_CORE_NOTES_H

#include "core/error.h"

/* Valid when zeroed. */
struct grn_notes {
    char **texts;
    size_t count, capacity;
};

grn_status grn_notes_format(grn_notes *notes, grn_error **error, const char *format, ...)
    GRN_PRINTF(3);
grn_status grn_notes_append(grn_notes *notes, const grn_notes *more, grn_error **error);
/* Puts `earlier` before the notes that are there. */
grn_status grn_notes_prepend(grn_notes *notes, const grn_notes *earlier, grn_error **error);
void grn_notes_clear(grn_notes *notes);

/* Gathers names for a note, as "A, B, C and 7 more". Valid when zeroed. */
typedef struct grn_mention {
    size_t count, listed, length;
    char text[256];
} grn_mention;

void grn_mention_add(grn_mention *mention, const char *name);

#endif
