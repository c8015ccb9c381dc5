/* Networks, lists of genes and tables of knockouts. */
#include "core/options.h"
#include "io/files.h"
#include "io/input.h"

static void check_networks(const char *const (*cases)[2], size_t count, const char *path)
{
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        grn_network *network = nullptr;
        grn_error *error = nullptr;
        const grn_status status =
            grn_network_read(write_file(path, cases[i][0]), nullptr, &network, &error);
        const char *result = status == GRN_OK ? describe_arcs(network) : grn_error_message(error);
        if (strcmp(result, cases[i][1]) != 0) {
            print_error("%s\ngave: %s\n\n", cases[i][0], result);
            failures++;
        }
        grn_error_free(error);
        grn_network_free(network);
    }
    assert_int_equal(failures, 0);
}

static void every_form_gives_the_same_arcs(void **state)
{
    static const char *const CASES[][2] = {
        {"A\tB\nB\tC\n", "A>B B>C"},
        {"A,B\r\nB,C", "A>B B>C"},
        {"A,'\tB\nB,C\n", "A>B B>C"},
        {"A B\nB C\n", "A>B B>C"},
        {"gene,TF\nB,A\nC,B\n", "A>B B>C"},
        {"Gene target,TF gene\nB,A\nC,B\n", "A>B B>C"},
        {"TF_ID,TF_name,Target_ID,Target_name\n1,A,2,B\n2,B,3,C\n", "A>B B>C"},
        {"1)regulatorId,2)regulatorName,3)regulatedName\nR1,A,B\nR2,B,C\n", "A>B B>C"},
        {"A,11,B,12\nB,12,C,13\n", "A>B B>C"},
        {"0,1\nA,B\nB,C\n", "A>B B>C"},
        {",0,1\n0,A,B\n1,B,C\n", "A>B B>C"},
        {"cause,effect\nA,B\nB,C\n", "A>B B>C"},
        {"upstream,downstream\nA,B\nB,C\n", "A>B B>C"},
        {"source,target,pvalue\nA,B,0.01\nB,C,0.5\n", "A>B B>C"},
        {"TF,B,C,D\nA,1,0,0\nB,0,1,0\n", "A>B B>C"},
        {"A --> B\nB \u22a3 C\n", "A>B+ B>C-"},
        {"A 1 B\nB -1 C\n", "A>B+ B>C-"},
        {"source,target,label\nA,B,activates\nB,C,inhibits\n", "A>B+ B>C-"},
        {"tf,confidence,target,mor\nA,A,B,1\nB,C,C,-1\n", "A>B+ B>C-"},
        {"Source,Target,Type\nA,B,Directed\nB,C,Undirected\n", "A>B B~C"},
        {"regulator\ttarget\nA\tB\nB\tC\n", "A>B B>C"},
        {"Target;Source\nB;A\nC;B\n", "A>B B>C"},
        {"TF,gene\nA,B\nB,C\n", "A>B B>C"},
        {"Gene1,Gene2\nA,B\nB,C\n", "A>B B>C"},
        {"#from\tto\nA\tB\nB\tC\n", "A>B B>C"},
        {"# a source to target map\nA\tB\nB\tC\n", "A>B B>C"},
        {"\"\",\"from\",\"to\"\n\"1\",\"A\",\"B\"\n\"2\",\"B\",\"C\"\n", "A>B B>C"},
        {"\"from\" \"to\"\n\"1\" \"A\" \"B\"\n\"2\" \"B\" \"C\"\n", "A>B B>C"},
        {"V1,V2\nA,B\nB,C\n", "A>B B>C"},
        {"My network\n\nA,B\nB,C\n", "A>B B>C"},
        {"Exported:,today\nBy:,me\n\nA,B\nB,C\n", "A>B B>C"},
        {"A\tB\t1\nB\tC\t1\nA\tC\t0\n", "A>B B>C"},
        {"x,y,real\nA,B,1\nA,C,0\nB,C,1\n", "A>B B>C"},
        {"regulator,target,weight\nA,B,1\nA,C,0\nB,C,1\n", "A>B B>C"},
        {"A,B,TRUE\nA,C,FALSE\nB,C,TRUE\n", "A>B B>C"},
        {"A pp B\nB pp C\n", "A>B B>C"},
        {"A\tbinds\tB\nB\tbinds\tC\n", "A>B B>C"},
        {"A,B\nB,C\nA,B\n", "A>B B>C"},
        {",A,B,C\nA,0,1,0\nB,0,0,1\nC,0,0,0\n", "A>B B>C"},
        {"A regulates B\nB regulates C\n", "A>B B>C"},
        {"regulator\ttarget\n", ""},
        {"Gene1,Gene2\nGene2,Gene3\n", "Gene1>Gene2 Gene2>Gene3"},
        {"TF1,Target1\nTF1,Target2\n", "TF1>Target1 TF1>Target2"},
        {"1,2\n2,3\n", "1>2 2>3"},
        {"A,B\n", "A>B"},
    };
    check_networks(CASES, COUNT(CASES), "net");
}

