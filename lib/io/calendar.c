/* Dates and times of day in labels. */
#include "io/label.h"
#include "io/words.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400 };

static int two_digits(const char *at)
{
    return (at[0] - '0') * 10 + at[1] - '0';
}

bool grn_label_parse_clock(const char *text, grn_label *label)
{
    enum { MOST_DIGITS = 3, NOON = 12 };
    const size_t digits = grn_count_digits(text);
    if (digits < 1 || digits > MOST_DIGITS)
        return false;
    int hours = 0, seconds = 0;
    for (; grn_is_digit(*text); text++)
        hours = 10 * hours + *text - '0';
    const bool has_minutes = *text == ':';
    for (int unit = MINUTE; unit >= 1 && *text == ':'; unit /= MINUTE, text += 3) {
        if (grn_count_digits(text + 1) != 2 || two_digits(text + 1) >= MINUTE)
            return false;
        seconds += unit * two_digits(text + 1);
    }
    if (hours <= NOON && *text != '\0' && grn_word_in(text, "am|pm"))
        hours = hours % NOON + (grn_word_in(text, "pm") ? NOON : 0);
    else if (!has_minutes || (*text != '\0' && strcmp(text, "Z") != 0))
        return false;
    grn_label_reset(label, GRN_TIME_STATED, (double)(hours * HOUR + seconds) / MINUTE);
    label->unit = MINUTE;
    return true;
}

bool grn_label_parse_date(const char *text, grn_label *label)
{
    enum { MONTH_AT = 5, DAY_AT = 8, LENGTH = 10 };
    if (grn_count_digits(text) != 4 || (text[MONTH_AT - 1] != '-' && text[MONTH_AT - 1] != '/') ||
        grn_count_digits(text + MONTH_AT) != 2 || text[DAY_AT - 1] != text[MONTH_AT - 1] ||
        grn_count_digits(text + DAY_AT) != 2)
        return false;
    if (text[LENGTH] == '\0')
        label->unit = DAY;
    else if (!grn_label_parse_clock(text + LENGTH + 1, label))
        return false;
    /* With years that start in March, leap days come last. */
    const int month = two_digits(text + MONTH_AT);
    const int year = two_digits(text) * 100 + two_digits(text + 2) - (month < 3);
    const int days = year * 365 + year / 4 - year / 100 + year / 400 +
                     ((month + 9) % 12 * 153 + 2) / 5 + two_digits(text + DAY_AT);
    label->time += days * (DAY / label->unit);
    label->evidence = GRN_TIME_STATED;
    label->is_date = true;
    return true;
}
