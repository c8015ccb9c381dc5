/* Times, series and replicates, from labels, columns and sample sheets. */
#include "io/files.h"

/* Each is a header and its series. The one gene numbers the columns. */
static void check_headers(const char *const (*headers)[3], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char text[TEXT_SIZE] = "";
        APPEND(text, "gene,%s\nA,1", headers[i][0]);
        int column = 1;
        for (const char *at = headers[i][0]; *at != '\0'; at++)
            if (*at == ',')
                APPEND(text, ",%d", ++column);
        check_tables(&(table_case){text, headers[i][2], .series = headers[i][1]}, 1);
    }
}

static void times_are_read_in_any_spelling(void **state)
{
    static const char *const HEADERS[][3] = {
        {"0,4,12", "1@0,4,12"},
        {"t0,t4,t12", "1@0,4,12"},
        {"T_0,T_4,T_12", "1@0,4,12"},
        {"ZT0,ZT04,ZT12", "1@0,4,12"},
        {"CT 0,CT 4,CT 12", "1@0,4,12"},
        {"0h,4h,12h", "1@0,4,12"},
        {"0 hr,4 hr,12 hr", "1@0,4,12"},
        {"0_min,4_min,12_min", "1@0,4,12"},
        {"day 0,day 4,day 12", "1@0,4,12"},
        {"Day-0,Day-4,Day-12", "1@0,4,12"},
        {"D0,D4,D12", "1@0,4,12"},
        {"time0,time4,time12", "1@0,4,12"},
        {"t=0,t=4,t=12", "1@0,4,12"},
        {"0hpi,4hpi,12hpi", "1@0,4,12"},
        {"X0h,X4h,X12h", "1@0,4,12"},
        {"0,4h,12h", "1@0,4,12"},
        {"2024-02-26,2024-03-01,2024-03-09", "1@0,4,12"},
        {"0,15min,1hour,6hours", "1@0,15,60,360"},
        {"30s,1m,1h30min", "1@30,60,5400"},
        {"12h,1d,1 week", "1@12,24,168"},
        {"0.5h,1h,1.5h", "1@0.5,1,1.5"},
        {"-10,0,10", "1@-10,0,10"},
        {"-1h,0h,1h", "1@-1,0,1"},
        {"0,0.1,0.2,0.3", "1@0,0.1,0.2,0.3"},
        {"0:00,0:30,1:15", "1@0,30,75"},
        {"E10.5,E11.5,E13", "E@10.5,11.5,13"},
        {"X0,X4,X12", "1@0,4,12"},
        {"1w,2w,4w", "1@1,2,4"},
        {"0p5h,1h", "1@0.5,1"},
        {"day-1,day0,day+2", "1@-1,0,2"},
        {"T47D_0,T47D_10,T47D_20", "T47D@0,10,20"},
        {"H2O2_0,H2O2_10", "H2O2@0,10"},
        {"0h,2h,4h,log2FC,SD", "1@0,2,4"},
        {"0h,12h,4h", "1@0,4,12", "A=1,3,2"},
        {"t1,t10,t2", "1@1,2,10", "A=1,3,2"},
        {"20,10,0", "1@0,10,20", "A=3,2,1"},
    };
    check_headers(HEADERS, COUNT(HEADERS));
}

static void labels_without_times_keep_the_order(void **state)
{
    static const char *const HEADERS[][3] = {
        {"V1,V2,V3", "1#3", "A=1,2,3"},
        {"V1,V10,V2", "1#3", "A=1,2,3"},
        {"early,middle,late", "1#3", "A=1,2,3"},
        {"sample3,sample1,sample2", "1#3", "A=1,2,3"},
        {"GSM300,GSM100,GSM200", "1#3", "A=1,2,3"},
        {"A1234,A1299,A1003", "1#3", "A=1,2,3"},
        {"E8_43,E1_76,E17_7", "1#3", "A=1,2,3"},
        {"S1,S2,S4", "1#3", "A=1,2,3"},
    };
    check_headers(HEADERS, COUNT(HEADERS));
}

