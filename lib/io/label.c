#include "io/label.h"

#include "core/memory.h"
#include "io/file.h"
#include "io/number.h"
#include "io/words.h"

#include <string.h>

constexpr int MOST_TOKENS = 48;

/* Stands in for the parts of a label that have been read. */
static const char TAKEN = '\1';

typedef struct token {
    char *start, *end;
    bool is_number;
    double unit; /* that a word names, or 0 */
} token;

typedef struct tokens {
    token at[MOST_TOKENS];
    size_t count;
} tokens;

static size_t length_of(const token *part)
{
    return (size_t)(part->end - part->start);
}

static bool is_word(const token *part, const char *words)
{
    return !part->is_number && grn_span_in(part->start, length_of(part), words);
}

static void take(char *start, const char *end)
{
    memset(start, TAKEN, (size_t)(end - start));
}

/* In "4hA" the capital is a replicate, and no part of the word. */
static void read_unit(token *word, bool follows_number)
{
    word->unit = grn_unit_seconds(word->start, length_of(word));
    const char *last = word->end - 1;
    if (word->unit > 0 || !follows_number || last == word->start || *last > 'F' || last[-1] < 'a')
        return;
    word->unit = grn_unit_seconds(word->start, length_of(word) - 1);
    word->end -= word->unit > 0;
}

static void split(char *text, tokens *parts)
{
    parts->count = 0;
    for (char *at = text; *at != '\0' && parts->count < MOST_TOKENS;) {
        token part = {at, at + 1, .is_number = grn_is_digit(*at)};
        if (part.is_number) {
            part.end = at + grn_count_digits(at);
            /* "0p5h" is how file names spell 0.5 hours. */
            if (*part.end == 'p' && grn_is_digit(part.end[1]) &&
                part.end[1 + grn_count_digits(part.end + 1)] == 'h')
                *part.end = '.';
            if ((*part.end == '.' || *part.end == ',') && grn_is_digit(part.end[1]))
                part.end += 1 + grn_count_digits(part.end + 1);
        }
        while (!part.is_number && grn_is_letter(*at) && grn_is_letter(*part.end))
            part.end++;
        if (grn_is_letter(*at))
            read_unit(&part, at > text && grn_is_digit(at[-1]));
        else if (*at == '\'' && at > text && grn_is_digit(at[-1]) && !grn_is_letter(at[1]))
            part.unit = GRN_MINUTE;
        if (part.is_number || grn_is_letter(*at) || part.unit > 0)
            parts->at[parts->count++] = part;
        at = part.end;
    }
}

/* A hyphen is a minus sign unless it joins the number to a name. */
static double take_number(const char *text, const token *number)
{
    char *start = number->start, digits[GRN_LONGEST_LABEL];
    if (start > text &&
        (start[-1] == '+' ||
         (start[-1] == '-' && (start - 1 == text || strchr("_:=(", start[-2]) != nullptr))))
        start--;
    *(char *)mempcpy(digits, start, (size_t)(number->end - start)) = '\0';
    take(start, number->end);
    double value = 0;
    grn_parse_number(digits, &value);
    return value;
}

static void take_replicate(char *start, char *name, size_t length, grn_label *label)
{
    take(start, name);
    for (; length > 1 && *name == '0'; length--)
        *name++ = TAKEN;
    *(char *)mempcpy(label->replicate, name, grn_min(length, GRN_LONGEST_REPLICATE - 1)) = '\0';
    take(name, name + length);
}

/* "rep2", "replicate 2", "repB" and "R2". The long words may be joined to what comes before. */
static void find_replicate(char *text, grn_label *label)
{
    static const char *const WORDS[] = {"biorep", "replicate", "repl", "rep", "br", "r"};
    for (char *at = text; *at != '\0'; at++) {
        const bool may_start = (*at | ' ') == 'b' || (*at | ' ') == 'r';
        for (size_t i = 0; i < GRN_LENGTH(WORDS) && may_start; i++) {
            const size_t length = strlen(WORDS[i]);
            const bool is_short = length < strlen("rep");
            if ((*at | ' ') != *WORDS[i] || strnlen(at, length) < length ||
                !grn_span_in(at, length, WORDS[i]) ||
                (is_short && at > text && grn_is_letter(at[-1])))
                continue;
            char *name = at + length + (is_short ? 0 : strspn(at + length, "_-. #"));
            const bool is_letter =
                !is_short && *name >= 'A' && *name <= 'Z' && !grn_is_alphanumeric(name[1]);
            if (is_letter || grn_is_digit(*name)) {
                take_replicate(at, name, is_letter ? 1 : grn_count_digits(name), label);
                return;
            }
        }
    }
}

