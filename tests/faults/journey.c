#include "faults/journey.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

/* Two series, with a missing value, a hole in time and a constant gene. */
static const char TABLE[] = "gene,a_0,a_10,a_20,a_30,a_40,a_50,a_60,b_0,b_10,b_20,b_40,b_50,b_60\n"
                            "A,0.1,2.1,2.3,0.2,0.3,2.2,0.4,2.5,0.5,0.2,2.4,2.6,0.1\n"
                            "B,0.3,0.2,2.2,2.4,0.1,0.4,2.3,0.2,2.6,0.4,0.3,2.5,2.7\n"
                            "C,2.2,2.4,2.1,NA,0.2,2.3,2.5,0.3,2.2,0.1,2.6,2.3,0.4\n"
                            "D,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5\n";

int open_journey(void **state)
{
    static journey trip = {.folder = "/tmp/grn-faults-XXXXXX"};
    assert_non_null(mkdtemp(trip.folder));
    snprintf(trip.table, sizeof trip.table, "%s/table.csv", trip.folder);
    snprintf(trip.network, sizeof trip.network, "%s/network.tsv", trip.folder);
    FILE *file = fopen(trip.table, "w");
    fputs(TABLE, file);
    *state = &trip;
    return fclose(file);
}

int close_journey(void **state)
{
    const journey *trip = *state;
    return remove(trip->table) | remove(trip->network) | rmdir(trip->folder);
}

grn_status travel(const journey *trip, const grn_options *options, grn_error **error)
{
    grn_options *copy = nullptr;
    grn_dataset *dataset = nullptr;
    grn_network *network = nullptr;
    grn_status status = grn_options_copy(options, &copy, error);
    if (status == GRN_OK)
        status = grn_dataset_read(trip->table, copy, &dataset, error);
    if (status == GRN_OK)
        status = grn_infer(dataset, copy, &network, error);
    if (status == GRN_OK)
        status = grn_network_write(network, trip->network, copy, error);
    grn_options_free(copy);
    grn_dataset_free(dataset);
    grn_network_free(network);
    return status;
}

static void read_network(const journey *trip, char *text)
{
    FILE *file = fopen(trip->network, "r");
    text[file != nullptr ? fread(text, 1, MOST_BYTES - 1, file) : 0] = '\0';
    if (file != nullptr)
        fclose(file);
}

void rehearse(journey *trip, const grn_options *options)
{
    assert_ok(travel(trip, options, &error));
    read_network(trip, trip->expected);
    assert_non_null(strstr(trip->expected, "regulator\ttarget"));
}

bool has_arrived(const journey *trip)
{
    enum { DOTS_TABLE_AND_NETWORK = 4 };
    char text[MOST_BYTES];
    read_network(trip, text);
    size_t entries = 0;
    DIR *folder = opendir(trip->folder);
    while (readdir(folder) != nullptr)
        entries++;
    closedir(folder);
    return strcmp(text, trip->expected) == 0 && entries == DOTS_TABLE_AND_NETWORK;
}
