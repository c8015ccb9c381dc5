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
    const size_t size = grn_platform_vsnprintf(nullptr, 0, format, arguments) + 1;
    char *text = grn_allocate(size, 1);
    if (text != nullptr)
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

struct grn_text_block {
    struct grn_text_block *previous;
    char bytes[];
};

grn_status grn_text_pool_copy(grn_text_pool *pool, const char *text, char **copy, grn_error **error)
{
    enum { FIRST_BLOCK = 64, LARGEST_BLOCK = 1 << 20 };
    const size_t size = strlen(text) + 1;
    if (size > pool->size - pool->used) {
        const size_t room = size + grn_min(2 * pool->size + FIRST_BLOCK, LARGEST_BLOCK);
        struct grn_text_block *block = grn_allocate(sizeof *block + room, 1);
        if (block == nullptr)
            return GRN_NO_MEMORY(error);
        block->previous = pool->last;
        *pool = (grn_text_pool){block, .size = room};
    }
    *copy = memcpy(pool->last->bytes + pool->used, text, size);
    pool->used += size;
    return GRN_OK;
}

void grn_text_pool_clear(grn_text_pool *pool)
{
    while (pool->last != nullptr) {
        struct grn_text_block *previous = pool->last->previous;
        grn_free(pool->last);
        pool->last = previous;
    }
    *pool = (grn_text_pool){};
}

char *grn_text_from_count(size_t count, char buffer[GRN_COUNT_TEXT_SIZE])
{
    size_t length = 1;
    for (size_t rest = count; rest >= 10; rest /= 10)
        length++;
    for (buffer[length] = '\0'; length-- > 0; count /= 10)
        buffer[length] = (char)('0' + count % 10);
    return buffer;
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
    char *end = nullptr;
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
