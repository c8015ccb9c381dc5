/* The methods of Chaitankar et al., and those that they and Morshed et al. compare with. */
#include "core/memory.h"
#include "data/gene_list.h"
#include "filter/filter.h"
#include "info/measures.h"
#include "method/pipeline.h"
#include "search/problem.h"

static grn_status run_mdl(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, grn_step_sweep, nullptr, matrix, error);
}

static grn_status run_pmdl(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, grn_step_sweep, grn_step_cmi, matrix, error);
}

static grn_status run_aracne(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, nullptr, grn_step_dpi, matrix, error);
}

static grn_status run_clr(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, nullptr, grn_step_clr, matrix, error);
}

static grn_status run_mrnet(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, nullptr, grn_step_mrnet, matrix, error);
}

static grn_status run_zhao(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    return grn_pipeline_run(plan, grn_step_significance, grn_step_cmi, matrix, error);
}

/* These methods try every set of parents, so on many genes their default limit shrinks. */
static grn_status fit_max_parents(grn_method *row, const grn_dataset *dataset,
                                  const grn_options *options, grn_notes *notes, grn_error **error)
{
    /* In sets times samples: some tens of seconds. */
    constexpr double MOST_WORK = 1e12;
    constexpr double SAMPLES_OF_OVERHEAD = 32;
    static const char *const PRESETS[] = {"max-parents=1", "max-parents=2"};
    if (grn_options_is_set(options, grn_max_parents_option.name) ||
        grn_options_is_set(options, grn_search_option.name))
        return GRN_OK;
    const size_t regulators = grn_count_listed_genes(dataset, options, &grn_regulators_option);
    double work =
        (double)(grn_count_listed_genes(dataset, options, &grn_targets_option) * regulators) *
        ((double)dataset->sample_count + SAMPLES_OF_OVERHEAD);
    for (size_t size = 1; size <= GRN_LENGTH(PRESETS); size++) {
        work *= (double)regulators / (double)(size + 1);
        if (work > MOST_WORK) {
            row->search.presets = PRESETS[size - 1];
            return grn_notes_format(
                notes, error,
                "%zu regulators have too many sets of %zu to try them all, so max-parents is %zu; "
                "list fewer regulators, or try search hill-climb",
                regulators, size + 1, size);
        }
    }
    return GRN_OK;
}

#define CMI_OPTIONS                                                                                \
    GRN_OPTIONS(&grn_mi_threshold_option, &grn_cmi_threshold_option, &grn_cmi_weights_option,      \
                &grn_third_lag_option)

static const grn_component MDL = {
    .kind = "method",
    .name = "mdl",
    .help = "Zhao, Serpedin and Dougherty's: the threshold on MI at lag 1 with the shortest "
            "description",
    .options = GRN_OPTIONS(&grn_mi_threshold_option),
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .lag_estimator = {"fixed", nullptr},
            .scorer = {"network-mdl", nullptr},
            .filter = run_mdl,
        },
};

static const grn_component PMDL = {
    .kind = "method",
    .name = "pmdl",
    .help = "Chaitankar et al.'s: mdl by the data's length alone, then pruning by CMI",
    .options = CMI_OPTIONS,
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .lag_estimator = {"fixed", nullptr},
            .scorer = {"predictive-mdl", nullptr},
            .filter = run_pmdl,
        },
};

static const grn_component TL_MDL = {
    .kind = "method",
    .name = "tl-mdl",
    .help = "Chaitankar et al.'s: mdl with each pair at its upregulation lag",
    .options = GRN_OPTIONS(&grn_mi_threshold_option),
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .lag_estimator = {"upregulation", nullptr},
            .scorer = {"network-mdl", nullptr},
            .has_no_max_lag = true,
            .filter = run_mdl,
        },
};

static const grn_component TL_PMDL = {
    .kind = "method",
    .name = "tl-pmdl",
    .help = "Chaitankar et al.'s: pmdl with each pair at its upregulation lag",
    .options = CMI_OPTIONS,
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .lag_estimator = {"upregulation", nullptr},
            .scorer = {"predictive-mdl", nullptr},
            .has_no_max_lag = true,
            .filter = run_pmdl,
        },
};

static const grn_component ZOU = {
    .kind = "method",
    .name = "zou",
    .help = "Zou and Conzen's: the best set of up to 3 genes that first change at one earlier time",
    .details =
        &(const grn_method){
            .discretizer = {"mean", nullptr},
            .lag_estimator = {"first-change", "tie-lag=1"},
            .scorer = {"bdeu-one-lag", nullptr},
            .search = {"exact", "max-parents=3"},
            .presets = "min-lag=1",
            .has_no_max_lag = true,
            .adapt = fit_max_parents,
        },
};

static const grn_component REVEAL = {
    .kind = "method",
    .name = "reveal",
    .help = "REVEAL: the smallest set of up to 3 genes at lag 1 that leaves the least entropy",
    .details =
        &(const grn_method){
            .discretizer = {"median", nullptr},
            .scorer = {"conditional-entropy", "arc-cost=1e-6"},
            .search = {"exact", "max-parents=3"},
            .presets = "min-lag=1 max-lag=1",
            .adapt = fit_max_parents,
        },
};

static const grn_component ARACNE = {
    .kind = "method",
    .name = "aracne",
    .help = "MI without the weakest pair of each triangle; undirected",
    .options =
        GRN_OPTIONS(&grn_mi_threshold_option, &grn_dpi_margin_option, &grn_dpi_tolerance_option),
    .details = &(const grn_method){.discretizer = {"quantile", nullptr}, .filter = run_aracne},
};

static const grn_component TD_ARACNE = {
    .kind = "method",
    .name = "td-aracne",
    .help = "aracne at lags 1 to 3, from genes that change first; dpi-tolerance 0.15",
    .options = GRN_OPTIONS(&grn_mi_threshold_option, &grn_null_deviations_option,
                           &grn_dpi_margin_option, &grn_dpi_tolerance_option),
    .details =
        &(const grn_method){
            .discretizer = {"quantile", nullptr},
            .lag_estimator = {"first-change", "down-fold=0.8333333333333334"},
            .presets = "dpi-tolerance=0.15",
            .filter = grn_td_aracne_run,
        },
};

static const grn_component CLR = {
    .kind = "method",
    .name = "clr",
    .help = "how far a pair's MI stands out among those of its two genes; undirected",
    .details = &(const grn_method){.discretizer = {"quantile", nullptr}, .filter = run_clr},
};

static const grn_component MRNET = {
    .kind = "method",
    .name = "mrnet",
    .help = "MI with the target less mean MI with earlier picks; undirected",
    .options = GRN_OPTIONS(&grn_max_picks_option),
    .details = &(const grn_method){.discretizer = {"quantile", nullptr}, .filter = run_mrnet},
};

static const grn_component ZHAO_CMI = {
    .kind = "method",
    .name = "zhao-cmi",
    .help = "significant MI that no third gene explains, weighted by the least CMI; undirected",
    .options = CMI_OPTIONS,
    .details =
        &(const grn_method){
            .discretizer = {"quantile", nullptr},
            .presets = "cmi-weights=1",
            .filter = run_zhao,
        },
};

grn_family grn_information_methods = {
    &MDL,    &PMDL,      &TL_MDL, &TL_PMDL, &ZOU,      &REVEAL,
    &ARACNE, &TD_ARACNE, &CLR,    &MRNET,   &ZHAO_CMI, nullptr,
};
