/* CMocka, the public API, and assertions that know about statuses. */
#ifndef GRN_TESTS_CHECK_H
#define GRN_TESTS_CHECK_H

#include <grn/grn.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* In both, the call passes `&error`. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        grn_error *error = nullptr;                                                                \
        const grn_status status_ = (call);                                                         \
        check_status(status_, error, GRN_OK, "", __FILE__, __LINE__);                              \
    } while (0)

#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        grn_error *error = nullptr;                                                                \
        const grn_status status_ = (call);                                                         \
        check_status(status_, error, status, words, __FILE__, __LINE__);                           \
    } while (0)

/* In double precision, which CMocka's own lacks. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)

void check_status(grn_status actual, grn_error *error, grn_status expected, const char *words,
                  const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);

bool has_note(const grn_notes *notes, const char *words);

#endif
