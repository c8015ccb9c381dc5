/* Fails each allocation in turn while each kind of file is read and written. */
#include "faults/inject.h"
#include "io/files.h"
#include "io/input.h"

typedef grn_status (*job)(const char *path, const grn_options *options, grn_error **error);

static grn_status copy_tables(const char *path, const grn_options *options, grn_error **error)
{
    grn_dataset *dataset = nullptr;
    grn_status status =
        grn_dataset_read_files((const char *[]){path, path}, 2, options, &dataset, error);
    if (status == GRN_OK)
        status = grn_dataset_write(dataset, "copy.csv.gz", nullptr, error);
    grn_dataset_free(dataset);
    return status;
}

static grn_status copy_network(const char *path, const grn_options *options, grn_error **error)
{
    grn_network *network = nullptr;
    grn_status status = grn_network_read(path, options, &network, error);
    if (status == GRN_OK)
        status = grn_network_write(network, "copy.graphml", nullptr, error);
    grn_network_free(network);
    return status;
}

static grn_status read_knockouts(const char *path, const grn_options *options, grn_error **error)
{
    grn_dataset *dataset = nullptr;
    const grn_status status =
        grn_knockouts_from_input((grn_input){path, nullptr}, options, &dataset, error);
    grn_dataset_free(dataset);
    return status;
}

static grn_status read_list(const char *path, const grn_options *options, grn_error **error)
{
    grn_options *copy = nullptr;
    grn_status status = grn_options_copy(options, &copy, error);
    if (status == GRN_OK)
        status = grn_options_read(copy, "regulators", path, error);
    grn_options_free(copy);
    return status;
}

static grn_status read_host_table(const char *name, const grn_options *options, grn_error **error)
{
    grn_table *table = nullptr;
    grn_dataset *dataset = nullptr;
    grn_status status = grn_table_new(name, 1, &table, error);
    if (status == GRN_OK)
        status = grn_table_add_texts(table, "", (const char *[]){"A"}, error);
    if (status == GRN_OK)
        status = grn_table_add_numbers(table, (const char *[]){"0", "1"}, 2, (double[]){1, 2}, 0, 1,
                                       error);
    if (status == GRN_OK)
        status = grn_dataset_from_tables((const grn_table *[]){table}, 1, options, &dataset, error);
    grn_dataset_free(dataset);
    grn_table_free(table);
    return status;
}

static void sweep(job run, const char *path, const char *settings)
{
    grn_options *options = make_options(settings);
    reset_injection();
    assert_ok(run(path, options, &error));
    const long total = injected.allocations;
    const size_t files = sweep_folder(false);
    for (long failing = 1; failing <= total; failing++) {
        reset_injection();
        const long held = injected.live_blocks;
        injected.failing_allocation = failing;
        assert_int_equal(run(path, options, nullptr), GRN_ERROR_MEMORY);
        assert_int_equal(injected.live_blocks, held);
    }
    reset_injection();
    assert_int_equal(sweep_folder(false), files);
    print_message("%ld allocations\n", total);
    grn_options_free(options);
}

static void tables_of_each_form(void **state)
{
    write_file("sheet", "sample,time,genotype,treatment,clamped,rin\na,0,WT,x,,9\nb,1h,wt,x,,9\nc,"
                        "steady,KO,x,A;Z,9\n");
    sweep(copy_tables,
          write_file("table", "Title\ngene,a,b,c,d\nA,1,2,3,4\nA,5,6,7,8\nµ,1,2,3,4\n"),
          "samples=sheet duplicates=mean");
    sweep(copy_tables, "copy.csv.gz", "");
    write_file("sheet", ",PseudoTime1,PseudoTime2\na,0.5,0.5\nb,0.1,\n");
    sweep(copy_tables, "table", "samples=sheet duplicates=first");
    sweep(copy_tables, write_file("table", "gene,time,value\nA,0,1\nA,0,3\nA,5,2\nA,5,4\n"), "");
    sweep(copy_tables,
          write_file("table", "#perturbed E1 A\nx\tE0:0\tE0:1\tE1:0\tE1:1\nA\t0\t1\t0\t0\n"), "");
    sweep(copy_tables, write_file("table", "id,WT_0_1,WT_0_2,WT_4_1,WT_4_2\nA,1,2,3,4\n"), "");
    sweep(copy_tables, write_file("table", ",WT,,KO,\ngene,0,5,0,5\nA,1,2,3,4\n#B,1,2,3,4\n"), "");
    sweep(copy_tables,
          write_file("table",
                     "gene,day,hour,media,value\nA,1,8,x,1\nA,2,8,x,2\nA,1,8,y,3\nA,2,8,y,4\n"),
          "");
    sweep(copy_tables, write_file("table", "a,b,c\nA,0,1\nA,5,2\nA,9,2\nB,0,3\nB,5,4\n"), "");
    write_file("sheet", "run,title,harvest time,unit\nR1,a,0,h\nR2,b,1,h\n");
    sweep(copy_tables, write_file("table", "gene,a,b\nA,1,2\n"), "samples=sheet");
    write_file("sheet", "run,experiment,title\na,X1,WT 0h\nb,X2,WT 1h\nc,X3,WT 2h\n");
    sweep(copy_tables, write_file("table", "gene,a,b,c\nA,1,2,3\n"), "samples=sheet");
    sweep(copy_tables, write_file("table", "gene,strain,0h,2h\nA,WT,1,2\nA,KO,3,4\n"), "");
    sweep(read_host_table, "frame", "");
}

static void networks_lists_and_knockouts(void **state)
{
    sweep(copy_network, write_file("net", "Title\nA,B,1\nA,B,1\nB,C,0\n"), "");
    sweep(copy_network, write_file("net", "A binds B\nB binds C\n"), "");
    sweep(read_list, write_file("list", "TF\nA\nB\n"), "");
    sweep(read_knockouts, write_file("knockouts", "strain,Ab,Cd\nwt,5,5\nCd_KO,3,0\n"), "");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_of_each_form),
        cmocka_unit_test(networks_lists_and_knockouts),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
