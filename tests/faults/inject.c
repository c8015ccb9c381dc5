#include "faults/inject.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

injection injected;

typeof(calloc) __real_calloc, __wrap_calloc;
typeof(realloc) __real_realloc, __wrap_realloc;
typeof(free) __real_free, __wrap_free;
typeof(pthread_create) __real_pthread_create, __wrap_pthread_create;
typeof(clock_gettime) __real_clock_gettime, __wrap_clock_gettime;

void reset_injection()
{
    injected.allocations = injected.failing_allocation = injected.live_blocks = 0;
    injected.thread_starts = injected.first_failing_thread = 0;
    injected.clock_races = false;
}

static bool allocation_fails()
{
    return ++injected.allocations == injected.failing_allocation;
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *block = allocation_fails() ? nullptr : __real_calloc(count, size);
    injected.live_blocks += block != nullptr;
    return block;
}

void *__wrap_realloc(void *old, size_t size)
{
    const bool is_new = old == nullptr;
    void *block = allocation_fails() ? nullptr : __real_realloc(old, size);
    injected.live_blocks += is_new && block != nullptr;
    return block;
}

void __wrap_free(void *block)
{
    injected.live_blocks -= block != nullptr;
    __real_free(block);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*body)(void *), void *argument)
{
    const long number = ++injected.thread_starts;
    if (injected.first_failing_thread > 0 && number >= injected.first_failing_thread)
        return EAGAIN;
    return __real_pthread_create(thread, attributes, body, argument);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    static atomic_long seconds_ahead;
    const int status = __real_clock_gettime(clock, now);
    if (clock != CLOCK_REALTIME)
        now->tv_sec += injected.clock_races ? ++seconds_ahead : seconds_ahead;
    return status;
}
