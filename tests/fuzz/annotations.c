/* Parts: annotations, an ontology. What is read is then used, which walks the ontology. */
#include "fuzz.h"

static void enrich(const grn_annotations *annotations)
{
    static const char *const GENES[] = {"A", "B", "C", "D", "E", "F"};
    grn_network *network = nullptr;
    grn_report *report = nullptr;
    grn_error *error = nullptr;
    FUZZ_ASSERT(grn_network_new(GENES, sizeof GENES / sizeof *GENES, &network, nullptr) == GRN_OK);
    for (size_t target = 1; target < 5; target++)
        FUZZ_ASSERT(grn_network_add_arc(network, 0, target, 1, 1, 1, 1, nullptr) == GRN_OK);
    fuzz_ok(grn_network_enrich(network, annotations, nullptr, &report, &error), &error);
    grn_report_free(report);
    grn_network_free(network);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_input input = {bytes, size};
    const char *path = fuzz_take_file(&input, size % 4 == 0 ? "terms.gmt" : "terms");
    const char *ontology = fuzz_take_file(&input, "ontology.obo");
    grn_annotations *annotations = nullptr;
    grn_error *error = nullptr;
    if (path != nullptr &&
        fuzz_ok(grn_annotations_read(path, ontology, nullptr, &annotations, &error), &error))
        enrich(annotations);
    grn_annotations_free(annotations);
    return 0;
}
