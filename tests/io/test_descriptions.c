/* The rows and columns that describe samples, as people lay them out by hand. */
#include "io/files.h"

#define CHECK(cases) check_tables(cases, COUNT(cases))

static void headers_may_take_two_rows_and_merged_cells(void **state)
{
    static const table_case CASES[] = {
        {",WT,,KO,\ngene,0,10,0,10\nA,1,2,3,4\n", "A=1,2,3,4", "WT@0,10 KO@0,10"},
        {",WT,WT,KO,KO\ngene,0,10,0,10\nA,1,2,3,4\n", "A=1,2,3,4", "WT@0,10 KO@0,10"},
        {",0h,,2h,\ngene,rep1,rep2,rep1,rep2\nA,1,2,3,4\n", "A=1,3,2,4",
         "rep1[all/1]@0,2 rep2[all/2]@0,2"},
        {"time,0,0,2,2\ngene,1,2,1,2\nA,5,6,7,8\n", "A=5,7,6,8", "rep1[all/1]@0,2 rep2[all/2]@0,2"},
        {"gene,0h,,2h,\nA,1,2,3,4\nB,5,6,7,8\n", "A=1,3,2,4 B=5,7,6,8",
         "rep1[all/1]@0,2 rep2[all/2]@0,2"},
        {"condition,WT,WT,KO,KO\ntime,0,5,0,5\ngene,,,,\nA,1,2,3,4\n", "A=1,2,3,4",
         "WT[WT/]@0,5 KO[KO/]@0,5"},
        {"condition,time,A\nWT,0,1\n,4,2\nKO,0,3\n,4,4\n", "A=1,2,3,4", "WT[WT/]@0,4 KO[KO/]@0,4"},
        {"Table S1. Expression, log2, all genes\n\ngene,0,10\nA,1,2\n", "A=1,2", "1@0,10"},
        {"Our data, log2, all genes\n\ntime,A,B\n0,1,2\n5,3,4\n", "A=1,3 B=2,4", "1@0,5"},
    };
    CHECK(CASES);
}

static void genes_need_not_come_first_nor_samples_last(void **state)
{
    static const table_case CASES[] = {
        {"chr,start,end,gene,0h,2h\nchr1,1,20,A,1,2\nchr1,30,50,B,3,4\n", "A=1,2 B=3,4", "1@0,2"},
        {"chr,start,end,gene,0h,2h\n1,1,20,A,1,2\n2,30,50,B,3,4\n", "A=1,2 B=3,4", "1@0,2"},
        {"category,gene,0h,2h\nTF,A,1,2\nTF,B,3,4\n", "A=1,2 B=3,4", "1@0,2"},
        {"No.,gene,0h,2h\n1,A,1,2\n2,B,3,4\n", "A=1,2 B=3,4", "1@0,2"},
        {"gene,0h,2h,logFC,AveExpr,t,P.Value,adj.P.Val,B\nA,1,2,3,4,5,6,7,8\n", "A=1,2", "1@0,2"},
        {"gene,0h,2h,lfcSE,stat,cluster\nA,1,2,3,4,5\n", "A=1,2", "1@0,2"},
    };
    CHECK(CASES);
    static const table_case REFUSED[] = {
        {"gene,0,10\nA,1,err\nB,4,err\nC,1,2\n", .values = "line 2, column 3"},
        {"time,A,B,C\n0,1,low,1\n5,2,low,1\n9,3,0.5,1\n", .values = "'low' of gene 'B'"},
    };
    check_refusals(REFUSED, COUNT(REFUSED));
}

