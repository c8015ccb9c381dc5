/* Local scores in the format of Jaakkola and others, which GOBNILP and most exact solvers read. */
#include "core/memory.h"
#include "io/output.h"
#include "score/table.h"
#include "search/exact/useful.h"

#include <string.h>

/* A variable's name is one word: the gene's, with "@" and the lag if that is above 0. */
static void put_variable(grn_output *output, const grn_problem *problem, grn_parent parent)
{
    const size_t source = grn_source_of(parent);
    if (source >= problem->gene_count) {
        grn_put_format(output, "@input%zu", source - problem->gene_count + 1);
        return;
    }
    for (const char *at = problem->table->dataset->genes->texts[source]; *at != '\0'; at++)
        if ((unsigned char)*at <= ' ' || strchr("%@#", *at) != nullptr)
            grn_put_format(output, "%%%02X", (unsigned)*at);
        else
            grn_put_bytes(output, at, 1);
    if (grn_lag_of(parent) > 0)
        grn_put_format(output, "@%zu", grn_lag_of(parent));
}

static void put_target(grn_output *output, const grn_problem *problem, size_t target,
                       const grn_choices *list)
{
    put_variable(output, problem, grn_parent_at(target, 0));
    grn_put_format(output, " %zu\n", list->count);
    for (size_t i = 0; i < list->count; i++) {
        const grn_set set = grn_choices_set(list, &list->items[i]);
        grn_put_real(output, list->items[i].value);
        grn_put_format(output, " %zu", set.count);
        for (size_t j = 0; j < set.count; j++) {
            grn_put(output, " ");
            put_variable(output, problem, set.parents[j]);
        }
        grn_put(output, "\n");
    }
}

/* A candidate that is no target is a variable all the same, whose only choice is no parents. */
static bool is_root(const grn_problem *problem, grn_parent candidate)
{
    const size_t source = grn_source_of(candidate);
    return grn_lag_of(candidate) > 0 || source >= problem->gene_count ||
           !problem->is_target[source];
}

static void put_variables(grn_output *output, const grn_problem *problem, const grn_choices *lists)
{
    size_t count = problem->target_count;
    for (size_t i = 0; i < problem->candidate_count; i++)
        count += is_root(problem, problem->candidates[i]);
    grn_put_format(output, "%zu\n", count);
    for (size_t i = 0; i < problem->target_count; i++)
        put_target(output, problem, problem->targets[i], &lists[problem->targets[i]]);
    for (size_t i = 0; i < problem->candidate_count; i++)
        if (is_root(problem, problem->candidates[i])) {
            put_variable(output, problem, problem->candidates[i]);
            grn_put(output, " 1\n0 0\n");
        }
}

grn_status grn_problem_write_jaakkola(const grn_problem *problem, const char *path,
                                      const grn_options *options, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && path != nullptr);
    grn_status status = GRN_OK;
    grn_choices *lists = nullptr;
    grn_output *output = nullptr;
    GRN_TRY(grn_output_open(path, &output, error));
    GRN_TRY(GRN_ALLOCATE(lists, problem->gene_count, error));
    GRN_TRY(grn_problem_list_useful_sets(problem, options, lists, error));
    put_variables(output, problem, lists);
    status = grn_output_commit(output, error);
cleanup:
    for (size_t gene = 0; lists != nullptr && gene < problem->gene_count; gene++)
        grn_choices_clear(&lists[gene]);
    grn_free(lists);
    grn_output_free(output);
    return status;
}