static void signs_lags_and_weights_are_kept(void **state)
{
    static const char *const CASES[][2] = {
        {"Gene1,Gene2,Type\nA,B,+\nB,C,-\n", "A>B+ B>C-"},
        {"A,B,+\nB,C,-\n", "A>B+ B>C-"},
        {"A,B,Activation\nB,C,Repression\nA,C,Unknown\n", "A>B+ B>C- A>C"},
        {"A,B,1\nB,C,-1\nA,C,0\n", "A>B+ B>C- A>C"},
        {"regulator,target,sign\nA,B,1\nA,C,0\n", "A>B+ A>C"},
        {"A,B,0.2\nB,C,0.9\nA,C,0\n", "A>B*0.2 B>C*0.9 A>C*0"},
        {"A;B;0,2\nB;C;0,9\n", "A>B*0.2 B>C*0.9"},
        {"A\tB\t1,500\nB\tC\t0.5\n", "A>B*1500 B>C*0.5"},
        {"TF\ttarget\timportance\nA\tB\t12\n", "A>B*12"},
        {"regulator\ttarget\tlag\tsign\tweight\tdelay\tdirected\n"
         "A\tB\t2\t-1\t0.5\t20\t1\n"
         "B\tC\t0\t1\t0\t\t0\n",
         "A>B-@2*0.5 B~C+@0*0"},
        {"A\tB\t2\t-1\t0.5\t20\t1\nA\tB\t1\t1\t1\t10\t1\n", "A>B-@2*0.5 A>B+@1"},
    };
    check_networks(CASES, COUNT(CASES), "net");
}

static void sif_has_many_targets_a_line(void **state)
{
    static const char *const CASES[][2] = {
        {"A activates B C\nD\nB inhibits C\n", "A>B+ A>C+ B>C-"},
        {"a b\tpd\t1\n", "a b>1"},
        {"", ""},
        {"A pp\n", "net.sif: line 1 has a relation but no target"},
    };
    check_networks(CASES, COUNT(CASES), "net.sif");
}

static void bad_networks_are_refused(void **state)
{
    static const char *const CASES[][2] = {
        {"0 1 0\n0 0 1\n1 0 0\n", "net: this is a matrix whose rows have no names; start each with "
                                  "its regulator, under a header of the targets"},
        {"", "net: the file is empty"},
        {"A,B\nC\nB,C\nC,D\n", "net: line 2 does not name a regulator and a target"},
        {"A,B,0.5\nB,C,high\n", "net: line 2: 'high' is not a weight"},
        {"A,B,0.5\nB,C,NaN\n", "net: line 2: 'NaN' is not a weight"},
        {"from,to,lag\nA,B,1.5\n",
         "net: line 2: the lag '1.5' is not a whole number from 0 to 1000"},
        {"A,B,about 1\nB,C,1\n", "net: line 1: 'about 1' is not a weight"},
        {"from,to,sign\nA,B,(1)\n", "net: line 2: '(1)' is not a sign"},
        {"regulator,sign\nA,1\n",
         "net: the header on line 1 must name both 'regulator' and 'target'"},
        {"A\nB\nC\n", "net: line 3 does not name a regulator and a target"},
    };
    check_networks(CASES, COUNT(CASES), "net");
}

static void a_non_arc_still_names_its_genes(void **state)
{
    grn_network *network = nullptr;
    assert_ok(
        grn_network_read(write_file("gold", "A\tB\t1\nC\tD\t0\n"), nullptr, &network, &error));
    assert_int_equal(grn_network_arc_count(network), 1);
    assert_int_equal(grn_network_gene_count(network), 4);
    grn_network_free(network);
}

