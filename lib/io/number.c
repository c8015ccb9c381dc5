#include "io/number.h"

#include "core/memory.h"
#include "core/text.h"
#include "io/bytes.h"
#include "io/words.h"

#include <float.h>
#include <math.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

enum { MOST_DIGITS = 19, EXACT_POWERS = 22, MOST_PLACES = 27, LONGEST_NUMBER = 400, GROUP = 3 };

static const double POWERS_OF_TEN[EXACT_POWERS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

static uint64_t power_of_five(int exponent)
{
    enum { HALF = 14 };
    const int low = exponent < HALF ? exponent : HALF, high = exponent - low;
    return ((uint64_t)(int64_t)POWERS_OF_TEN[low] >> low) *
           ((uint64_t)(int64_t)POWERS_OF_TEN[high] >> high);
}

/* digits / 10^places, correctly rounded, for places from 0 to MOST_PLACES. */
static inline double scale_down(uint64_t digits, int places)
{
    if (digits >> DBL_MANT_DIG == 0 && places <= EXACT_POWERS)
        return (double)(int64_t)digits / POWERS_OF_TEN[places];
    if (digits == 0)
        return 0;
    /* A quotient of 62 bits or more, whose last bit records a remainder, rounds as the exact one.
     */
    const uint64_t five = power_of_five(places);
    const int up = __builtin_clzll(digits) + 62, down = __builtin_clzll(five);
    const uint128 numerator = (uint128)digits << up;
    const uint64_t quotient = (uint64_t)(numerator / (five << down));
    const bool is_inexact = (uint128)quotient * (five << down) != numerator;
    return ldexp((double)(int64_t)(quotient | is_inexact), down - up - places);
}

/* The number that the first `count` bytes spell, each of which is from 0 to 9. */
static inline uint64_t join_digits(uint64_t word, unsigned count)
{
    /* Shifts the rest out, then joins neighbours: digits to pairs, pairs to fours, fours to one. */
    word = word << (32 - 4 * count) << (32 - 4 * count);
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
    return word * (1 + (UINT64_C(10000) << 32)) >> 32;
}

static inline size_t take_eight_digits(const char *at, uint64_t *digits)
{
    static const uint64_t SCALES[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const uint64_t word = grn_load_bytes(at) ^ '0' * GRN_EACH_BYTE;
    const unsigned count = grn_first_mark(grn_mark_bytes(word, 10));
    *digits = *digits * SCALES[count] + join_digits(word, count);
    return count;
}

/* Reads a padded cell of a sign and up to eight more bytes, with no branch on their number. */
static inline bool parse_short(const char *cell, char decimal, double *value)
{
    static const double SIGNS[] = {1, -1};
    const char *start = cell + (*cell == '-');
    const uint64_t word = grn_load_bytes(start) ^ '0' * GRN_EACH_BYTE;
    const uint64_t others = grn_mark_bytes(word, 10);
    const unsigned whole = grn_first_mark(others);
    if (start[whole] == '\0' && whole > 0) {
        *value = (double)(int64_t)join_digits(word, whole) * SIGNS[start - cell];
        return true;
    }
    const unsigned has_mark = (start[whole] == decimal) & (whole < 8);
    const unsigned length = grn_first_mark(others & (others - has_mark)), count = length - has_mark;
    if (start[length] != '\0' || count == 0)
        return false;
    const uint64_t before = ((others ^ (others - 1)) >> 8) | -(uint64_t)(others == 0);
    const uint64_t digits = join_digits((word & before) | (word >> 8 & ~before), count);
    *value = (double)(int64_t)digits / POWERS_OF_TEN[count - whole] * SIGNS[start - cell];
    return true;
}

static inline const char *take_digits(const char *at, bool is_padded, uint64_t *digits)
{
    for (size_t count = 8; is_padded && count == 8; at += count)
        count = take_eight_digits(at, digits);
    for (; !is_padded && grn_is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Reads the usual spellings. False leaves the cell to parse_unusual. */
[[gnu::always_inline]] static inline bool parse_usual(const char *cell, char decimal,
                                                      bool is_padded, double *value)
{
    const char *start = cell + (*cell == '-');
    uint64_t digits = 0, exponent = 0;
    const char *at = take_digits(start, is_padded, &digits);
    ptrdiff_t count = at - start, places = 0;
    if (*at == decimal) {
        const char *fraction = at + 1;
        at = take_digits(fraction, is_padded, &digits);
        places = at - fraction;
        count += places;
    }
    if (count == 0)
        return false;
    for (; count > MOST_DIGITS && (*start == '0' || *start == decimal); start++)
        count -= *start == '0';
    if (*at == 'e' || *at == 'E') {
        const char *first = at + 1 + (at[1] == '-' || at[1] == '+');
        const char *last = take_digits(first, false, &exponent);
        if (last == first || last - first > 3)
            return false;
        places += at[1] == '-' ? (ptrdiff_t)exponent : -(ptrdiff_t)exponent;
        at = last;
    }
    if (*at != '\0' || count > MOST_DIGITS || places < 0 || places > MOST_PLACES)
        return false;
    *value = scale_down(digits, (int)places) * (1 - 2 * (*cell == '-'));
    return true;
}

/* The length of a mark of thousands here, if exactly three digits follow it. */
static size_t group_mark_length(const char *at, char decimal)
{
    const char *const marks[] = {decimal == '.' ? "," : ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"};
    for (size_t i = 0; i < GRN_LENGTH(marks); i++) {
        const size_t length = strlen(marks[i]);
        if (strncmp(at, marks[i], length) == 0 && grn_count_digits(at + length) == GROUP)
            return length;
    }
    return 0;
}

/* Respells the number as C does, for strtod. */
static bool parse_unusual(const char *cell, char decimal, double *value)
{
    static const char MINUS_SIGN[] = "\xe2\x88\x92";
    char plain[LONGEST_NUMBER], *to = plain;
    if (strnlen(cell, sizeof plain) == sizeof plain)
        return false;
    if (strncmp(cell, MINUS_SIGN, strlen(MINUS_SIGN)) == 0) {
        *to++ = '-';
        cell += strlen(MINUS_SIGN);
    } else if (*cell == '-' || *cell == '+') {
        *to++ = *cell++;
    }
    const size_t leading = grn_count_digits(cell);
    bool may_group = leading >= 1 && leading <= GROUP && *cell != '0';
    for (; *cell != '\0'; cell++) {
        if (may_group)
            cell += group_mark_length(cell, decimal);
        may_group &= grn_is_digit(*cell);
        if (*cell != decimal && strchr("0123456789eE+-", *cell) == nullptr)
            return false;
        *to++ = (char)(*cell == decimal ? '.' : *cell);
    }
    *to = '\0';
    return grn_text_to_real(plain, value);
}

static bool is_missing(const char *cell)
{
    static const char *const SPELLINGS[] = {
        "",
        "NA",
        "NaN",
        "-nan",
        "N/A",
        "#N/A",
        "null",
        "None",
        "<NA>",
        "n.a.",
        "ND",
        "n.d.",
        "-",
        "--",
        ".",
        "?",
        "\\N",
        "#NV",
        "missing",
        "#N/A N/A",
        "#NA",
        "nil",
        "#N/D",
        "#N/B",
        "---",
        "nan(ind)",
        "-nan(ind)",
        "1.#QNAN",
        "-1.#IND",
        "\xe2\x80\x93",
        "\xe2\x80\x94",
    };
    for (size_t i = 0; i < GRN_LENGTH(SPELLINGS); i++)
        if ((*cell | ' ') == (*SPELLINGS[i] | ' ') &&
            grn_text_compare_folded(cell, SPELLINGS[i]) == 0)
            return true;
    return false;
}

static bool is_infinity(const char *cell)
{
    cell += *cell == '-' || *cell == '+';
    return grn_text_compare_folded(cell, "inf") == 0 ||
           grn_text_compare_folded(cell, "infinity") == 0;
}

/* A quick test for the likes of "15min" and "2:30". */
static bool is_label(const char *cell)
{
    const char next = cell[grn_count_digits(cell)];
    return grn_is_digit(*cell) &&
           (next == ':' || next == '_' || (grn_is_letter(next) && (next | ' ') != 'e'));
}

static grn_cell_kind parse_slowly(const char *cell, char decimal, double *value)
{
    grn_cell_kind kind = GRN_CELL_TEXT;
    *value = NAN;
    if (is_label(cell))
        return kind;
    if (is_missing(cell))
        kind = GRN_CELL_MISSING;
    else if (is_infinity(cell))
        kind = GRN_CELL_INFINITE;
    else if (!grn_is_letter(*cell) && parse_unusual(cell, decimal, value))
        kind = isinf(*value) ? GRN_CELL_INFINITE : GRN_CELL_NUMBER;
    if (kind != GRN_CELL_NUMBER)
        *value = NAN;
    return kind;
}

grn_cell_kind grn_parse_cell(const char *cell, char decimal, double *value)
{
    return parse_usual(cell, decimal, false, value) ? GRN_CELL_NUMBER
                                                    : parse_slowly(cell, decimal, value);
}

[[gnu::noinline]] static grn_cell_kind parse_long(const char *cell, char decimal, double *value)
{
    *value = NAN;
    if (*cell == '\0' || strcmp(cell, "NA") == 0)
        return GRN_CELL_MISSING;
    return parse_usual(cell, decimal, true, value) ? GRN_CELL_NUMBER
                                                   : parse_slowly(cell, decimal, value);
}

size_t grn_parse_padded_cells(const char *const *cells, size_t count, char decimal, double *values)
{
    for (size_t i = 0; i < count; i++)
        if (!parse_short(cells[i], decimal, &values[i]) &&
            parse_long(cells[i], decimal, &values[i]) > GRN_CELL_MISSING)
            return i;
    return count;
}

grn_cell_kind grn_classify_cell(const char *cell, double *value)
{
    const grn_cell_kind kind = grn_parse_cell(cell, '.', value);
    return kind == GRN_CELL_TEXT && !grn_is_letter(*cell) ? grn_parse_cell(cell, ',', value) : kind;
}

bool grn_parse_number(const char *cell, double *value)
{
    *value = NAN;
    return !grn_is_letter(*cell) && (parse_usual(cell, ',', false, value) ||
                                     grn_classify_cell(cell, value) == GRN_CELL_NUMBER);
}

bool grn_needs_decimal_comma(const char *cell)
{
    double value = 0;
    return strchr(cell, ',') != nullptr && grn_parse_cell(cell, '.', &value) == GRN_CELL_TEXT &&
           grn_parse_cell(cell, ',', &value) == GRN_CELL_NUMBER;
}

/* magnitude * 10^places, rounded. */
static uint64_t scale_up(double magnitude, int places)
{
    int exponent = 0;
    const uint64_t bits = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    const int shift = DBL_MANT_DIG - exponent - places;
    const uint128 product = (uint128)bits * power_of_five(places);
    return (uint64_t)(shift > 0 ? ((product >> (shift - 1)) + 1) >> 1 : product << -shift);
}

static size_t print_decimal(bool is_negative, uint64_t digits, int places, char *text)
{
    for (; places >= 4 && digits % 10000 == 0; places -= 4)
        digits /= 10000;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char backwards[GRN_REAL_TEXT_SIZE], *at = backwards + sizeof backwards;
    for (int written = 0; digits > 0 || written <= places; written++, digits /= 10) {
        if (written == places && places > 0)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (is_negative)
        *--at = '-';
    const size_t length = (size_t)(backwards + sizeof backwards - at);
    memcpy(text, at, length);
    text[length] = '\0';
    return length;
}

size_t grn_format_real(double value, char text[GRN_REAL_TEXT_SIZE])
{
    const double magnitude = fabs(value);
    if (magnitude < 1e15 && magnitude == (double)(int64_t)magnitude)
        return print_decimal(value < 0, (uint64_t)magnitude, 0, text);
    if (magnitude >= 1e-5 && magnitude < 1e15) {
        int places = DBL_DIG - 1;
        while (magnitude >= POWERS_OF_TEN[DBL_DIG - places] && places > 0)
            places--;
        for (int zeros = 0; magnitude * POWERS_OF_TEN[zeros] < 1; zeros++)
            places++;
        uint64_t digits = scale_up(magnitude, places);
        while (scale_down(digits, places) != magnitude)
            digits = scale_up(magnitude, ++places);
        return print_decimal(value < 0, digits, places, text);
    }
    if (!isfinite(value))
        return grn_text_print(text, GRN_REAL_TEXT_SIZE, "%s",
                              isnan(value) ? "NA" : (value < 0 ? "-Inf" : "Inf"));
    for (int digits = DBL_DIG;; digits++) {
        const size_t length = grn_text_print(text, GRN_REAL_TEXT_SIZE, "%.*g", digits, value);
        double back = 0;
        if (digits == DBL_DECIMAL_DIG || (grn_text_to_real(text, &back) && back == value))
            return length;
    }
}
