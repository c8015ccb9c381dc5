/* The methods that search for the network with the best counting score. */
#include "method/method.h"

static const grn_component CCIT = {
    .kind = "method",
    .name = "ccit",
    .help = "Morshed, Chetty and Vinh's: persist levels, ccit score, hill climbing, lags 0 to 3",
    .details =
        &(const grn_method){
            .discretizer = {"persist", "levels=3"},
            .scorer = {"ccit", NULL},
            .search = {"hill-climb", NULL},
        },
};

grn_family grn_search_methods = {&CCIT, NULL};