static void gene_lists_are_columns_or_runs_of_names(void **state)
{
    static const char *const CASES[][2] = {
        {"A\nB\nC\n", "A|B|C|"},
        {"\uFEFFA \r\n\r\n\"B\"\r\nC", "A|B|C|"},
        {"A,B,C\n", "A|B|C|"},
        {"A B C\n", "A|B|C|"},
        {"A, B,\nB, C,\nC\n", "A|B|C|"},
        {"gene\nA\nB\nC\n", "A|B|C|"},
        {"My list\n\nTF\nA\nB\nC\nA\n", "A|B|C|"},
        {"# regulators\nA\nB\nC\n", "A|B|C|"},
        {"\"\",\"x\"\n\"1\",\"A\"\n\"2\",\"B\"\n\"3\",\"C\"\n", "A|B|C|"},
        {"\"x\"\n\"1\" \"A\"\n\"2\" \"B\"\n\"3\" \"C\"\n", "A|B|C|"},
        {"A\tfirst\nB\nC\tthird\n", "A|B|C|"},
        {"family,symbol\nx,A\ny,B\nz,C\n", "A|B|C|"},
        {"0,A\n1,B\n2,C\n", "A|B|C|"},
        {",baseMean\nA,1\nB,2\nC,3\n", "A|B|C|"},
        {"gene_id,gene_name\nE1,A\nE2,B\n", "E1|A|E2|B|"},
        {"A,\nB,\nC,\n", "A|B|C|"},
        {"['A', 'B', 'C']\n", "A|B|C|"},
        {"c(\"A\", \"B\", \"C\")\n", "A|B|C|"},
        {"1. A\n- B\nC # the third\n", "A|B|C|"},
        {"A\nTf\nC\n", "A|Tf|C|"},
        {"a,b\nheat shock 70\nNA\n", "a,b|heat shock 70|NA|"},
    };

    grn_options *options = make_options("");
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char text[TEXT_SIZE] = "";
        assert_ok(grn_options_read(options, "regulators", write_file("list", CASES[i][0]), &error));
        const grn_names *genes = grn_options_object(options, grn_catalog_find_option("regulators"));
        for (size_t gene = 0; gene < genes->count; gene++)
            APPEND(text, "%s|", genes->texts[gene]);
        assert_string_equal(text, CASES[i][1]);
    }
    assert_fails(grn_options_read(options, "regulators", write_file("list", "\n"), &error),
                 GRN_ERROR_DATA, "list: the list of genes is empty");
    assert_fails(grn_options_read(options, "regulators", "absent", &error), GRN_ERROR_IO,
                 "absent: cannot open");
    assert_fails(grn_options_read(options, "seed", "list", &error), GRN_ERROR_OPTION,
                 "takes no file");
    grn_options_free(options);
}

static void knockouts_are_steady_states_with_a_clamp(void **state)
{
    static const char *const CASES[][2] = {
        {"Ab\tCd\n0\t2\n3\t0\n", "Ab=0,3 Cd=2,0 | Ab Cd"},
        {",Ab,Cd\n1,0,2\n2,3,0\n", "Ab=0,3 Cd=2,0 | Ab Cd"},
        {",Ab,Cd\nCd,3,0\nAb,0,2\n", "Ab=3,0 Cd=0,2 | Cd Ab"},
        {"strain,Ab,Cd\nwt,5,5\nCd(-/-),3,0\n", "Ab=5,3 Cd=5,0 | - Cd"},
        {"knockout,Ab,Cd\ncd_KO_1,3,0\nshCd,4,1\n", "Ab=3,4 Cd=0,1 | Cd Cd"},
        {"gene,WT,ΔAb\nAb,5,0\nCd,5,2\n", "Ab=5,0 Cd=5,2 | - Ab"},
        {"Ab,Cd\n0,2\n", "1 unnamed knockout for 2 genes"},
        {",Ab,Cd\nAb,0,2\nEf,1,2\n", "the knockout 'Ef' names none"},
    };

    for (size_t i = 0; i < COUNT(CASES); i++) {
        grn_dataset *dataset = nullptr;
        grn_error *error = nullptr;
        char text[TEXT_SIZE] = "";
        const grn_input input = {write_file("knockouts", CASES[i][0]), nullptr};
        if (grn_knockouts_from_input(input, nullptr, &dataset, &error) != GRN_OK)
            assert_non_null(strstr(grn_error_message(error), CASES[i][1]));
        APPEND(text, "%s |", describe_values(dataset));
        for (size_t series = 0; series < grn_dataset_series_count(dataset); series++) {
            assert_int_equal(grn_dataset_series_kind(dataset, series), GRN_SERIES_STEADY_STATES);
            const bool first = grn_dataset_is_clamped(dataset, series, 0);
            APPEND(text, " %s",
                   first                                        ? "Ab"
                   : grn_dataset_is_clamped(dataset, series, 1) ? "Cd"
                                                                : "-");
        }
        if (dataset != nullptr)
            assert_string_equal(text, CASES[i][1]);
        grn_error_free(error);
        grn_dataset_free(dataset);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_arcs),
        cmocka_unit_test(signs_lags_and_weights_are_kept),
        cmocka_unit_test(sif_has_many_targets_a_line),
        cmocka_unit_test(bad_networks_are_refused),
        cmocka_unit_test(a_non_arc_still_names_its_genes),
        cmocka_unit_test(gene_lists_are_columns_or_runs_of_names),
        cmocka_unit_test(knockouts_are_steady_states_with_a_clamp),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
