/* Stands in for libFuzzer in ordinary builds: runs a target on each file of a folder. */
#include "fuzz.h"

#include <glob.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    static uint8_t bytes[1 << 16];
    char pattern[4096];
    glob_t found;
    FUZZ_ASSERT(argc == 2);
    snprintf(pattern, sizeof pattern, "%s/*", argv[1]);
    FUZZ_ASSERT(glob(pattern, 0, nullptr, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        FUZZ_ASSERT(file != nullptr);
        fprintf(stderr, "%s\n", found.gl_pathv[i]);
        LLVMFuzzerTestOneInput(bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
    }
    globfree(&found);
    return 0;
}
