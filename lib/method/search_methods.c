/* The methods that search for the network with the best counting score. */
#include "method/method.h"

static const grn_component CCIT = {
    .kind = "method",
    .name = "ccit",
    .help = "Morshed, Chetty and Vinh's: persist levels, ccit score, hill climbing, lags 0 to 3",
    .details =
        &(const grn_method){
            .discretizer = {"persist", "levels=3"},
            .scorer = {"ccit", nullptr},
            .search = {"hill-climb", nullptr},
        },
};

static const grn_component CCIT_EVOLVE = {
    .kind = "method",
    .name = "ccit-evolve",
    .help = "ccit with an evolutionary search, which is slower and scores at least as high",
    .details =
        &(const grn_method){
            .discretizer = {"persist", "levels=3"},
            .scorer = {"ccit", nullptr},
            .search = {"evolve", nullptr},
        },
};

static const grn_component MIT_EXACT = {
    .kind = "method",
    .name = "mit-exact",
    .help = "after GlobalMIT+: quantile levels, mit score, exact search, lags 1 to 3",
    .details =
        &(const grn_method){
            .discretizer = {"quantile", "levels=3"},
            .scorer = {"mit", nullptr},
            .search = {"exact", nullptr},
            .presets = "min-lag=1",
        },
};

static const grn_component BDE_EXACT = {
    .kind = "method",
    .name = "bde-exact",
    .help = "after BNFinder's BDe: quantile levels, k2 score less 1 per arc, exact search, lag 1",
    .details =
        &(const grn_method){
            .discretizer = {"quantile", "levels=3"},
            .scorer = {"k2", "arc-cost=1"},
            .search = {"exact", nullptr},
            .presets = "min-lag=1 max-lag=1",
        },
};

static const grn_component MDL_EXACT = {
    .kind = "method",
    .name = "mdl-exact",
    .help = "after BNFinder's MDL: quantile levels, bic less each arc's name, exact search, lag 1",
    .details =
        &(const grn_method){
            .discretizer = {"quantile", "levels=3"},
            .scorer = {"bic", "name-cost=1"},
            .search = {"exact", nullptr},
            .presets = "min-lag=1 max-lag=1",
        },
};

static const grn_component BDE_ANNEAL = {
    .kind = "method",
    .name = "bde-anneal",
    .help = "after Banjo: quantile levels, bdeu score, simulated annealing, lag 1",
    .details =
        &(const grn_method){
            .discretizer = {"quantile", "levels=3"},
            .scorer = {"bdeu", nullptr},
            .search = {"anneal", nullptr},
            .presets = "min-lag=1 max-lag=1",
        },
};

grn_family grn_search_methods = {&CCIT,      &CCIT_EVOLVE, &MIT_EXACT, &BDE_EXACT,
                                 &MDL_EXACT, &BDE_ANNEAL,  nullptr};