static void the_best_of_several_times_is_taken(void **state)
{
    static const char TABLE[] = "gene,a,b,c\nA,1,2,3\n";
    static const table_case CASES[] = {
        {"timepoint,hours,A\n1,0,1\n2,6,2\n3,24,3\n", "A=1,2,3", "1@0,6,24"},
        {"age,time,A\n34,0,1\n34,6,2\n34,24,3\n", "A=1,2,3", "1@0,6,24"},
        {"day,hour,A\n1,0,1\n1,12,2\n2,0,3\n2,12,4\n", "A=1,2,3,4", "1@0,12,24,36"},
        {"day,hours,A\n0,0,1\n0.5,12,2\n2,48,3\n", "A=1,2,3", "1@0,12,48"},
        {"Date,Time,A\n2024-02-28,22:00,1\n2024-03-01,23:00,2\n", "A=1,2", "1@1320,4260"},
        {"gene,time,unit,value\nA,1,min,1\nA,1,h,2\nA,30,min,3\n", "A=1,3,2", "1@1,30,60"},
        {TABLE, "A=1,2,3", "1@0,2,4", .sheet = "sample,age,time\na,30,0\nb,31,2\nc,28,4\n"},
        {TABLE, "A=1,2,3", "1@0,2,30",
         .sheet = "sample,date,time\na,2024-01-01,0\nb,2024-01-01,2\nc,2024-01-02,30\n"},
        {TABLE, "A=1,2,3", "1@0,30,60", .sheet = "sample,time,unit\na,0,min\nb,30,min\nc,1,h\n"},
        {TABLE, "A=1,2,3", "1@0,2,8", .sheet = "sample,rin,harvest (h)\na,9,0\nb,8,2\nc,7,8\n"},
        {TABLE, "A=1,2,3", "1@0,2,8", .sheet = "sample,rin,treatment_time\na,9,0\nb,8,2\nc,7,8\n"},
    };
    CHECK(CASES);
}

static void a_column_counts_if_it_divides_the_samples(void **state)
{
    static const char TABLE[] = "gene,a,b,c,d\nA,1,2,3,4\n", MEDIA[] = "LB[LB/]@0,4 M9[M9/]@0,4";
    static const table_case CASES[] = {
        {"time,media,A,B\n0,LB,1,0\n0,M9,2,0\n4,M9,3,0\n4,LB,4,0\n", "A=1,4,2,3 B=0,0,0,0", MEDIA},
        {"gene,time,media,value\nA,0,LB,1\nA,0,M9,2\nA,4,M9,3\nA,4,LB,4\n", "A=1,4,2,3", MEDIA},
        {TABLE, "A=1,4,2,3", MEDIA, .sheet = "sample,time,media\na,0,LB\nb,0,M9\nc,4,M9\nd,4,LB\n"},
        {TABLE, "A=1,2,3,4", "1@0,2,4,6",
         .sheet = "sample,time,operator\na,0,Jo\nb,2,Al\nc,4,Jo\nd,6,Al\n"},
        {TABLE, "A=1,2,3,4", "1@0,2,4,6",
         .sheet = "sample,time,batch\na,0,1\nb,2,1\nc,4,2\nd,6,2\n"},
        {TABLE, "A=1,4,2,3", "rep1[all/1]@0,4 rep2[all/2]@0,4",
         .sheet = "sample,time,batch\na,0,1\nb,0,2\nc,4,2\nd,4,1\n"},
        {TABLE, "A=2,1,4,3", "pseudotime_x[x/]{cells}@1,3 pseudotime_y[y/]{cells}@1,9",
         .sheet = "cell,pseudotime,branch\na,3,x\nb,1,x\nc,9,y\nd,1,y\n"},
        {TABLE, "A=2,1", "monocle_pseudotime{cells}@1,3",
         .sheet = "cell,monocle_pseudotime\na,3\nb,1\nc,Inf\n"},
        {TABLE, "A=2,1", "1@0,2", .sheet = "Run,title,time\nSRR1,b,0\nSRR2,a,2\n"},
    };
    CHECK(CASES);
}