static void labels_name_series(void **state)
{
    static const char *const HEADERS[][3] = {
        {"alpha0,alpha7,cdc15_10,cdc15_30", "alpha@0,7 cdc15@10,30"},
        {"EXP0:0,EXP0:1,EXP1:0,EXP1:1", "EXP0@0,1 EXP1@0,1"},
        {"\036EXP0:0,EXP0:1,EXP1:0,EXP1:1\036", "EXP0@0,1 EXP1@0,1"},
        {"WT_0h,KO_0h,WT_2h,KO_2h", "WT@0,2 KO@0,2", "A=1,3,2,4"},
        {"0h WT,2h WT,0h KO,2h KO", "WT@0,2 KO@0,2"},
        {"cln3-1,cln3-2,clb2-2,clb2-1", "cln3@1,2 clb2@1,2", "A=1,2,4,3"},
        {"WT1_D0,WT1_D2,WT2_D0,WT2_D2", "WT1@0,2 WT2@0,2"},
        {"cdc28.0,cdc28.10,cdc28.100", "cdc28@0,10,100"},
        {"0,5,10,0,5,10", "1@0,5,10 2@0,5,10"},
        {"2,3,4,2,4,1,2", "1@2,3,4 2@2,4 3@1,2"},
        {"GSM1_0h,GSM2_1h,GSM3_2h", "GSM@0,1,2"},
        {"S1_WT_0h,S2_WT_1h,S3_KO_0h,S4_KO_1h", "S_WT@0,1 S_KO@0,1"},
    };
    check_headers(HEADERS, COUNT(HEADERS));
}

