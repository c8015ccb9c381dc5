#include "core/notes.h"

#include "core/memory.h"
#include "core/text.h"

#include <string.h>

enum { MOST_MENTIONED = 5, ROOM_FOR_THE_REST = 32 };

size_t grn_notes_count(const grn_notes *notes)
{
    return notes != nullptr ? notes->count : 0;
}

const char *grn_notes_text(const grn_notes *notes, size_t index)
{
    return index < grn_notes_count(notes) ? notes->texts[index] : nullptr;
}

grn_status grn_notes_add(grn_notes *notes, const char *text, grn_error **error)
{
    GRN_REQUIRE(notes != nullptr && text != nullptr);
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->texts[i], text) == 0)
            return GRN_OK;
    GRN_CHECK(GRN_RESERVE(notes->texts, notes->capacity, notes->count + 1, error));
    char *copy = grn_text_copy(text);
    if (copy == nullptr)
        return GRN_NO_MEMORY(error);
    notes->texts[notes->count++] = copy;
    return GRN_OK;
}

grn_status grn_notes_format(grn_notes *notes, grn_error **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = grn_text_vformat(format, arguments);
    va_end(arguments);
    const grn_status status =
        text != nullptr ? grn_notes_add(notes, text, error) : GRN_NO_MEMORY(error);
    grn_free(text);
    return status;
}

grn_status grn_notes_append(grn_notes *notes, const grn_notes *more, grn_error **error)
{
    for (size_t i = 0; i < more->count; i++)
        GRN_CHECK(grn_notes_add(notes, more->texts[i], error));
    return GRN_OK;
}

grn_status grn_notes_prepend(grn_notes *notes, const grn_notes *earlier, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_notes both = {};
    GRN_TRY(grn_notes_append(&both, earlier, error));
    GRN_TRY(grn_notes_append(&both, notes, error));
    const grn_notes replaced = *notes;
    *notes = both;
    both = replaced;
cleanup:
    grn_notes_clear(&both);
    return status;
}

void grn_notes_clear(grn_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        grn_free(notes->texts[i]);
    grn_free(notes->texts);
    *notes = (grn_notes){};
}

void grn_mention_add(grn_mention *mention, const char *name)
{
    char *end = mention->text + mention->length;
    const size_t room = sizeof mention->text - mention->length;
    const bool fits = mention->listed == mention->count && mention->listed < MOST_MENTIONED &&
                      strlen(name) + ROOM_FOR_THE_REST < room;
    mention->count++;
    if (fits)
        mention->length += grn_text_print(end, room, "%s%s", mention->listed++ ? ", " : "", name);
    else if (mention->listed > 0)
        grn_text_print(end, room, " and %zu more", mention->count - mention->listed);
    else
        grn_text_print(end, room, "%zu not shown", mention->count);
}
