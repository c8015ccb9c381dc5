#include "cli.h"

#include <stdlib.h>

enum { NETWORK, JAAKKOLA };

/* In the file's order of genes, without those that preparation left out. */
static grn_status write_scores(const cli_call *call, const grn_dataset *dataset,
                               const grn_dataset *scored, const double *scores, grn_error **error)
{
    grn_output *output = nullptr;
    grn_status status = grn_output_open(call->output, &output, error);
    if (status != GRN_OK)
        return status;
    for (size_t gene = 0; gene < grn_dataset_gene_count(dataset); gene++) {
        const char *name = grn_dataset_gene_name(dataset, gene);
        const int64_t found = grn_dataset_find_gene(scored, name);
        if (found >= 0) {
            grn_output_write_text(output, name, '\t', nullptr);
            grn_output_write_real(output, scores[found], '\n', nullptr);
        }
    }
    double total = 0;
    for (size_t gene = 0; gene < grn_dataset_gene_count(scored); gene++)
        total += scores[gene];
    grn_output_write_text(output, "total", '\t', nullptr);
    grn_output_write_real(output, total, '\n', nullptr);
    status = grn_output_commit(output, error);
    grn_output_free(output);
    return status;
}

static grn_status export_scores(const cli_call *call, const grn_dataset *dataset, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_problem *problem = nullptr;
    grn_search *search = nullptr;
    CLI_TRY(grn_infer_problem(dataset, call->options, &problem, &search, error));
    cli_print_notes(call, grn_score_table_notes(grn_problem_table(problem)));
    status = grn_problem_write_jaakkola(problem, call->output, call->options, error);
cleanup:
    grn_search_free(search);
    grn_problem_free(problem);
    return status;
}

static grn_status run(const cli_call *call, grn_error **error)
{
    if ((call->own[NETWORK] == nullptr) == (call->own[JAAKKOLA] == nullptr))
        return cli_fail(error, GRN_ERROR_OPTION,
                        "name the network to score with --network FILE, or else give --jaakkola");
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_network *network = nullptr;
    grn_score_table *table = nullptr;
    double *scores = nullptr;
    if (!grn_options_is_set(call->options, "method"))
        CLI_TRY(grn_options_set_text(call->options, "method", "ccit", error));
    CLI_TRY(cli_read_dataset(call, &dataset, error));
    if (call->own[JAAKKOLA] != nullptr) {
        status = export_scores(call, dataset, error);
        goto cleanup;
    }
    CLI_TRY(grn_network_read(call->own[NETWORK], call->options, &network, error));
    cli_print_notes(call, grn_network_notes(network));
    CLI_TRY(grn_infer_score_table(dataset, call->options, &table, error));
    cli_print_notes(call, grn_score_table_notes(table));

    const grn_dataset *scored = grn_score_table_dataset(table);
    scores = calloc(grn_dataset_gene_count(scored), sizeof *scores);
    CLI_TRY(scores != nullptr ? grn_score_table_score_network(table, network, scores, error)
                              : cli_fail(error, GRN_ERROR_MEMORY, "out of memory"));
    status = write_scores(call, dataset, scored, scores, error);
cleanup:
    free(scores);
    grn_score_table_free(table);
    grn_network_free(network);
    grn_dataset_free(dataset);
    return status;
}

const cli_command cli_score = {
    .name = "score",
    .operands = "DATA... --network FILE",
    .summary = "Score a given network, gene by gene",
    .description = "The data is prepared as for infer, so that networks are compared on the same "
                   "samples.\nThe method is ccit unless --method names another.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .own = {[NETWORK] = {"network", "FILE", "the arcs to score; one without a lag has lag 1"},
            [JAAKKOLA] =
                {"jaakkola", nullptr,
                 "in place of that, write the scores of all useful parent sets, for GOBNILP"}},
    .calls = CLI_LIST("infer", "table", "problem", "read", "prepare"),
    .kinds = CLI_LIST("method", "discretizer", "scorer"),
    .run = run,
};
