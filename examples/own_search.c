/* A host's own search over libgrn's scorer and score table: each target takes its one best parent.
 * Lags start at 1, so no choice can close a cycle. */
#include <grn/grn.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Appends the target's best parent to `chosen`, if any beats having none. */
static grn_status choose_parent(const grn_problem *problem, grn_score_worker *worker, size_t target,
                                grn_parent *chosen, size_t *chosen_count, grn_error **error)
{
    const grn_parent *candidates = grn_problem_candidates(problem);
    const size_t place = *chosen_count;
    double best = 0;
    grn_status status = grn_score_worker_score(worker, target, nullptr, 0, &best, error);
    for (size_t i = 0; i < grn_problem_candidate_count(problem) && status == GRN_OK; i++) {
        const double prior = grn_problem_prior(problem, target, candidates[i]);
        double score = -INFINITY;
        if (prior > -INFINITY)
            status = grn_score_worker_score(worker, target, &candidates[i], 1, &score, error);
        if (score + prior > best) {
            best = score + prior;
            chosen[place] = candidates[i];
            *chosen_count = place + 1;
        }
    }
    return status;
}

static grn_status run(void *, const grn_problem *problem, grn_network **network, grn_error **error)
{
    const grn_score_table *table = grn_problem_table(problem);
    const size_t gene_count = grn_dataset_gene_count(grn_score_table_dataset(table));
    size_t *starts = calloc(gene_count + 1, sizeof *starts);
    grn_parent *parents = calloc(gene_count + 1, sizeof *parents);
    grn_score_worker *worker = nullptr;
    if (starts == nullptr || parents == nullptr) {
        free(starts);
        free(parents);
        return grn_error_set(error, GRN_ERROR_MEMORY, "out of memory");
    }

    grn_status status = grn_score_worker_new(table, &worker, error);
    for (size_t gene = 0; gene < gene_count && status == GRN_OK; gene++) {
        starts[gene + 1] = starts[gene];
        status = grn_problem_poll(problem, (double)gene / (double)gene_count, error);
        if (status == GRN_OK)
            status = choose_parent(problem, worker, gene, parents, &starts[gene + 1], error);
    }
    if (status == GRN_OK)
        status = grn_problem_make_network(problem, starts, parents, network, error);

    grn_score_worker_free(worker);
    free(starts);
    free(parents);
    return status;
}

int main(int argc, char **argv)
{
    const grn_search_vtable vtable = {.struct_size = sizeof vtable, .run = run};
    grn_search *search = nullptr;
    grn_options *options = nullptr;
    grn_dataset *data = nullptr;
    grn_network *network = nullptr;
    grn_error *error = nullptr;

    const int failed = grn_search_new(&vtable, nullptr, &search, &error) ||
                       grn_options_new(&options, &error) ||
                       grn_options_set_text(options, "method", "ccit", &error) ||
                       grn_options_set_search(options, search, &error) ||
                       grn_options_set_integer(options, "min-lag", 1, &error) ||
                       grn_dataset_read(argc > 1 ? argv[1] : "-", nullptr, &data, &error) ||
                       grn_infer(data, options, &network, &error) ||
                       grn_network_write(network, "-", nullptr, &error);
    if (failed)
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(data);
    grn_options_free(options);
    grn_search_free(search);
    return failed;
}
