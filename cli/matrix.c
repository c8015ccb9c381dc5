#include "cli.h"

#include <stdlib.h>

enum { CURVE };

/* The matrix's genes and regulators, in the file's order. */
typedef struct table_order {
    size_t *genes, gene_count;
    bool *is_regulator;
} table_order;

static void find_order(const grn_dataset *dataset, const grn_matrix *matrix, table_order *order)
{
    const size_t count = grn_dataset_gene_count(dataset);
    for (size_t place = 0; place < count; place++)
        order->genes[place] = SIZE_MAX;
    for (size_t gene = 0; gene < grn_matrix_gene_count(matrix); gene++)
        order->genes[grn_dataset_find_gene(dataset, grn_matrix_gene_name(matrix, gene))] = gene;
    for (size_t place = 0; place < count; place++)
        if (order->genes[place] != SIZE_MAX)
            order->genes[order->gene_count++] = order->genes[place];
    for (size_t i = 0; i < grn_matrix_regulator_count(matrix); i++)
        order->is_regulator[grn_matrix_regulators(matrix)[i]] = true;
}

static void write_rows(grn_output *output, const grn_matrix *matrix, const table_order *order)
{
    const size_t count = order->gene_count;
    grn_output_write_text(output, "gene", '\t', nullptr);
    for (size_t column = 0; column < count; column++)
        grn_output_write_text(output, grn_matrix_gene_name(matrix, order->genes[column]),
                              column + 1 < count ? '\t' : '\n', nullptr);
    for (size_t row = 0; row < count; row++) {
        const size_t regulator = order->genes[row];
        if (!order->is_regulator[regulator])
            continue;
        if (grn_output_write_text(output, grn_matrix_gene_name(matrix, regulator), '\t', nullptr) !=
            GRN_OK)
            return;
        for (size_t column = 0; column < count; column++)
            grn_output_write_real(output, grn_matrix_value(matrix, regulator, order->genes[column]),
                                  column + 1 < count ? '\t' : '\n', nullptr);
    }
}

static grn_status write_table(grn_output *output, const grn_dataset *dataset,
                              const grn_matrix *matrix, grn_error **error)
{
    table_order order = {
        .genes = calloc(grn_dataset_gene_count(dataset), sizeof *order.genes),
        .is_regulator = calloc(grn_dataset_gene_count(dataset), sizeof *order.is_regulator),
    };
    const bool has_memory = order.genes != nullptr && order.is_regulator != nullptr;
    if (has_memory) {
        find_order(dataset, matrix, &order);
        write_rows(output, matrix, &order);
    }
    free(order.genes);
    free(order.is_regulator);
    return has_memory ? GRN_OK : cli_fail(error, GRN_ERROR_MEMORY, "out of memory");
}

static grn_status write_curve(grn_output *output, const grn_matrix *matrix, grn_error **error)
{
    const size_t size = grn_matrix_curve_size(matrix);
    if (size == 0)
        return cli_fail(error, GRN_ERROR_OPTION,
                        "--curve needs a method that sweeps thresholds, such as --method mdl");
    double *points = calloc(size, 2 * sizeof *points);
    if (points == nullptr)
        return cli_fail(error, GRN_ERROR_MEMORY, "out of memory");
    grn_matrix_copy_curve(matrix, points, points + size);
    grn_output_write_text(output, "threshold", '\t', nullptr);
    grn_output_write_text(output, "score", '\n', nullptr);
    for (size_t i = 0; i < size; i++) {
        grn_output_write_real(output, points[i], '\t', nullptr);
        grn_output_write_real(output, points[size + i], '\n', nullptr);
    }
    free(points);
    return GRN_OK;
}

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_matrix *matrix = nullptr;
    grn_output *output = nullptr;
    CLI_TRY(cli_read_dataset(call, &dataset, error));
    CLI_TRY(grn_infer_matrix(dataset, call->options, &matrix, error));
    cli_print_notes(call, grn_matrix_notes(matrix));
    CLI_TRY(grn_output_open(call->output, &output, error));
    CLI_TRY(call->own[CURVE] != nullptr ? write_curve(output, matrix, error)
                                        : write_table(output, dataset, matrix, error));
    status = grn_output_commit(output, error);
cleanup:
    grn_output_free(output);
    grn_matrix_free(matrix);
    grn_dataset_free(dataset);
    return status;
}

const cli_command cli_matrix = {
    .name = "matrix",
    .operands = "DATA...",
    .summary = "Measure the information between all pairs of genes",
    .description =
        "Each row regulates the columns. Values are in bits, and NA where undefined. Levels "
        "come from\nthe median unless --discretize says otherwise. With --method, prints "
        "the weights that the\nmethod's filters leave.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .own = {[CURVE] = {"curve", nullptr,
                       "print the score at each threshold of the method's sweep"}},
    .calls = CLI_LIST("matrix", "infer", "lags", "read", "prepare"),
    .kinds = CLI_LIST("measure", "method", "discretizer", "lag-estimator", "scorer"),
    .run = run,
};
