/* What the fuzz targets share. Each input is a few files' contents with form feeds between them. */
#ifndef GRN_TESTS_FUZZ_H
#define GRN_TESTS_FUZZ_H

#include <grn/grn.h>

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A fresh path in a scratch folder, good for the next few calls. */
const char *fuzz_path(const char *name);

/* Each takes the next part of the input. The first saves it in the scratch folder,
 * and gives NULL if the part is empty. The second applies its "name=value" lines. */
const char *fuzz_take_file(fuzz_input *input, const char *name);
grn_options *fuzz_take_options(fuzz_input *input);

/* Aborts, for the fuzzer to report. */
#define FUZZ_ASSERT(condition) fuzz_assert(condition, #condition)
void fuzz_assert(bool holds, const char *condition);

/* Whether a call succeeded. A failure must come with a message, which this frees. */
bool fuzz_ok(grn_status status, grn_error **error);

#endif
