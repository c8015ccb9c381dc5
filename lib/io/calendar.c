/* Dates and times of day in labels. */
#include "io/label.h"
#include "io/words.h"

#include <string.h>

static int two_digits(const char *at)
{
    return (at[0] - '0') * 10 + at[1] - '0';
}

/* Moves past a number of up to three digits. */
static bool take_count(const char **text, int *count)
{
    enum { MOST_DIGITS = 3 };
    const size_t digits = grn_count_digits(*text);
    if (digits < 1 || digits > MOST_DIGITS)
        return false;
    for (*count = 0; grn_is_digit(**text); ++*text)
        *count = 10 * *count + **text - '0';
    return true;
}

bool grn_label_parse_clock(const char *text, grn_label *label)
{
    enum { NOON = 12 };
    static const char DAYS[] = " days ";
    int hours = 0, seconds = 0;
    if (!take_count(&text, &hours))
        return false;
    if (strncmp(text, DAYS, strlen(DAYS)) == 0) {
        seconds = hours * GRN_DAY;
        text += strlen(DAYS);
        if (!take_count(&text, &hours))
            return false;
    }
    const bool has_minutes = *text == ':';
    for (int unit = GRN_MINUTE; unit >= 1 && *text == ':'; unit /= GRN_MINUTE, text += 3) {
        if (grn_count_digits(text + 1) != 2 || two_digits(text + 1) >= GRN_MINUTE)
            return false;
        seconds += unit * two_digits(text + 1);
    }
    if (hours <= NOON && *text != '\0' && grn_word_in(text, "am|pm"))
        hours = hours % NOON + (grn_word_in(text, "pm") ? NOON : 0);
    else if (!has_minutes || (*text != '\0' && strcmp(text, "Z") != 0))
        return false;
    grn_label_reset(label, GRN_TIME_STATED, (double)(hours * GRN_HOUR + seconds) / GRN_MINUTE);
    label->unit = GRN_MINUTE;
    return true;
}

/* True if the text starts like the form, whose letters stand for digits. */
static bool has_form(const char *text, const char *form)
{
    for (; *form != '\0'; text++, form++)
        if (grn_is_letter(*form) ? !grn_is_digit(*text) : *text != *form)
            return false;
    return !grn_is_digit(*text);
}

bool grn_label_parse_date(const char *text, grn_label *label)
{
    enum { LENGTH = 10 };
    /* With slashes and the year last, the day and the month come in either order. */
    static const char *const FORMS[] = {"yyyy-mm-dd", "yyyy/mm/dd", "dd.mm.yyyy", nullptr};
    const char *const *form = FORMS;
    while (*form != nullptr && !has_form(text, *form))
        form++;
    if (*form == nullptr)
        return false;
    if (text[LENGTH] == '\0')
        label->unit = GRN_DAY;
    else if (!grn_label_parse_clock(text + LENGTH + 1, label))
        return false;
    /* With years that start in March, leap days come last. */
    const int month = two_digits(text + strcspn(*form, "m"));
    const char *century = text + strcspn(*form, "y");
    const int year = two_digits(century) * 100 + two_digits(century + 2) - (month < 3);
    const int days = year * 365 + year / 4 - year / 100 + year / 400 +
                     ((month + 9) % 12 * 153 + 2) / 5 + two_digits(text + strcspn(*form, "d"));
    label->time += days * (GRN_DAY / label->unit);
    label->evidence = GRN_TIME_STATED;
    label->is_date = true;
    return true;
}
