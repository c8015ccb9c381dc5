/* The rows and columns that describe samples, as people lay them out by hand. */
#include "io/files.h"

#define CHECK(cases) check_tables(cases, COUNT(cases))

static void headers_may_take_several_rows_and_merged_cells(void **state)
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
        {",WT,WT,KO,KO\n,0,5,0,5\nA,1,2,3,4\n", "A=1,2,3,4", "WT@0,5 KO@0,5"},
        {"gene,WT,,KO,\n,0h,5h,0h,5h\nA,1,2,3,4\n", "A=1,2,3,4", "WT@0,5 KO@0,5"},
        {"gene,W,,,,K,,,\n,0h,,5h,,0h,,5h,\n,a,b,a,b,a,b,a,b\nA,1,2,3,4,5,6,7,8\n",
         "A=1,3,2,4,5,7,6,8", "W_a[W/a]@0,5 W_b[W/b]@0,5 K_a[K/a]@0,5 K_b[K/b]@0,5"},
        {"gene,0h,,2h,\n,rep1,rep2,rep1,rep2\nA,1,2,3,4\n", "A=1,3,2,4",
         "rep1[all/1]@0,2 rep2[all/2]@0,2"},
        {",W,W,W,W,K,K,K,K\n,0h,0h,5h,5h,0h,0h,5h,5h\n,r1,r2,r1,r2,r1,r2,r1,r2\nA,1,2,3,4,5,6,7,"
         "8\n",
         "A=1,3,2,4,5,7,6,8", "W_rep1[W/1]@0,5 W_rep2[W/2]@0,5 K_rep1[K/1]@0,5 K_rep2[K/2]@0,5"},
    };
    CHECK(CASES);
    static const table_case REFUSED[] = {
        {"Time (h),A,,B,,\n0,1,2,3,4,5\n2,6,7,8,9,1\n", .values = "column 3 has no name"},
        {"gene,0h,2h,,gene,0h,2h\nA,1,2,,B,3,4\nB,5,6,,A,7,8\n", .values = "side by side"},
    };
    check_refusals(REFUSED, COUNT(REFUSED));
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

static void what_describes_genes_is_no_sample(void **state)
{
    static const char *const HEADINGS[] = {
        "gene_start,gene_end", "start_position,Tax ID", "Gene start (bp),Gene % GC content",
        "2h p-value,padj_2h",  "2h_sd,Detection Pval",  "max,CV",
    };
    for (size_t i = 0; i < COUNT(HEADINGS); i++) {
        char text[TEXT_SIZE] = "";
        APPEND(text, "gene,0h,2h,%s\nA,1,2,3,4\n", HEADINGS[i]);
        check_tables(&(table_case){text, "A=1,2", .series = "1@0,2"}, 1);
    }
    static const table_case CASES[] = {
        {"gene,0h,2h,family\nA,1,2,-\n", "A=1,2", "1@0,2"},
        {"gene,0h_mean,0h_sem,2h_mean,2h_sem\nA,1,2,3,4\n", "A=1,3", "mean@0,2"},
        {"gene,0h_YPD,0h_SD,2h_YPD,2h_SD\nA,1,2,3,4\n", "A=1,3,2,4", "YPD@0,2 SD@0,2"},
        {"time,MAX,period\n0,1,2\n5,3,4\n", "MAX=1,3 period=2,4", "1@0,5"},
        {"...1,time,A\n1,0,1\n2,5,3\n", "A=1,3", "1@0,5"},
        {",Unnamed: 0,gene,0h,2h\n0,0,A,1,2\n1,1,B,3,4\n", "A=1,2 B=3,4", "1@0,2"},
    };
    CHECK(CASES);
    check_refusals(&(table_case){",baseMean,padj\nA,1,2\n", .values = "only annotation"}, 1);
}

