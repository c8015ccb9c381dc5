#include "core/options.h"
#include "method/method.h"

const grn_component grn_infer_call = {
    .kind = "call",
    .name = "infer",
    .help = "choosing a method and its parts",
    .options = GRN_OPTIONS(&grn_threads_option, &grn_seed_option),
};
