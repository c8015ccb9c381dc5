/* Infers a network from a table and prints it.
 *
 *     cc minimal.c $(pkg-config --cflags --libs grn) && ./a.out data/expression.tsv
 */
#include <grn/grn.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    grn_dataset *data = NULL;
    grn_network *network = NULL;
    grn_error *error = NULL;

    const int failed = grn_dataset_read(argc > 1 ? argv[1] : "-", NULL, &data, &error) != GRN_OK ||
                       grn_infer(data, NULL, &network, &error) != GRN_OK ||
                       grn_network_write(network, "-", NULL, &error) != GRN_OK;
    if (failed)
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(data);
    return failed;
}
