/* Parts: a list of genes or a network, whose arcs must survive being written; options. */
#include "fuzz.h"

#include "core/memory.h"
#include "network/network.h"

#include <string.h>

static void check_same(const grn_network *a, const grn_network *b)
{
    FUZZ_ASSERT(a->arc_count == b->arc_count);
    for (size_t i = 0; i < a->arc_count; i++) {
        const grn_arc *x = &a->arcs[i], *y = &b->arcs[i];
        FUZZ_ASSERT(strcmp(a->genes->texts[x->regulator], b->genes->texts[y->regulator]) == 0);
        FUZZ_ASSERT(strcmp(a->genes->texts[x->target], b->genes->texts[y->target]) == 0);
        FUZZ_ASSERT(x->lag == y->lag && x->sign == y->sign && x->weight == y->weight &&
                    x->directed == y->directed);
    }
}

static void check_writers(const grn_network *network, size_t choice)
{
    static const char *const NAMES[] = {"copy.tsv", "copy.csv", "copy.sif", "copy.graphml",
                                        "copy.dot"};
    const char *path = fuzz_path(NAMES[choice % GRN_LENGTH(NAMES)]);
    FUZZ_ASSERT(grn_network_write(network, path, nullptr, nullptr) == GRN_OK);
    if (choice % GRN_LENGTH(NAMES) > 1)
        return;
    grn_network *copy = nullptr;
    grn_error *error = nullptr;
    const grn_status status = grn_network_read(path, nullptr, &copy, &error);
    fuzz_assert(status == GRN_OK, grn_error_message(error));
    check_same(network, copy);
    grn_network_free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_input input = {bytes, size};
    const char *path = fuzz_take_file(&input, size % 4 == 0 ? "network.sif" : "network");
    grn_options *options = fuzz_take_options(&input);
    grn_network *network = nullptr;
    grn_error *error = nullptr;
    if (path != nullptr) {
        fuzz_ok(grn_options_read(options, "regulators", path, &error), &error);
        if (fuzz_ok(grn_network_read(path, options, &network, &error), &error))
            check_writers(network, size);
    }
    grn_network_free(network);
    grn_options_free(options);
    return 0;
}
