/* Reading one sample's label, such as "WT_15min_rep2": its time, its replicate, and the rest. */
#ifndef GRN_IO_LABEL_H
#define GRN_IO_LABEL_H

typedef enum grn_time_evidence {
    GRN_TIME_ABSENT,
    GRN_TIME_POSSIBLE, /* a number after a name, as in "alpha7", but also in "G1" */
    GRN_TIME_STATED    /* a bare number, a date, or a number with a unit or a word such as "ZT" */
} grn_time_evidence;

/* Units of time, in seconds. */
constexpr int GRN_MINUTE = 60;
constexpr int GRN_HOUR = 60 * GRN_MINUTE;
constexpr int GRN_DAY = 24 * GRN_HOUR;
constexpr int GRN_WEEK = 7 * GRN_DAY;

enum { GRN_LONGEST_LABEL = 256, GRN_LONGEST_REPLICATE = 16 };

typedef struct grn_label {
    grn_time_evidence evidence;
    double time;
    double unit; /* in seconds; 0 if there is none */
    bool is_date;
    bool follows_colon; /* as in BNFinder's "EXP0:3" */
    char group[GRN_LONGEST_LABEL];
    char replicate[GRN_LONGEST_REPLICATE];
} grn_label;

/* What a label's last number is taken for. */
typedef enum grn_label_ending {
    GRN_ENDS_AS_IT_SEEMS,  /* the time, unless another number is marked as that */
    GRN_ENDS_IN_REPLICATE, /* as in "WT_4_1" */
    GRN_ENDS_IN_TIME,      /* as in "T47D_10", whatever the rest seems */
    GRN_ENDS_IN_NAME       /* as in "30_WT", where the first number is the time */
} grn_label_ending;

/* Cheaper than assigning a whole label, most of which is room for text. */
static inline void grn_label_reset(grn_label *label, grn_time_evidence evidence, double time)
{
    label->evidence = evidence;
    label->time = time;
    label->unit = 0;
    label->is_date = label->follows_colon = false;
    *label->group = *label->replicate = '\0';
}

void grn_label_parse(const char *text, grn_label_ending ending, grn_label *label);

/* True for "10", "4h" or "WT_ZT2", but not for "G1". */
bool grn_label_states_time(const char *text);

/* Reads "9:30", "9:30:15" and "4 pm" as times of day, and pandas' "1 days 02:00:00". */
bool grn_label_parse_clock(const char *text, grn_label *label);
/* Reads "2024-03-01" or "01.03.2024", with an optional time of day, into a label that has been
 * reset. */
bool grn_label_parse_date(const char *text, grn_label *label);

#endif
