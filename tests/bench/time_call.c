/* Times one library call: time_call CALL DATA [NAME=VALUE...]. CALL is read, write, discretize,
 * matrix or infer. Prints the CPU seconds and the wall seconds of the
 * fastest of several runs. */
#include <grn/grn.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Runs are repeated until they have taken this long together. */
constexpr double SECONDS_TO_SPEND = 0.3;

typedef struct inputs {
    const char *call, *path, *discretizer;
    grn_options *options;
    grn_dataset *dataset;
} inputs;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static grn_status set_option(inputs *in, char *setting, grn_error **error)
{
    const char *name = strsep(&setting, "=");
    if (strcmp(name, "discretize") == 0)
        in->discretizer = setting;
    const grn_option_type type = grn_option_value_type(grn_catalog_find_option(name));
    return type == GRN_OPTION_GENES ? grn_options_read(in->options, name, setting, error)
                                    : grn_options_set_text(in->options, name, setting, error);
}

static grn_status run(const inputs *in, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *made = nullptr;
    grn_network *network = nullptr;
    grn_discretizer *discretizer = nullptr;
    grn_matrix *matrix = nullptr;
    if (strcmp(in->call, "read") == 0) {
        status = grn_dataset_read(in->path, in->options, &made, error);
    } else if (strcmp(in->call, "write") == 0) {
        status = grn_dataset_write(in->dataset, "/dev/null", in->options, error);
    } else if (strcmp(in->call, "infer") == 0) {
        status = grn_infer(in->dataset, in->options, &network, error);
    } else if (strcmp(in->call, "matrix") == 0) {
        status = grn_infer_matrix(in->dataset, in->options, &matrix, error);
    } else {
        status = grn_discretizer_builtin(in->discretizer, in->options, &discretizer, error);
        if (status == GRN_OK)
            status = grn_discretizer_apply(discretizer, in->dataset, in->options, &made, error);
    }
    grn_dataset_free(made);
    grn_network_free(network);
    grn_discretizer_free(discretizer);
    grn_matrix_free(matrix);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: time_call CALL DATA [NAME=VALUE...]\n", stderr);
        return 2;
    }
    grn_error *error = nullptr;
    inputs in = {.call = argv[1], .path = argv[2], .discretizer = "none"};
    grn_status status = grn_options_new(&in.options, &error);
    for (int i = 3; i < argc && status == GRN_OK; i++)
        status = set_option(&in, argv[i], &error);
    if (status == GRN_OK)
        status = grn_dataset_read(in.path, in.options, &in.dataset, &error);

    double cpu = INFINITY, wall = INFINITY;
    const double end = seconds(CLOCK_MONOTONIC) + SECONDS_TO_SPEND;
    while (status == GRN_OK && seconds(CLOCK_MONOTONIC) < end) {
        const double cpu_start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        const double wall_start = seconds(CLOCK_MONOTONIC);
        status = run(&in, &error);
        wall = fmin(wall, seconds(CLOCK_MONOTONIC) - wall_start);
        cpu = fmin(cpu, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
    }
    if (status == GRN_OK)
        printf("%.6f %.6f\n", cpu, wall);
    else
        fprintf(stderr, "%s\n", grn_error_message(error));

    grn_error_free(error);
    grn_dataset_free(in.dataset);
    grn_options_free(in.options);
    return status != GRN_OK;
}
