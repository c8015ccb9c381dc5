#include "core/text.h"

#include "core/memory.h"
#include "core/platform.h"

#include <string.h>

char *grn_text_copy(const char *text)
{
    return grn_duplicate(text, strlen(text) + 1, 1);
}

char *grn_text_vformat(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t size = grn_platform_vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = grn_allocate(size, 1);
    if (text != NULL)
        grn_platform_vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *grn_text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = grn_text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

size_t grn_text_print(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = grn_platform_vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

bool grn_text_to_real(const char *text, double *value)
{
    char *end = NULL;
    *value = grn_platform_strtod(text, &end);
    return end != text && *end == '\0';
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int grn_text_compare_folded(const char *a, const char *b)
{
    while (*a != '\0' && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return fold(*a) - fold(*b);
}