static void long_tables_show_by_their_shape(void **state)
{
    static const char *const HEADERS[] = {"Var1,Var2,value", "gene,name,value", "gene,x,y",
                                          "Target,Time,Ct", "gene,harvest (h),y"};
    for (size_t i = 0; i < COUNT(HEADERS); i++) {
        char text[TEXT_SIZE] = "";
        APPEND(text, "%s\nA,0,1\nB,0,4\nA,5,2\nB,5,5\nA,20,3\nB,20,6\n", HEADERS[i]);
        check_tables(&(table_case){text, "A=1,2,3 B=4,5,6", .series = "1@0,5,20"}, 1);
    }
    static const table_case CASES[] = {
        {"Var1,Var2,Freq\nt0,A,1\nt5,A,2\nt9,A,3\nt0,B,4\nt5,B,5\nt9,B,6\n", "A=1,2,3 B=4,5,6",
         "1@0,5,9"},
        {"gene,time,normalized,se\nA,0,1,9\nA,5,2,9\n", "A=1,2", "1@0,5"},
    };
    CHECK(CASES);
    check_refusals(&(table_case){"gene,0,10\nA,1,2\nA,1,3\nB,1,1\n", .values = "gene 'A' is on"},
                   1);
}

static void labels_hold_more_than_times(void **state)
{
    static const char *const REPLICATES = "WT_rep1[WT/1]@0,2 WT_rep2[WT/2]@0,2";
    const char *const cases[][2] = {
        {"0m,1h,1h30,2h", "1@0,60,90,120"},
        {"X.10,X0,X10,X20", "1@-10,0,10,20"},
        {"minus1h,0h,1h,2h", "1@-1,0,1,2"},
        {"8am,12pm,4:30 PM,12 am", "1@480,720,990,1440"},
        {"22:00,23:00,00:00,01:00", "1@1320,1380,1440,1500"},
        {"08:00,20:00,08:00,20:00", "1@480,1200 2@480,1200"},
        {"2024/02/28,2024/03/01,2024/03/02,2024/03/05", "1@0,2,3,6"},
        {"0hA,2hA,0hB,2hB", "A[all/A]@0,2 B[all/B]@0,2"},
        {"0h_I,2h_I,0h_II,2h_II", "I[all/I]@0,2 II[all/II]@0,2"},
        {"WT_0h_1.CEL,WT_2h_1.CEL,WT_0h_2.CEL,WT_2h_2.CEL", REPLICATES},
        {"x/WT_0h_1/a.bam,x/WT_2h_1/a.bam,x/WT_0h_2/a.bam,x/WT_2h_2/a.bam", REPLICATES},
        {"SRR1001,SRR1002,SRR1005,SRR1009", "1#4"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[TEXT_SIZE] = "";
        APPEND(text, "gene,%s\nA,1,2,3,4\n", cases[i][0]);
        check_tables(&(table_case){text, "A=1,2,3,4", .series = cases[i][1]}, 1);
    }
}

static void doubts_are_noted(void **state)
{
    static const char *const CASES[][2] = {
        {"gene,WT1,WT2,KO1,KO2\nA,1,2,3,4\n", "the number in 'WT1' was read as a time"},
        {"gene,0,5\nA,1,2\n#2,3,4\n", "as comments; quote their names to keep them: #2"},
        {"gene,time,tpm,count\nA,0,1,2\nA,5,3,4\n", "left out as annotation: count"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        grn_dataset *dataset = NULL;
        assert_ok(grn_dataset_read(write_file("table", CASES[i][0]), NULL, &dataset, &error));
        assert_true(has_note(grn_dataset_notes(dataset), CASES[i][1]));
        grn_dataset_free(dataset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_may_take_two_rows_and_merged_cells),
        cmocka_unit_test(genes_need_not_come_first_nor_samples_last),
        cmocka_unit_test(the_best_of_several_times_is_taken),
        cmocka_unit_test(a_column_counts_if_it_divides_the_samples),
        cmocka_unit_test(long_tables_show_by_their_shape),
        cmocka_unit_test(labels_hold_more_than_times),
        cmocka_unit_test(doubts_are_noted),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