static void replicates_are_alike_however_labelled(void **state)
{
    static const char *const HEADERS[][3] = {
        {"0,0,4,4", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"ZT0_rep1,ZT0_rep2,ZT4_rep1,ZT4_rep2", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"0h_1,0h_2,4h_1,4h_2", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"0hR1,0hR2,4hR1,4hR2", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"rep1.t0,rep2.t0,rep1.t4,rep2.t4", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"0_1,0_2,4_1,4_2", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"0,0.1,4,4.1", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"0 h (replicate 1),0 h (replicate 2),4 h (replicate 1),4 h (replicate 2)",
         "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"t0.1,t0.2,t4.1,t4.2", "rep1[all/1]@0,4 rep2[all/2]@0,4", "A=1,3,2,4"},
        {"WT_0h_rep1,WT_0h_rep2,WT_4h_rep1,WT_4h_rep2", "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4",
         "A=1,3,2,4"},
        {"WT_0_1,WT_0_2,WT_4_1,WT_4_2", "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4", "A=1,3,2,4"},
        {"WT-r1-0,WT-r2-0,WT-r1-4,WT-r2-4", "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4", "A=1,3,2,4"},
        {"WT_0h,WT_0h,WT_4h,WT_4h", "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4", "A=1,3,2,4"},
        {"0h,0h.1,4h,4h.1", "rep0[all/0]@0,4 rep1[all/1]@0,4"},
        {"0h_A,0h_B,4h_A,4h_B", "A[all/A]@0,4 B[all/B]@0,4"},
    };
    check_headers(HEADERS, COUNT(HEADERS));
}

static void columns_and_blank_lines_divide_series(void **state)
{
    static const table_case CASES[] = {
        {"ts,time,A\n1,0,.1\n1,5,.2\n2,0,.3\n2,5,.4\n", "A=0.1,0.2,0.3,0.4",
         .series = "1@0,5 2@0,5"},
        {"A,time,B\n.1,0,1\n.2,5,2\n", "A=0.1,0.2 B=1,2", .series = "1@0,5"},
        {"when,A\n0,.1\n5,.7\n15,.3\n", "A=0.1,0.7,0.3", .series = "1@0,5,15"},
        {"pseudotime,A\n.3,1\n.1,2\n.3,3\n", "A=2,1,3", .series = "1{cells}@0.1,0.3,0.3"},
        {"series,time,A\nx,0,1\ny,0,3\nx,5,2\ny,5,4\n", "A=1,2,3,4", .series = "x@0,5 y@0,5"},
        {"time,A,experiment\n0,1,1\n5,2,1\n0,3,2\n5,4,2\n", "A=1,2,3,4", .series = "1@0,5 2@0,5"},
        {"yeast,time,A,B\nx,0,1,1\ny,0,3,1\nx,5,2,1\ny,5,4,1\n", "A=1,2,3,4 B=1,1,1,1",
         .series = "x@0,5 y@0,5"},
        {"condition,rep,time,A\nWT,1,0,1\nWT,2,0,3\nWT,1,4,2\nWT,2,4,4\n", "A=1,2,3,4",
         .series = "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4"},
        {"condition,x,x,y,y\ntime,0,5,0,5\nA,1,2,3,4\n", "A=1,2,3,4",
         .series = "x[x/]@0,5 y[y/]@0,5"},
        {"series,A,B\nx,1,5\nx,2,6\ny,3,7\ny,4,8\n", "A=1,2,3,4 B=5,6,7,8", .series = "x#2 y#2"},
        {"time,A\n\n0,1\n5,2\n\n0,3\n5,4\n", .series = "1@0,5 2@0,5"},
        {"time,A\n0,1\n4,2\n\n2,3\n6,4\n", .series = "1@0,4 2@2,6"},
        {"time,A\n0,1\n1,2\n\n2,3\n3,4\n\n4,3\n5,4\n", .series = "1@0,1 2@2,3 3@4,5"},
        {"A,B\n1,2\n3,4\n\n5,6\n7,8\n", .series = "1#2 2#2"},
        /* A stray blank line divides nothing. */
        {"time,A\n0,1\n5,2\n\n10,3\n15,4\n", .series = "1@0,5,10,15"},
        {"A,B\n1,2\n\n3,4\n5,6\n", .series = "1#3"},
    };
    check_tables(CASES, COUNT(CASES));
}

#define TABLE "gene,a,b,c,d\nA,1,2,3,4\nB,5,6,7,8\n"

static void sample_sheets_match_by_name(void **state)
{
    static const table_case CASES[] = {
        {TABLE, "A=3,2,4,1 B=7,6,8,5", "1@0,5,10,15",
         .sheet = "sample,time\na,15\nb,5\nc,0\nd,10\n"},
        {TABLE, "A=3,2,4,1 B=7,6,8,5", "1@0,5,10,15",
         .sheet = "Time (min);Sample ID;RIN\n0;C;9\n5;B;9\n10;D;8\n15;A;9\n20;E;7\n"},
        {TABLE, "A=3,2,4,1 B=7,6,8,5", "1@0,5,10,15", .sheet = "a\t15\nb\t5\nc\t0\nd\t10\n"},
        {TABLE, "A=3,2,4,1 B=7,6,8,5", "1@0,5,10,15",
         .sheet = "\"when\"\n\"a\" \"15h\"\n\"b\" \"5h\"\n\"c\" \"0h\"\n\"d\" \"10h\"\n"},
        {TABLE, "A=1,2,3,4 B=5,6,7,8", "WT_rep1[WT/1]@0,4 WT_rep2[WT/2]@0,4",
         .sheet = "sample,time,condition,replicate\na,0,WT,1\nb,4,WT,1\nc,0,WT,2\nd,4,WT,2\n"},
        {TABLE, .series = "WT_hot[WT_hot/]@0,4 KO_hot[KO_hot/]@0,4",
         .sheet =
             "sample,genotype,treatment,time\na,WT,hot,0\nb,WT,hot,4\nc,KO,hot,0\nd,KO,hot,4\n"},
        {TABLE, "A=1,3,2,4 B=5,7,6,8", "rep1[all/1]@0,4 rep2[all/2]@0,4",
         .sheet = "sample,time,mouse\na,0,m1\nb,0,m2\nc,4,m3\nd,4,m4\n"},
        {TABLE, .series = "WT[WT/]@0,4 KO[KO/]@0,4",
         .sheet = "sample,time,group\na,0,WT_0h\nb,4,WT_4h\nc,0,KO_0h\nd,4,KO_4h\n"},
        {TABLE, .series = "1@0,600,1500", .sheet = "sample\ttime\na\t0\nb\t600\nc\t1,500\n"},
        {TABLE, "A=2,1 B=6,5", "PseudoTime{cells}@0.1,0.5",
         .sheet = "Order,Cells\nPseudoTime,name\n0.5,a\n0.1,b\n"},
        {TABLE, "A=2,1 B=6,5", "PseudoTime{cells}@0.1,0.5", .sheet = "PseudoTime,\n0.5,a\n0.1,b\n"},
        {TABLE, "A=1,2 B=5,6", "1@0,4", .sheet = "sample,time\na,0\nb,4\n"},
        {",A,B\na,1,2\nb,3,4\n", "A=1,3 B=2,4", "1@0,4", .sheet = "sample,time\na,0\nb,4\n"},
        {"gene,X1.a,out/b.sorted.bam\nA,1,2\n", "A=2,1", "1@0,4",
         .sheet = "sample,time\n1-a,4\nb,0\n"},
        {TABLE, .series = "1@0,4 2{steady}!A#1 3{steady}!A!B#1",
         .sheet = "sample,time,clamped\na,0,\nb,4,none\nc,steady,A\nd,steady,A;B\n"},
        {TABLE, "A=2,1,3,1,4 B=6,5,7,5,8",
         "PseudoTime1{cells}@0.1,0.5,0.5 PseudoTime2{cells}@0.5,0.9",
         .sheet = ",PseudoTime1,PseudoTime2\na,0.5,0.5\nb,0.1,NA\nc,0.5,\nd,,0.9\n"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void bad_sheets_are_refused(void **state)
{
    static const table_case CASES[] = {
        {TABLE, "none of its samples, such as 'a', is in the sample sheet",
         .sheet = "sample,time\nx,0\ny,1\n"},
        {TABLE, "sheet: sample 'a' is on lines 2 and 4", .sheet = "sample,time\na,0\nb,1\na,2\n"},
        {TABLE, "sample 'b' has 'NA' for its time", .sheet = "sample,time\na,0\nb,NA\n"},
        {TABLE, "needs a column of samples and one of times", .sheet = "a\nb\n"},
        {"1 2\n4 3\n", "its samples have no names", .sheet = "sample,time\na,0\n"},
    };
    check_refusals(CASES, COUNT(CASES));
}

static void series_are_selected_by_name_or_condition(void **state)
{
    const char *path = write_file(
        "table", "gene,WT_0h_r1,WT_1h_r1,WT_0h_r2,WT_1h_r2,KO_0h_r1,KO_1h_r1\nA,1,2,3,4,5,6\n");
    grn_options *options = make_options("");
    grn_dataset *dataset = nullptr;
    assert_ok(
        grn_options_set_names(options, "series", (const char *[]){"ko", "WT_rep2"}, 2, &error));
    assert_ok(grn_dataset_read(path, options, &dataset, &error));
    assert_string_equal(describe_values(dataset), "A=3,4,5,6");
    grn_dataset_free(dataset);
    assert_ok(grn_options_set_names(options, "series", (const char *[]){"WT", "heat"}, 2, &error));
    assert_fails(grn_dataset_read(path, options, &dataset, &error), GRN_ERROR_DATA,
                 "no series 'heat'; the data has WT_rep1, WT_rep2, KO_rep1");
    grn_options_free(options);
}

static void several_files_share_genes_and_a_unit(void **state)
{
    const char *paths[] = {write_file("heat.csv", "gene,0min,30min\nA,1,2\nB,5,6\n"),
                           write_file("cold.csv", "hours,B,A\n0,7,3\n2,8,4\n")};
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_read_files(paths, 2, nullptr, &dataset, &error));
    assert_string_equal(describe_values(dataset), "A=1,2,3,4 B=5,6,7,8");
    assert_string_equal(describe_series(dataset), "heat@0,30 cold@0,120");
    assert_true(has_note(grn_dataset_notes(dataset), "times are in minutes"));
    grn_dataset_free(dataset);
    write_file("cold.csv", "hours,C,A\n0,7,3\n2,8,4\n");
    assert_fails(grn_dataset_read_files(paths, 2, nullptr, &dataset, &error), GRN_ERROR_DATA,
                 "gene 'B'");
}

static void decisions_are_noted(void **state)
{
    grn_dataset *dataset = nullptr;
    const char *path = write_file("table", "Title\ngene,about,x,y\nA,text,1,2\n");
    assert_ok(grn_dataset_read(path, nullptr, &dataset, &error));
    const char *const notes[] = {"skipped 1 line above", "genes in rows", "annotation: about",
                                 "one series in file order"};
    for (size_t i = 0; i < COUNT(notes); i++)
        assert_true(has_note(grn_dataset_notes(dataset), notes[i]));
    grn_dataset_free(dataset);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read_in_any_spelling),
        cmocka_unit_test(labels_without_times_keep_the_order),
        cmocka_unit_test(labels_name_series),
        cmocka_unit_test(replicates_are_alike_however_labelled),
        cmocka_unit_test(columns_and_blank_lines_divide_series),
        cmocka_unit_test(sample_sheets_match_by_name),
        cmocka_unit_test(bad_sheets_are_refused),
        cmocka_unit_test(series_are_selected_by_name_or_condition),
        cmocka_unit_test(several_files_share_genes_and_a_unit),
        cmocka_unit_test(decisions_are_noted),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
