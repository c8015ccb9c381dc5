/* Times grn_infer alone: time_call DATA NETWORK [NAME=VALUE...]. Writes the network, and prints the
 * CPU seconds and the wall seconds of the fastest of several calls. */
#include <grn/grn.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Calls are repeated until they have taken this long together. */
static const double SECONDS_TO_SPEND = 0.5;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static grn_status set_option(grn_options *options, char *setting, grn_error **error)
{
    const char *name = strsep(&setting, "=");
    const grn_option_type type = grn_option_value_type(grn_catalog_find_option(name));
    return type == GRN_OPTION_GENES ? grn_options_read(options, name, setting, error)
                                    : grn_options_set_text(options, name, setting, error);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: time_call DATA NETWORK [NAME=VALUE...]\n", stderr);
        return 2;
    }
    grn_error *error = NULL;
    grn_options *options = NULL;
    grn_dataset *dataset = NULL;
    grn_network *network = NULL;
    grn_status status = grn_options_new(&options, &error);
    for (int i = 3; i < argc && status == GRN_OK; i++)
        status = set_option(options, argv[i], &error);
    if (status == GRN_OK)
        status = grn_dataset_read(argv[1], options, &dataset, &error);

    double cpu = INFINITY, wall = INFINITY;
    const double end = seconds(CLOCK_MONOTONIC) + SECONDS_TO_SPEND;
    while (status == GRN_OK && seconds(CLOCK_MONOTONIC) < end) {
        grn_network_free(network);
        const double cpu_start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        const double wall_start = seconds(CLOCK_MONOTONIC);
        status = grn_infer(dataset, options, &network, &error);
        wall = fmin(wall, seconds(CLOCK_MONOTONIC) - wall_start);
        cpu = fmin(cpu, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
    }
    if (status == GRN_OK)
        status = grn_network_write(network, argv[2], NULL, &error);
    if (status == GRN_OK)
        printf("%.6f %.6f\n", cpu, wall);
    else
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_network_free(network);
    grn_dataset_free(dataset);
    grn_options_free(options);
    return status != GRN_OK;
}