static void times_may_be_part_of_a_description(void **state)
{
    static const char TABLE[] = "gene,a,b,c,d\nA,1,2,3,4\n", TWO[] = "WT[WT/]@0,2 KO[KO/]@0,2";
    static const table_case CASES[] = {
        {TABLE, "A=1,2,3,4", TWO, .sheet = "sample,group\na,WT_0h\nb,WT_2h\nc,KO_0h\nd,KO_2h\n"},
        {TABLE, "A=1,3,2,4", "rep1[all/1]@0,2 rep2[all/2]@0,2",
         .sheet = "id,title\na,0h rep1\nb,0h rep2\nc,2h rep1\nd,2h rep2\n"},
        {TABLE, "A=4,3,2,1", "1@0,5,10,60",
         .sheet = "id,ch1\na,time: 1 h\nb,time: 10 min\nc,time: 5 min\nd,time: 0 min\n"},
        {TABLE, "A=1,2,3,4", "H1[H1/]#2 H9[H9/]#2",
         .sheet = "sample,cell line\na,H1\nb,H1\nc,H9\nd,H9\n"},
        {TABLE, "A=1,2,3,4", TWO,
         .sheet = "Run,Experiment,strain,time\na,X1,WT,0\nb,X2,WT,2\nc,X3,KO,0\nd,X4,KO,2\n"},
        {"gene,a,b\nA,1,2\n", "A=1,2", "1@30,120",
         .sheet = "Source Name,Value[age],Unit[age],Value[time],Unit[time]\n"
                  "a,8,week,30,minute\nb,8,week,2,hour\n"},
        {"Zeit (h);Bedingung;A\n0;WT;1\n2;WT;2\n0;KO;3\n2;KO;4\n", "A=1,2,3,4", TWO},
    };
    CHECK(CASES);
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
        {"Well,Sample Name,Target Name,CT\nA1,0h,A,1\nA2,2h,A,2\nB1,0h,B,3\nB2,2h,B,4\n",
         "A=1,2 B=3,4", "1@0,2"},
        {"gene,strain,0h,2h\nA,WT,1,2\nA,KO,3,4\nB,WT,5,6\nB,KO,7,8\n", "A=1,2,3,4 B=5,6,7,8",
         "WT[WT/]@0,2 KO[KO/]@0,2"},
        {"rep,gene,0,2\n1,A,1,2\n1,B,5,6\n2,A,3,4\n2,B,7,8\n", "A=1,2,3,4 B=5,6,7,8",
         "rep1[all/1]@0,2 rep2[all/2]@0,2"},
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
        {"WT_0h_1_S1_L001,WT_2h_1_S2_L001,WT_0h_2_S3_L001,WT_2h_2_S4_L001", REPLICATES},
        {"WT_0h_1_sorted.bam,WT_2h_1_sorted.bam,WT_0h_2_sorted.bam,WT_2h_2_sorted.bam", REPLICATES},
        {"0...2,2...3,0...4,2...5", "1@0,2 2@0,2"},
        {"0',30',1h,2h", "1@0,30,60,120"},
        {"0h,0_5h,1h,1_5h", "1@0,0.5,1,1.5"},
        {"Col-0_0h,Col-0_1h,Col-0_5h,Col-0_9h", "Col-0@0,1,5,9"},
        {"0 jours,1 jour,3 jours,7 jours", "1@0,1,3,7"},
        {"0_WT,30_WT,0_KO,30_KO", "WT@0,30 KO@0,30"},
        {"1h_vs_0h,2h_vs_0h,4h_vs_0h,8h_vs_0h", "vs_0h@1,2,4,8"},
        {"T1/T0,T2/T0,T3/T0,T5/T0", "T0@1,2,3,5"},
        {"3D_0h,3D_2h,2D_0h,2D_2h", "3D@0,2 2D@0,2"},
        {"T47D_t0,T47D_t2,MCF7_t0,MCF7_t2", "T47D@0,2 MCF7@0,2"},
        {"8wk_ZT0,8wk_ZT4,80wk_ZT0,80wk_ZT4", "8wk@0,4 80wk@0,4"},
        {"28.02.2024,01.03.2024,02.03.2024,05.03.2024", "1@0,2,3,6"},
        {"0 days 00:00:00,0 days 02:00:00,1 days 00:00:00,2 days 00:30:00", "1@0,120,1440,2910"},
        {"SRR1001,SRR1002,SRR1005,SRR1009", "1#4"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[TEXT_SIZE] = "";
        APPEND(text, "gene,%s\nA,1,2,3,4\n", cases[i][0]);
        check_tables(&(table_case){text, "A=1,2,3,4", .series = cases[i][1]}, 1);
    }
    check_refusals(&(table_case){"gene,ctrl_1,ctrl_2,2h_1,2h_2,4h_1,4h_2\nA,1,2,3,4,5,6\n",
                                 .values = "'ctrl_1' lacks the time"},
                   1);
}

static void doubts_are_noted(void **state)
{
    static const char *const CASES[][2] = {
        {"gene,WT1,WT2,KO1,KO2\nA,1,2,3,4\n", "the number in 'WT1' was read as a time"},
        {"gene,0,5\nA,1,2\n#2,3,4\n", "as comments; quote their names to keep them: #2"},
        {"gene,time,tpm,count\nA,0,1,2\nA,5,3,4\n", "left out as annotation: count"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        grn_dataset *dataset = nullptr;
        assert_ok(grn_dataset_read(write_file("table", CASES[i][0]), nullptr, &dataset, &error));
        assert_true(has_note(grn_dataset_notes(dataset), CASES[i][1]));
        grn_dataset_free(dataset);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_may_take_several_rows_and_merged_cells),
        cmocka_unit_test(genes_need_not_come_first_nor_samples_last),
        cmocka_unit_test(what_describes_genes_is_no_sample),
        cmocka_unit_test(times_may_be_part_of_a_description),
        cmocka_unit_test(the_best_of_several_times_is_taken),
        cmocka_unit_test(a_column_counts_if_it_divides_the_samples),
        cmocka_unit_test(long_tables_show_by_their_shape),
        cmocka_unit_test(labels_hold_more_than_times),
        cmocka_unit_test(doubts_are_noted),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
