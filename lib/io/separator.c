/* Telling a file's separator. The true one occurs equally often on most lines, which decimal
 * commas and the punctuation of titles and annotations do not. */
#include "core/memory.h"
#include "io/grid.h"
#include "io/words.h"

#include <string.h>

enum { SAMPLED_LINES = 64, SAMPLED_BYTES = 1 << 20, LEAST_LINES = 4 };

/* The earlier one wins a tie. */
static const char CANDIDATES[] = {'\t', ';', ','};

/* Counts each candidate outside quotes, and returns the start of the next line. */
static const char *count_line(const char *at, size_t counts[][SAMPLED_LINES], size_t line)
{
    const char *end = at + strcspn(at, "\n");
    for (const char *start = at; at < end; at++) {
        const bool opens = *at == '"' && (at == start || strchr("\t;, \"", at[-1]) != nullptr);
        const char *closing = opens ? memchr(at + 1, '"', (size_t)(end - at - 1)) : nullptr;
        if (closing != nullptr)
            at = closing;
        for (size_t i = 0; i < GRN_LENGTH(CANDIDATES); i++)
            counts[i][line] += *at == CANDIDATES[i];
    }
    return end + (*end == '\n');
}

static bool is_on_most(const size_t *counts, size_t first, size_t last)
{
    size_t present = 0;
    for (size_t line = first; line < last; line++)
        present += counts[line] > 0;
    return 2 * present > last - first;
}

/* How many lines agree on a count. R's header, which is one short, agrees too. */
static size_t evenness(const size_t *counts, size_t lines)
{
    /* Titles may outnumber the rows of a small table, so its end alone can qualify it. */
    if (!is_on_most(counts, 0, lines) && !(lines > 2 && is_on_most(counts, lines / 2, lines)))
        return 0;
    size_t best = 0;
    for (size_t line = 0; line < lines; line++) {
        size_t agreeing = counts[0] > 0 && counts[0] + 1 == counts[line];
        for (size_t other = 0; other < lines; other++)
            agreeing += counts[line] > 0 && counts[other] == counts[line];
        best = grn_max(best, agreeing);
    }
    return best;
}

/* As in "A 1,5 2,25": each comma lies between digits, with a blank since the last one. */
static bool has_only_decimal_commas(const char *at, const char *end)
{
    for (bool follows_blank = false; at < end; at++) {
        if (*at == ',' && !(follows_blank && grn_is_digit(at[-1]) && grn_is_digit(at[1])))
            return false;
        follows_blank = *at == ' ' || (follows_blank && *at != ',' && *at != '\n');
    }
    return true;
}

/* Our own files show it in their first words, whatever their names hold. 0 for any other file. */
static char own_separator(const char *text)
{
    static const char *const STARTS[] = {GRN_LITERAL_TABLE, "regulator"};
    for (size_t i = 0; i < GRN_LENGTH(STARTS); i++) {
        const size_t length = strlen(STARTS[i]);
        if (strncmp(text, STARTS[i], length) == 0 &&
            memchr(CANDIDATES, text[length], sizeof CANDIDATES) != nullptr)
            return text[length];
    }
    return 0;
}

char grn_detect_separator(const char *text)
{
    if (own_separator(text) != 0)
        return own_separator(text);
    size_t counts[GRN_LENGTH(CANDIDATES)][SAMPLED_LINES] = {{0}};
    const char *start = text;
    size_t lines = 0, bytes = 0;
    while (*text != '\0' && lines < SAMPLED_LINES &&
           (bytes < SAMPLED_BYTES || lines < LEAST_LINES)) {
        const size_t length = strcspn(text, "\n");
        if (grn_starts_comment(*text) || strspn(text, " \t;,") == length) {
            text += length + (text[length] == '\n');
        } else {
            text = count_line(text, counts, lines++);
            bytes += length;
        }
    }
    char separator = GRN_SEPARATOR_BLANKS;
    size_t best = 0;
    for (size_t i = 0; i < GRN_LENGTH(CANDIDATES); i++) {
        const size_t score = evenness(counts[i], lines);
        if (score > best) {
            best = score;
            separator = CANDIDATES[i];
        }
    }
    return (char)(separator == ',' && has_only_decimal_commas(start, text) ? GRN_SEPARATOR_BLANKS
                                                                           : separator);
}
