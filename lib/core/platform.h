/* The seam to the operating system: a port rewrites this file and its source, and no other. */
#ifndef GRN_CORE_PLATFORM_H
#define GRN_CORE_PLATFORM_H

#include <pthread.h>
#include <stdarg.h>
#include <stddef.h>

typedef pthread_t grn_thread;
typedef pthread_mutex_t grn_mutex;

bool grn_thread_start(grn_thread *thread, void *(*body)(void *), void *argument);
/* False if the thread still runs after that long. */
bool grn_thread_join_within(grn_thread thread, double seconds);

void grn_mutex_init(grn_mutex *mutex);
void grn_mutex_destroy(grn_mutex *mutex);
void grn_mutex_lock(grn_mutex *mutex);
void grn_mutex_unlock(grn_mutex *mutex);

/* A hint that all of a large allocation will be written, so that large pages would pay. */
void grn_platform_expect_dense(void *memory, size_t size);

/* Monotonic clocks. The coarse one is cheaper, and good to about a hundredth of a second. */
double grn_platform_seconds();
double grn_platform_coarse_seconds();

/* The C library's functions, in the C locale and without shared state. */
size_t grn_platform_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);
double grn_platform_strtod(const char *text, char **end);
double grn_log_gamma(double x);
void grn_sort(void *items, size_t count, size_t size,
              int (*compare)(const void *a, const void *b, void *context), void *context);

#endif
