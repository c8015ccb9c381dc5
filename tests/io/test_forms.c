/* The forms in which tables are saved. */
#include "io/files.h"

#define VALUES "Abc=1.5,2,3.25 Xyz=-4,0.5,6"
#define TIMES "1@0,10,20"

static void separators_quotes_and_line_ends_change_nothing(void **state)
{
    static const table_case CASES[] = {
        {"gene\t0\t10\t20\nAbc\t1.5\t2\t3.25\nXyz\t-4\t0.5\t6\n", VALUES, .series = TIMES},
        {"gene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"gene;0;10;20\nAbc;1.5;2;3.25\nXyz;-4;0.5;6\n", VALUES, .series = TIMES},
        {"gene 0 10 20\nAbc 1.5 2 3.25\nXyz -4 0.5 6\n", VALUES, .series = TIMES},
        {"  gene    0   10   20\n  Abc   1.5    2 3.25 \n  Xyz    -4  0.5    6\n", VALUES,
         .series = TIMES},
        {"gene, 0, 10, 20\nAbc, 1.5, 2, 3.25\nXyz, -4, 0.5, 6\n", VALUES, .series = TIMES},
        {"\"gene\",\"0\",\"10\",\"20\"\n"
         "\"Abc\",\"1.5\",\"2\",\"3.25\"\n"
         "\"Xyz \" , \"-4\",\"0.5\",\"6\"\n",
         VALUES, .series = TIMES},
        {"\uFEFFgene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"gene\t0\t10\t20\r\nAbc\t1.5\t2\t3.25\r\nXyz\t-4\t0.5\t6\r\n", VALUES, .series = TIMES},
        {"gene\t0\t10\t20\rAbc\t1.5\t2\t3.25\rXyz\t-4\t0.5\t6\r", VALUES, .series = TIMES},
        {"gene\t0\t10\t20\r\r\nAbc\t1.5\t2\t3.25\r\r\nXyz\t-4\t0.5\t6\r\r\n", VALUES,
         .series = TIMES},
        {"gene\t0\t10\t20\nAbc\t1.5\t2\t3.25\nXyz\t-4\t0.5\t6", VALUES, .series = TIMES},
        {"gene,0,10,20,\nAbc,1.5,2,3.25,\nXyz,-4,0.5,6,\n", VALUES, .series = TIMES},
        {"gene,0,10,20\nAbc,1.5,2,3.25,\nXyz,-4,0.5,6,,\n", VALUES, .series = TIMES},
        {",gene,0,10,20\n,Abc,1.5,2,3.25\n,Xyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"\n\ngene,0,10,20\n \nAbc,1.5,2,3.25\n,,,\nXyz,-4,0.5,6\n,,,\n\n", VALUES,
         .series = TIMES},
        {"gene,0,10,20\nAbc\u00A0,1.5e0,+2,3.250\nXyz,\u22124,.5,6.\n", VALUES, .series = TIMES},
    };
    check_tables(CASES, COUNT(CASES));
}

static void titles_comments_and_footnotes_are_skipped(void **state)
{
    static const table_case CASES[] = {
        {"Heat shock, run 2\n\ngene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES,
         .series = TIMES},
        {"Heat shock,,,\n,,,\ngene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES,
         .series = TIMES},
        {"Exported,2024-01-05\n"
         "Samples,3\n"
         "By,me\n"
         "\n"
         "gene,0,10,20\n"
         "Abc,1.5,2,3.25\n"
         "Xyz,-4,0.5,6\n",
         VALUES, .series = TIMES},
        {"sep=;\ngene;0;10;20\nAbc;1.5;2;3.25\nXyz;-4;0.5;6\n", VALUES, .series = TIMES},
        {"# one, two, three, four\n# \"\ngene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES,
         .series = TIMES},
        {"#gene\t0\t10\t20\nAbc\t1.5\t2\t3.25\nXyz\t-4\t0.5\t6\n", VALUES, .series = TIMES},
        {"#\tAbc,Xyz,time\n1.5,-4,0\n2,0.5,10\n3.25,6,20\n", VALUES, .series = TIMES},
        {"# time Abc Xyz\n0 1.5 -4\n10 2 0.5\n20 3.25 6\n", VALUES, .series = TIMES},
        {"Heat shock in yeast\ngene 0 10 20\nAbc 1.5 2 3.25\nXyz -4 0.5 6\n", VALUES,
         .series = TIMES},
        {"A long title of many more words\ngene 0 10 20\nAbc 1.5 2 3.25\nXyz -4 0.5 6\n", VALUES,
         .series = TIMES},
        {"```\ngene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n```\n", VALUES, .series = TIMES},
        {"gene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n\nSource: our lab,,,\n", VALUES,
         .series = TIMES},
        {"gene,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\nTotal,-2.5,2.5,9.25\n", VALUES,
         .series = TIMES},
        {"time,Abc,Xyz\n-,-,-\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"time,Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\nTotal,6.75,2.5\n", VALUES, .series = TIMES},
        {"gene,0,10,20\nAbc,1.5,2,3.25\n# a remark\ngene,0,10,20\nXyz,-4,0.5,6\n", VALUES,
         .series = TIMES},
    };
    check_tables(CASES, COUNT(CASES));
}

static void decimal_commas_are_told_from_thousands(void **state)
{
    static const table_case CASES[] = {
        {"gene;0;10;20\nAbc;1,5;2;3,25\nXyz;-4;0,5;6\n", VALUES, .series = TIMES},
        {"gene\t0\t10\t20\nAbc\t1,5\t2\t3,25\nXyz\t-4\t0,5\t6\n", VALUES, .series = TIMES},
        {"gene,0,10,20\nAbc,\"1,5\",2,\"3,25\"\nXyz,-4,\"0,5\",6\n", VALUES, .series = TIMES},
        {"\"0\" \"10\" \"20\"\n\"Abc\" 1,5 2 3,25\n\"Xyz\" -4 0,5 6\n", VALUES, .series = TIMES},
        {"gene;0;0,5;1\nA;1,234;2;3\nB;4;5;6\n", "A=1.234,2,3 B=4,5,6", .series = "1@0,0.5,1"},
        {"gene\t0\t1\nA\t1,234\t2,500\nB\t3,000\t4,125\n", .values = "A=1.234,2.5 B=3,4.125"},
        {"gene\t0\t1\nA\t1,234\t2.5\nB\t1,000,000\t4\n", .values = "A=1234,2.5 B=1000000,4"},
        {"gene,0,1\nA,\"1,234\",2.5\nB,3,4\n", .values = "A=1234,2.5 B=3,4"},
        {"gene;0;1\nA;1.234,5;1.000\nB;1\u00A0234,5;4\n", .values = "A=1234.5,1000 B=1234.5,4"},
        {"gene\t0\t1\nA\t1,234\t2\nB\t3\t4\n", "A=1234,2 B=3,4", .settings = "decimal=point"},
        {"gene\t0\t1\nA\t1,234\t2\nB\t3\t4\n", "A=1.234,2 B=3,4", .settings = "decimal=comma"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void headers_may_be_short_or_absent(void **state)
{
    static const table_case CASES[] = {
        {"0\t10\t20\nAbc\t1.5\t2\t3.25\nXyz\t-4\t0.5\t6\n", VALUES, .series = TIMES},
        {"\t0\t10\t20\nAbc\t1.5\t2\t3.25\nXyz\t-4\t0.5\t6\n", VALUES, .series = TIMES},
        {"\"\",\"0\",\"10\",\"20\"\n\"Abc\",1.5,2,3.25\n\"Xyz\",-4,0.5,6\n", VALUES,
         .series = TIMES},
        {"whatever,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"time,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {",gene,0,10,20\n0,Abc,1.5,2,3.25\n1,Xyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"\"\",\"t\",\"Abc\",\"Xyz\"\n\"1\",0,1.5,-4\n\"2\",10,2,0.5\n\"3\",20,3.25,6\n", VALUES,
         .series = TIMES},
        {"\"time\" \"Abc\" \"Xyz\"\n\"1\" 0 1.5 -4\n\"2\" 10 2 0.5\n\"3\" 20 3.25 6\n", VALUES,
         .series = TIMES},
        {"A,1.3,2.7,3.1\nB,-4,0.5,6\n", "A=1.3,2.7,3.1 B=-4,0.5,6", .series = "1#3"},
        {"Abc,Xyz\n1.5,-4\n2,0.5\n3.25,6\n", VALUES, .series = "1#3"},
        {"1.5 -4\n2 0.5\n3.25 6\n", "G1=1.5,2,3.25 G2=-4,0.5,6", .series = "1#3"},
        {"A,0,1,1,2\nB,1,0,2,2\n", "A=0,1,1,2 B=1,0,2,2", .series = "1#4"},
        {"A,120,560,340\nB,7,8,5\n", "A=120,560,340 B=7,8,5", .series = "1#3"},
        {"0 .5\n5 .1\n10 .7\n15 .2\n20 .3\n", "G1=0.5,0.1,0.7,0.2,0.3", .series = "1@0,5,10,15,20"},
        {"A\n1\n3\n2\n", "A=1,3,2", .series = "1#3"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void the_axis_with_times_holds_the_samples(void **state)
{
    static const table_case CASES[] = {
        {"time,Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"gene,Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {",Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"Time (h),Abc,Xyz\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"Abc,Xyz,time\n1.5,-4,0\n2,0.5,10\n3.25,6,20\n", VALUES, .series = TIMES},
        {"sample,hours,Abc,Xyz\na,0,1.5,-4\nb,10,2,0.5\nc,20,3.25,6\n", VALUES, .series = TIMES},
        {"id,a,b,c\ntime,0,10,20\nAbc,1.5,2,3.25\nXyz,-4,0.5,6\n", VALUES, .series = TIMES},
        {"time,Abc,Xyz\n20,3.25,6\n0,1.5,-4\n10,2,0.5\n", VALUES, .series = TIMES},
        {",G1,G2\n0h,1,2\n1h,3,4\n", "G1=1,3 G2=2,4", .series = "1@0,1"},
        {",G1,G2,G3\n1,1,2,3\n2,4,5,6\n", "G1=1,4 G2=2,5 G3=3,6", .series = "1@1,2"},
        {",0,1,2\nG1,1,2,3\nG2,4,5,6\n", .values = "G1=1,2,3 G2=4,5,6"},
        {",A,B\nalpha0,1,2\nalpha7,3,4\n", "A=1,3 B=2,4", .series = "alpha@0,7"},
        {",ctrl,heat\nCLN1,1,2\nCLN2,3,4\nCLB1,5,6\nCLB2,7,8\n",
         "CLN1=1,2 CLN2=3,4 CLB1=5,6 CLB2=7,8", .series = "1#2"},
        {",a,b\n7157,1,2\n672,3,4\n", .values = "7157=1,2 672=3,4"},
        {"ID_REF,GSM1,GSM2\n1,5,6\n2,7,8\n", .values = "1=5,6 2=7,8"},
        {"locus2,0h,2h\n10,1,2\n20,3,4\n", .values = "10=1,2 20=3,4"},
        {"Time,7157,672\n0,1,2\n5,3,4\n", .values = "7157=1,3 672=2,4"},
        {",A,B\nx,1,2\ny,3,4\n", .values = "x=1,2 y=3,4"},
        {",A,B\nx,1,2\ny,3,4\n", "A=1,3 B=2,4", .settings = "genes-in=columns"},
        {"1 2 3\n6 5 4\n", "G1=1,2,3 G2=6,5,4", .settings = "genes-in=rows"},
        {"0,10,20,gene\n1.5,2,3.25,Abc\n-4,0.5,6,Xyz\n", VALUES, .series = TIMES},
        /* Genes whose names are also headings. */
        {"gene,1,2,3\nT,0,1,2\nA,1,0,1\nD,1,2,3\n", "T=0,1,2 A=1,0,1 D=1,2,3", .series = "1@1,2,3"},
        {"gene,1,2,3\nday,0,1,2\nA,1,0,1\nTime,1,2,3\n", "day=0,1,2 A=1,0,1 Time=1,2,3",
         .series = "1@1,2,3"},
        {"gene,1,2,3\nrep,0,1,2\nA,1,0,1\nCond,1,2,3\n", "rep=0,1,2 A=1,0,1 Cond=1,2,3",
         .series = "1@1,2,3"},
        {"gene,1,2,3\nLength,0,1,2\nA,1,0,1\nStart,1,2,3\n", "Length=0,1,2 A=1,0,1 Start=1,2,3",
         .series = "1@1,2,3"},
        {"gene,0,5,10\nTime,1,2,3\nA,1,0,1\n", .values = "Time=1,2,3 A=1,0,1"},
        {"gene,a,b,c\nTime,.31,.12,.5\nA,1,0,1\n", .values = "Time=0.31,0.12,0.5 A=1,0,1"},
        {"time,D,A,min\n0,0,1,1\n1,1,0,2\n2,2,1,3\n", .values = "D=0,1,2 A=1,0,1 min=1,2,3"},
        {"D,A,H\n0,1,0\n1,0,0\n0,1,1\n1,1,1\n", .values = "D=0,1,0,1 A=1,0,1,1 H=0,0,1,1"},
        {"time,protein,mRNA\n0,1,0\n1,1,1\n2,0,1\n", .values = "protein=1,1,0 mRNA=0,1,1"},
        {"T,rep,h\n.3,.5,.2\n.1,.7,.9\n.2,.4,.6\n",
         .values = "T=0.3,0.1,0.2 rep=0.5,0.7,0.4 h=0.2,0.9,0.6"},
        {"gene,0,1\ngid,1,2\nT,.4,.3\nlength,5,6\nrep,.7,.8\nend,8,9\nA,1,2\n",
         .values = "gid=1,2 T=0.4,0.3 length=5,6 rep=0.7,0.8 end=8,9 A=1,2"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void long_tables_are_pivoted(void **state)
{
    static const table_case CASES[] = {
        {"gene,time,value\n"
         "Abc,0,1.5\n"
         "Abc,10,2\n"
         "Abc,20,3.25\n"
         "Xyz,0,-4\n"
         "Xyz,10,0.5\n"
         "Xyz,20,6\n",
         VALUES, .series = TIMES},
        {"Hours,Locus2,log2FC\n"
         "20,Abc,3.25\n"
         "0,Xyz,-4\n"
         "0,Abc,1.5\n"
         "10,Abc,2\n"
         "10,Xyz,0.5\n"
         "20,Xyz,6\n",
         VALUES, .series = TIMES},
        {"Abc,0,1.5\nAbc,10,2\nAbc,20,3.25\nXyz,0,-4\nXyz,10,0.5\nXyz,20,6\n", VALUES,
         .series = TIMES},
        {",gene,sample,tpm,sd\n"
         "1,Abc,0h,1.5,1\n"
         "2,Abc,10h,2,1\n"
         "3,Abc,20h,3.25,1\n"
         "4,Xyz,0h,-4,1\n"
         "5,Xyz,10h,0.5,1\n"
         "6,Xyz,20h,6,1\n",
         VALUES, .series = TIMES},
        {"series,gene,time,value\nx,A,0,1\nx,A,5,2\ny,A,0,3\ny,A,5,4\nx,B,0,5\n",
         "A=1,2,3,4 B=5,nan,nan,nan", .series = "x@0,5 y@0,5"},
        {"gene,time,value\nA,0,1\nA,0,3\nA,5,2\nA,5,4\n", "A=1,2,3,4",
         .series = "rep1[all/1]@0,5 rep2[all/2]@0,5"},
        {"series,gene,time,value\n"
         "heat,A,0,1\n"
         "Heat,A,5,2\n"
         "heat,B,0,3\n"
         "heat,B,5,4\n"
         "Total,,,10\n",
         "A=1,2 B=3,4", .series = "heat@0,5"},
        {"series,gene,time,value\nAa,A,0,1\nAa,A,5,2\naa,A,0,3\naa,A,5,4\n", "A=1,2,3,4",
         .series = "Aa@0,5 aa@0,5"},
        {"gene,time,wt,ko\nA,0,1,3\nA,5,2,4\n", "A=1,2,3,4", .series = "wt@0,5 ko@0,5"},
        {"gene,time,value\nA,0,1\nA,0,3\nA,5,4\nB,0,6\nB,5,7\n", "A=2,4 B=6,7",
         .settings = "duplicates=mean"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void annotations_of_other_programs_are_not_data(void **state)
{
    static const table_case CASES[] = {
        {"gene,about,0,10,20,kegg\nAbc,\"a, b\",1.5,2,3.25,x;y\nXyz,,-4,0.5,6,z\n", VALUES,
         .series = TIMES},
        {"# Program:featureCounts v2.0; Command:\"featureCounts\" \"-a\"\n"
         "Geneid\tChr\tStart\tEnd\tStrand\tLength\tout/0h.bam\tout/10h.bam\tout/20h.bam\n"
         "Abc\t1\t5\t90\t+\t86\t1.5\t2\t3.25\n"
         "Xyz\t2;2\t5;50\t9;70\t-;-\t26\t-4\t0.5\t6\n",
         VALUES, .series = TIMES},
        {"#1.2\n"
         "2\t3\n"
         "Name\tDescription\t0\t10\t20\n"
         "Abc\tna\t1.5\t2\t3.25\n"
         "Xyz\tna\t-4\t0.5\t6\n",
         VALUES, .series = TIMES},
        {"#1.3\n"
         "2\t3\t1\t2\n"
         "id\tgc\ta\tb\tc\n"
         "rin\tna\t9\t8\t9\n"
         "time\tna\t0\t10\t20\n"
         "Abc\t0.4\t1.5\t2\t3.25\n"
         "Xyz\t0.6\t-4\t0.5\t6\n",
         VALUES, .series = TIMES},
        {"YORF\tNAME\tGWEIGHT\t0\t10\t20\n"
         "EWEIGHT\t\t\t1\t1\t1\n"
         "Abc\tone\t1\t1.5\t2\t3.25\n"
         "Xyz\ttwo\t1\t-4\t0.5\t6\n",
         VALUES, .series = TIMES},
        {"GID\tYORF\tNAME\tGWEIGHT\t0\t10\t20\n"
         "AID\t\t\t\tARRY0X\tARRY1X\tARRY2X\n"
         "EWEIGHT\t\t\t\t1\t1\t1\n"
         "GENE1X\tAbc\tone\t1\t1.5\t2\t3.25\n"
         "GENE0X\tXyz\ttwo\t1\t-4\t0.5\t6\n",
         VALUES, .series = TIMES},
        {"gene,0,10,20\n"
         "Abc,1.5,2,3.25\n"
         "Xyz,-4,0.5,6\n"
         "__no_feature,9,9,9\n"
         "__ambiguous,1,1,1\n",
         VALUES, .series = TIMES},
        {"time,Abc,Xyz\nmin,a.u.,a.u.\n0,1.5,-4\n10,2,0.5\n20,3.25,6\n", VALUES, .series = TIMES},
        {"!Series_title\t\"a, b\"\n"
         "\n"
         "!Sample_title\t\"x\"\t\"y\"\t\"z\"\n"
         "!series_matrix_table_begin\n"
         "\"ID_REF\"\t\"GSM1\"\t\"GSM2\"\t\"GSM3\"\n"
         "\"Abc\"\t1.5\t2\t3.25\n"
         "\"Xyz\"\t-4\t0.5\t6\n"
         "!series_matrix_table_end\n",
         VALUES, TIMES, .sheet = "sample,time\nGSM1,0\nGSM2,10\nGSM3,20\n"},
        {"^DATASET = GDS1\n"
         "#GSM1 = Value for GSM1\n"
         "!dataset_table_begin\n"
         "ID_REF\tIDENTIFIER\tGSM1\tGSM2\tGSM3\n"
         "Abc\ta\t1.5\t2\t3.25\n"
         "Xyz\tx\t-4\t0.5\t6\n"
         "!dataset_table_end\n",
         VALUES, .series = "1#3"},
        {"#perturbed E1 A B\n"
         "#perturbed E2 B\n"
         "conditions\tE0:0\tE0:1\tE1:0\tE1:1\tE2:0\tE2:1\n"
         "A\t0\t1\t0\t0\t1\t0\n"
         "B\t1\t1\t0\t0\t0\t0\n",
         "A=0,1,0,0,1,0 B=1,1,0,0,0,0", .series = "E0@0,1 E1!A!B@0,1 E2!B@0,1"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void missing_values_and_repeated_genes(void **state)
{
    static const table_case CASES[] = {
        {"gene,0,1,2,3,4,5\nA,NA,NaN,null,#N/A,,1\nB,n/a,nan,-,None,2,\n",
         .values = "A=nan,nan,nan,nan,nan,1 B=nan,nan,nan,nan,2,nan"},
        {"gene,0,1,2\nA,NA,1,2\nB,NA,NA,NA\n", .values = "A=nan,1,2 B=nan,nan,nan"},
        {"A,B\n#N/A,1\n2,3\n", .values = "A=nan,2 B=1,3"},
        {"gene,0,1\nA,1,NA\nB,5,6\nA,3,4\nA,8,2\n", "A=4,3 B=5,6", .settings = "duplicates=mean"},
        {"gene,0,1\nA,1,2\nB,5,6\nA,3,4\n", "A=1,2 B=5,6", .settings = "duplicates=first"},
    };
    check_tables(CASES, COUNT(CASES));
}

static void bad_tables_are_refused_with_the_place(void **state)
{
    static const table_case CASES[] = {
        {"", .values = "table: the file is empty"},
        {"gene,0,1\n", .values = "a header but no rows"},
        {"gene,0,1\nA,1,2\nB,3,Inf\n",
         .values = "line 3, column 3: the value 'Inf' of gene 'B' is infinite"},
        {"gene,0,1\nA,1,1e999\n", .values = "is infinite"},
        {"time,A,B\n0,1,2\n1,3,low\n",
         .values = "line 3, column 3: the value 'low' of gene 'B' is not a number"},
        {"gene,0,1\nA,x,y\nB,1,2\nC,x,y\nD,1,2\nE,1,2\n", .values = "line 4, column 2"},
        {"gene,0,1\nA,#DIV/0!,2\nB,1,2\n", .values = "line 2, column 2"},
        {"gene,0,1\nA,0x10,2\nB,1,2\n", .values = "line 2, column 2"},
        {"gene,0,1\nA,1,2\n\nB,1,2\nA,3,4\n",
         .values = "gene 'A' is on lines 2 and 5; set the option 'duplicates'"},
        {"time,A,B,A\n0,1,2,3\n1,1,2,3\n", .values = "gene 'A' is in columns 2 and 4"},
        {"gene,time,value\nA,0,1\nA,1,2\nB,0,1\nB,1,2\nA,0,3\n",
         .values = "gene 'A' is on lines 2 and 6"},
        {"gene,0,1\nA,1,2\n,3,4\n", .values = "the gene on line 3 has no name"},
        {"gene,0,1,2\nA,1,2,3\nB,1,2,3\nC,1",
         .values = "line 4 has 2 cells, but the table has 4 columns"},
        {"gene,0,1\nA,1,2\nB,1,2,5\nC,1,2\n", .values = "line 3 has 4 cells"},
        {"gene\t0\t1\nA\t1,234\t2\nB\t3\t4\n", .values = "set the option 'decimal'"},
        {"gene;0;1\nA;1,5;2,5\nB;3.5;4\n", .values = "another decimal mark"},
        {"gene,control,1h,2h,4h\nA,1,2,3,4\n", .values = "'control' lacks the time"},
        {"gene,0,about 5,10,15\nA,1,2,3,4\n", .values = "'about 5' lacks"},
        {"date,A,B\n1/2/2024,1,2\n2/2/2024,3,4\n", .values = "has '1/2/2024' for its time"},
        {"gene,5,10min,1h\nA,1,2,3\n", .values = "'5' lacks the time or the unit"},
        {"time,A\n0,1\nlate,2\n5,3\n", .values = "has 'late' for its time"},
        {"a,b\nc,d\n", .values = "no column of numbers"},
        {"#1.2\n3\t1\nName\tDescription\ta\nA\tna\t1\n", .values = "promises 3 genes"},
        {"!series_matrix_table_begin\nID_REF\tGSM1\n!series_matrix_table_end\n",
         .values = "GEO file is empty"},
    };
    check_refusals(CASES, COUNT(CASES));
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_quotes_and_line_ends_change_nothing),
        cmocka_unit_test(titles_comments_and_footnotes_are_skipped),
        cmocka_unit_test(decimal_commas_are_told_from_thousands),
        cmocka_unit_test(headers_may_be_short_or_absent),
        cmocka_unit_test(the_axis_with_times_holds_the_samples),
        cmocka_unit_test(long_tables_are_pivoted),
        cmocka_unit_test(annotations_of_other_programs_are_not_data),
        cmocka_unit_test(missing_values_and_repeated_genes),
        cmocka_unit_test(bad_tables_are_refused_with_the_place),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
