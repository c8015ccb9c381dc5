#include "core/platform.h"

#include <grn/base.h>

#include <locale.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

constexpr int NANOSECONDS = 1000000000;

bool grn_thread_start(grn_thread *thread, void *(*body)(void *), void *argument)
{
    return pthread_create(thread, nullptr, body, argument) == 0;
}

bool grn_thread_join_within(grn_thread thread, double seconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    const long nanoseconds = deadline.tv_nsec + (long)(seconds * NANOSECONDS);
    deadline.tv_sec += nanoseconds / NANOSECONDS;
    deadline.tv_nsec = nanoseconds % NANOSECONDS;
    return pthread_timedjoin_np(thread, nullptr, &deadline) == 0;
}

void grn_mutex_init(grn_mutex *mutex)
{
    pthread_mutex_init(mutex, nullptr);
}

void grn_mutex_destroy(grn_mutex *mutex)
{
    pthread_mutex_destroy(mutex);
}

void grn_mutex_lock(grn_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void grn_mutex_unlock(grn_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

size_t grn_cpu_count()
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

double grn_platform_seconds()
{
    return read_clock(CLOCK_MONOTONIC);
}

double grn_platform_coarse_seconds()
{
    return read_clock(CLOCK_MONOTONIC_COARSE);
}

/* glibc and musl return one static object for the C locale, so this neither fails nor leaks. */
static locale_t c_locale()
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

size_t grn_platform_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments)
{
    locale_t previous = uselocale(c_locale());
    const int length = vsnprintf(buffer, size, format, arguments);
    uselocale(previous);
    return length > 0 ? (size_t)length : 0;
}

double grn_platform_strtod(const char *text, char **end)
{
    return strtod_l(text, end, c_locale());
}

double grn_log_gamma(double x)
{
    int sign = 0;
    return lgamma_r(x, &sign);
}

void grn_sort(void *items, size_t count, size_t size,
              int (*compare)(const void *a, const void *b, void *context), void *context)
{
    if (count > 1)
        qsort_r(items, count, size, compare, context);
}

void grn_platform_expect_dense(void *memory, size_t size)
{
    enum { LARGE_PAGE = 2 << 20 };
    const size_t skipped = -(uintptr_t)memory % LARGE_PAGE;
    if (size >= skipped + LARGE_PAGE)
        madvise((char *)memory + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE,
                MADV_HUGEPAGE);
}