static bool could_be_replicate(const token *part)
{
    return length_of(part) <= (part->is_number ? 2 : 1) || is_word(part, "ii|iii|iv");
}

/* The unit that follows number `i`, or 0. In "mouse 1 day 2" and "WT1_D0" the word belongs to the
 * next number, and in "0_D" and "1M" the letter is no unit. */
static double unit_after(const tokens *parts, size_t i)
{
    if (i + 1 >= parts->count || parts->at[i + 1].is_number)
        return 0;
    const token *word = &parts->at[i + 1];
    const bool is_joined = word->start == parts->at[i].end;
    const bool has_next = i + 2 < parts->count && parts->at[i + 2].is_number;
    if (!is_joined && has_next && (word[1].start == word->end || is_word(word, "day|week|hour")))
        return 0;
    if (parts->count == 2 && is_joined && is_word(word, "w"))
        return GRN_WEEK;
    if (length_of(word) == 1 && strchr(is_joined ? "MS" : "MSD", *word->start) != nullptr)
        return 0;
    return word->unit;
}

/* As in the cell line "T47D" and in "3D" culture, though also in "12H 1D 2D". */
static bool is_capital_d(const token *word)
{
    return length_of(word) == 1 && *word->start == 'D';
}

/* How surely number `i` is a time, from 0 for not at all. Weeks may be the animals' age. */
static int rank_number(const tokens *parts, size_t i)
{
    enum { CAPITAL_D = 1, LETTER, LETTER_T, AGE, WORD, UNIT };
    if (unit_after(parts, i) > 0 && is_capital_d(&parts->at[i + 1]))
        return CAPITAL_D;
    if (unit_after(parts, i) > 0)
        return unit_after(parts, i) >= GRN_WEEK ? AGE : UNIT;
    const token *word = i > 0 ? &parts->at[i - 1] : nullptr;
    if (word == nullptr || word->is_number)
        return 0;
    if (is_word(word, "time|timepoint|tp|zt|ct|day|week|wk|hour|hr|min|month"))
        return WORD;
    if (is_word(word, "t"))
        return LETTER_T;
    return word->end == parts->at[i].start && is_word(word, "d|h") ? LETTER : 0;
}

/* As the 30 of "1h30" is, but not the 2 of "1h2". */
static bool are_minutes(const token *before, const token *number, double unit)
{
    return unit == GRN_HOUR && before->end == number->start && length_of(number) == 2 &&
           number->start[0] < '6' && (number->start[1] == '0' || number->start[1] == '5');
}

/* Takes number `i` with the words around it, and returns the index of the next token. */
static size_t take_stated_time(const char *text, const tokens *parts, size_t i, grn_label *label)
{
    const token *number = &parts->at[i], *word = i > 0 ? number - 1 : nullptr;
    label->evidence = GRN_TIME_STATED;
    label->unit = unit_after(parts, i);
    const size_t next = i + 1 + (label->unit > 0);
    const bool has_more = next < parts->count && parts->at[next].is_number && label->unit > 0;
    const bool has_own_unit = has_more && unit_after(parts, next) > 0;
    const double smaller =
        has_own_unit
            ? unit_after(parts, next)
            : (has_more && are_minutes(number + 1, &parts->at[next], label->unit) ? GRN_MINUTE : 0);
    label->time = take_number(text, number);
    const bool is_minus = word != nullptr && label->unit > 0 && is_word(word, "minus");
    label->time *= is_minus ? -1 : 1;
    if (word != nullptr && (label->unit == 0 || is_minus || is_word(word, "t|x|time|tp"))) {
        if (label->unit == 0)
            label->unit = word->unit;
        take(word->start, word->end);
    }
    take(number->start, parts->at[next - 1].end);
    if (smaller == 0 || smaller >= label->unit)
        return next;
    label->time = label->time * label->unit / smaller + take_number(text, &parts->at[next]);
    label->unit = smaller;
    take(number->start, parts->at[next + has_own_unit].end);
    return next + 1 + has_own_unit;
}

/* True if number `i` only goes on with the time before it, as the 30 of "1h30min" does. */
static bool continues_time(const tokens *parts, size_t i)
{
    if (i < 2 || !parts->at[i - 2].is_number || unit_after(parts, i) == 0)
        return false;
    const double larger = unit_after(parts, i - 2);
    return larger > unit_after(parts, i) &&
           (parts->at[i - 1].end == parts->at[i].start ||
            (larger < GRN_WEEK && !is_capital_d(&parts->at[i - 1])));
}

/* As the second half of "2h_vs_0h" and of "T1/T0" is. */
static bool starts_reference(const token *part)
{
    return part->start[-1] == '/' || is_word(part, "vs|versus|over");
}

static void find_time(char *text, grn_label_ending ending, grn_label *label)
{
    tokens parts;
    split(text, &parts);
    if (parts.count == 0)
        return;
    size_t best = 0;
    int best_rank = 0;
    for (size_t i = 0; i < parts.count && ending != GRN_ENDS_IN_TIME; i++) {
        if (best_rank > 0 && starts_reference(&parts.at[i]))
            break;
        const int rank = parts.at[i].is_number ? rank_number(&parts, i) : 0;
        if (rank > 0 && rank >= best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    if (continues_time(&parts, best))
        best -= 2;

    const token *last = &parts.at[parts.count - 1];
    const bool may_end_in_replicate = *label->replicate == '\0' && could_be_replicate(last);
    if (best_rank > 0) {
        if (take_stated_time(text, &parts, best, label) + 1 == parts.count && may_end_in_replicate)
            take_replicate(last->start, last->start, length_of(last), label);
        return;
    }
    if (ending == GRN_ENDS_IN_REPLICATE && may_end_in_replicate && parts.count > 1) {
        take_replicate(last->start, last->start, length_of(last), label);
        last--;
    }
    if (ending == GRN_ENDS_IN_NAME)
        last = &parts.at[*text == 'X' && length_of(parts.at) == 1 && parts.count > 1];
    if (!last->is_number)
        return;
    label->evidence = last == parts.at ? GRN_TIME_STATED : GRN_TIME_POSSIBLE;
    label->follows_colon = last->start > text && last->start[-1] == ':';
    label->time = take_number(text, last);
    /* R puts an X before a heading that starts with a digit. */
    if (*text == 'X' && last->start == text + 1)
        *text = TAKEN;
}

/* Closes the gaps that the time and the replicate left, with the punctuation around them. */
static void tidy_group(char *group)
{
    static const char PUNCTUATION[] = "\1_-.:=,/ ()[]'#";
    char *to = group;
    for (const char *from = group; *from != '\0';) {
        if (grn_is_alphanumeric(*from)) {
            *to++ = *from++;
            continue;
        }
        const size_t span = strspn(from, PUNCTUATION);
        const bool is_gap = memchr(from, TAKEN, span) != nullptr;
        if (is_gap && to > group && from[span] != '\0')
            *to++ = '_';
        if (!is_gap) {
            memmove(to, from, grn_max(span, 1));
            to += grn_max(span, 1);
        }
        from += grn_max(span, 1);
    }
    *to = '\0';
}

void grn_label_parse(const char *text, grn_label_ending ending, grn_label *label)
{
    grn_label_reset(label, GRN_TIME_ABSENT, 0);
    if (grn_label_parse_date(text, label))
        return;
    if (grn_parse_number(text, &label->time)) {
        label->evidence = GRN_TIME_STATED;
        return;
    }
    /* featureCounts labels each sample with the path of its alignments. */
    const char *extension = strstr(text, ".bam");
    if (extension != nullptr && grn_path_base(text) <= extension)
        text = grn_path_base(text);
    const size_t length = extension != nullptr ? (size_t)(extension - text) : strlen(text);
    if (length >= GRN_LONGEST_LABEL)
        return;
    size_t to = 0;
    for (size_t from = 0; from < length; from++) {
        const bool is_no_break_space = text[from] == '\xc2' && text[from + 1] == '\xa0';
        from += is_no_break_space;
        label->group[to++] =
            (char)(is_no_break_space || (unsigned char)text[from] < ' ' ? ' ' : text[from]);
    }
    label->group[to] = '\0';
    find_replicate(label->group, label);
    find_time(label->group, ending, label);
    tidy_group(label->group);
}

bool grn_label_states_time(const char *text)
{
    grn_label label;
    grn_label_parse(text, GRN_ENDS_AS_IT_SEEMS, &label);
    return label.evidence == GRN_TIME_STATED;
}
