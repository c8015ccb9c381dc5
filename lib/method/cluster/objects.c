/* Datasets, networks and options as the fields of messages. */
#include "method/cluster/bytes.h"

#include "core/memory.h"
#include "data/dataset.h"
#include "network/network.h"

#include <string.h>

static void pack_texts(grn_bytes *message, char *const *texts, size_t count)
{
    grn_pack_size(message, count);
    for (size_t i = 0; i < count; i++)
        grn_pack_text(message, texts[i]);
}

/* Release the names whether or not this succeeds. */
static grn_status unpack_names(grn_unpacker *from, grn_names **names, grn_error **error)
{
    GRN_CHECK(grn_names_new(names, error));
    for (size_t left = grn_unpack_count(from, 1); left > 0; left--)
        GRN_CHECK(grn_names_intern(*names, grn_unpack_text(from), nullptr, error));
    return grn_unpacker_check(from, true, error);
}

static grn_status unpack_notes(grn_unpacker *from, grn_notes *notes, grn_error **error)
{
    for (size_t left = grn_unpack_count(from, 1); left > 0; left--)
        GRN_CHECK(grn_notes_add(notes, grn_unpack_text(from), error));
    return grn_unpacker_check(from, true, error);
}

static void pack_series(grn_bytes *message, const grn_dataset *dataset)
{
    grn_pack_size(message, dataset->series_count);
    for (size_t i = 0; i < dataset->series_count; i++)
        grn_pack_size(message, grn_series_length(dataset, i));
    for (size_t i = 0; i < dataset->series_count; i++) {
        const grn_series *series = &dataset->series[i];
        grn_pack_size(message, (size_t)series->kind);
        grn_pack_text(message, series->name);
        grn_pack_text(message, series->condition);
        grn_pack_text(message, series->replicate);
        grn_pack_size(message, series->clamped_count);
        for (size_t clamp = 0; clamp < series->clamped_count; clamp++)
            grn_pack_size(message, series->clamped[clamp]);
    }
}

static const char *unpack_label(grn_unpacker *from)
{
    const char *text = grn_unpack_text(from);
    return *text != '\0' ? text : nullptr;
}

static grn_status unpack_series(grn_unpacker *from, grn_dataset *dataset, grn_error **error)
{
    const size_t count = grn_unpack_count(from, sizeof(uint64_t));
    size_t *lengths = nullptr;
    GRN_CHECK(GRN_ALLOCATE(lengths, count, error));
    for (size_t i = 0; i < count; i++)
        lengths[i] = grn_unpack_size(from);
    const grn_status status = grn_dataset_set_series(dataset, lengths, count, error);
    grn_free(lengths);
    GRN_CHECK(status);

    for (size_t i = 0; i < count; i++) {
        const grn_series_kind kind = (grn_series_kind)grn_unpack_size(from);
        const char *name = unpack_label(from);
        const char *condition = unpack_label(from);
        const char *replicate = unpack_label(from);
        GRN_CHECK(grn_dataset_set_series_kind(dataset, i, kind, error));
        GRN_CHECK(grn_dataset_set_series_labels(dataset, i, name, condition, replicate, error));
        for (size_t left = grn_unpack_count(from, sizeof(uint64_t)); left > 0; left--)
            GRN_CHECK(grn_dataset_clamp(dataset, i, grn_unpack_size(from), error));
    }
    return GRN_OK;
}

static grn_status unpack_sample_names(grn_unpacker *from, grn_dataset *dataset, grn_error **error)
{
    if (grn_unpack_size(from) == 0)
        return GRN_OK;
    const char **names = nullptr;
    GRN_CHECK(GRN_ALLOCATE(names, dataset->sample_count, error));
    for (size_t i = 0; i < dataset->sample_count; i++)
        names[i] = grn_unpack_text(from);
    const grn_status status = grn_dataset_set_sample_names(dataset, names, error);
    grn_free(names);
    return status;
}

static void pack_cuts(grn_bytes *message, const grn_dataset *dataset)
{
    grn_pack_size(message, dataset->levels != nullptr);
    if (dataset->levels == nullptr)
        return;
    const size_t total = dataset->cut_starts[dataset->gene_count];
    grn_pack_size(message, total);
    grn_pack(message, dataset->cuts, total * sizeof *dataset->cuts);
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        grn_pack_size(message, grn_dataset_level_count(dataset, gene) - 1);
}

/* The levels are the values. */
static grn_status unpack_cuts(grn_unpacker *from, grn_dataset *dataset, grn_error **error)
{
    if (grn_unpack_size(from) == 0)
        return GRN_OK;
    const size_t total = grn_unpack_count(from, sizeof *dataset->cuts);
    GRN_CHECK(GRN_ALLOCATE(dataset->cuts, total, error));
    GRN_CHECK(GRN_ALLOCATE(dataset->cut_starts, dataset->gene_count + 1, error));
    GRN_CHECK(GRN_ALLOCATE(dataset->levels, dataset->gene_count * dataset->sample_count, error));
    grn_unpack(from, dataset->cuts, total * sizeof *dataset->cuts);
    bool fits = true;
    for (size_t gene = 0, cell = 0; gene < dataset->gene_count; gene++) {
        const size_t count = grn_unpack_size(from);
        dataset->cut_starts[gene + 1] = dataset->cut_starts[gene] + count;
        for (size_t sample = 0; sample < dataset->sample_count; sample++, cell++) {
            const double level = dataset->values[cell];
            fits &= count < GRN_MAX_LEVELS && level >= 0 && level <= (double)count;
            dataset->levels[cell] = fits ? (uint8_t)level : 0;
        }
    }
    return grn_unpacker_check(from, fits && dataset->cut_starts[dataset->gene_count] == total,
                              error);
}

void grn_pack_dataset(grn_bytes *message, const grn_dataset *dataset)
{
    const size_t row_size = dataset->sample_count * sizeof(double);
    pack_texts(message, dataset->genes->texts, dataset->gene_count);
    grn_pack_size(message, dataset->sample_count);
    grn_pack(message, dataset->values, dataset->gene_count * row_size);
    pack_series(message, dataset);
    grn_pack(message, dataset->times, row_size);
    grn_pack_size(message, dataset->has_times);
    grn_pack_real(message, dataset->time_step);
    pack_texts(message, dataset->sample_names, dataset->sample_names ? dataset->sample_count : 0);
    pack_cuts(message, dataset);
    pack_texts(message, dataset->notes.texts, dataset->notes.count);
}

grn_status grn_unpack_dataset(grn_unpacker *from, grn_dataset **dataset, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    grn_dataset *made = nullptr;
    GRN_TRY(unpack_names(from, &genes, error));
    const size_t sample_count = grn_unpack_count(from, genes->count * sizeof(double));
    GRN_TRY(grn_dataset_create(genes, sample_count, &made, error));
    grn_unpack(from, made->values, genes->count * sample_count * sizeof(double));
    GRN_TRY(unpack_series(from, made, error));
    grn_unpack(from, made->times, sample_count * sizeof(double));
    made->has_times = grn_unpack_size(from) != 0;
    made->time_step = grn_unpack_real(from);
    GRN_TRY(unpack_sample_names(from, made, error));
    GRN_TRY(unpack_cuts(from, made, error));
    status = unpack_notes(from, &made->notes, error);
cleanup:
    grn_release(genes);
    *dataset = grn_keep_if_ok(made, status);
    return status;
}

/* Unlike grn_arc, it has no padding. */
typedef struct packed_arc {
    uint32_t regulator, target;
    int32_t lag;
    int16_t sign, directed;
    double weight;
} packed_arc;

void grn_pack_network(grn_bytes *message, const grn_network *network)
{
    pack_texts(message, network->genes->texts, network->genes->count);
    grn_pack_size(message, network->arc_count);
    for (size_t i = 0; i < network->arc_count; i++) {
        const grn_arc arc = network->arcs[i];
        grn_pack(
            message,
            &(packed_arc){arc.regulator, arc.target, arc.lag, arc.sign, arc.directed, arc.weight},
            sizeof(packed_arc));
    }
    grn_pack_real(message, network->time_step);
    grn_pack_real(message, network->score);
    grn_pack_real(message, network->arcs_by_chance);
    pack_texts(message, network->notes.texts, network->notes.count);
}

grn_status grn_unpack_network(grn_unpacker *from, grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *genes = nullptr;
    grn_network *made = nullptr;
    GRN_TRY(unpack_names(from, &genes, error));
    GRN_TRY(grn_network_create(genes, &made, error));
    for (size_t left = grn_unpack_count(from, sizeof(packed_arc)); left > 0; left--) {
        packed_arc arc = {};
        grn_unpack(from, &arc, sizeof arc);
        GRN_TRY(grn_network_add_arc(made, arc.regulator, arc.target, arc.lag, arc.sign, arc.weight,
                                    arc.directed, error));
    }
    made->time_step = grn_unpack_real(from);
    made->score = grn_unpack_real(from);
    made->arcs_by_chance = grn_unpack_real(from);
    status = unpack_notes(from, &made->notes, error);
cleanup:
    grn_release(genes);
    *network = grn_keep_if_ok(made, status);
    return status;
}

static bool is_text(const grn_option *option)
{
    return option->type == GRN_OPTION_TEXT || option->type == GRN_OPTION_PART ||
           option->type == GRN_OPTION_TABLE;
}

static bool is_list(const grn_option *option)
{
    return option->type == GRN_OPTION_NAMES || option->type == GRN_OPTION_GENES;
}

/* An empty name ends the list. */
void grn_pack_options(grn_bytes *message, const grn_options *options)
{
    for (size_t i = 0; options != nullptr && i < options->count; i++) {
        const grn_setting *setting = &options->settings[i];
        const grn_option *option = setting->option;
        const grn_names *list = setting->object;
        if (strcmp(option->name, grn_threads_option.name) == 0 ||
            (is_text(option) && setting->object != nullptr))
            continue;
        grn_pack_text(message, option->name);
        if (is_text(option))
            grn_pack_text(message, setting->text);
        else if (is_list(option))
            pack_texts(message, list->texts, list->count);
        else if (option->type == GRN_OPTION_DATASET)
            grn_pack_dataset(message, setting->object);
        else if (option->type == GRN_OPTION_NETWORK)
            grn_pack_network(message, setting->object);
        else
            grn_pack_real(message, setting->number);
    }
    grn_pack_text(message, "");
}

static grn_status unpack_setting(grn_unpacker *from, const grn_option *option, grn_options *options,
                                 grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *list = nullptr;
    grn_dataset *dataset = nullptr;
    grn_network *network = nullptr;
    if (is_text(option)) {
        status = grn_options_set_text(options, option->name, grn_unpack_text(from), error);
    } else if (is_list(option)) {
        GRN_TRY(unpack_names(from, &list, error));
        status =
            grn_options_store(options, (grn_setting){option, .object = grn_retain(list)}, error);
    } else if (option->type == GRN_OPTION_DATASET) {
        GRN_TRY(grn_unpack_dataset(from, &dataset, error));
        status = grn_options_set_dataset(options, option->name, dataset, error);
    } else if (option->type == GRN_OPTION_NETWORK) {
        GRN_TRY(grn_unpack_network(from, &network, error));
        status = grn_options_set_network(options, option->name, network, error);
    } else {
        status = grn_options_set_real(options, option->name, grn_unpack_real(from), error);
    }
cleanup:
    grn_release(list);
    grn_release(dataset);
    grn_release(network);
    return status;
}

grn_status grn_unpack_options(grn_unpacker *from, grn_options *options, grn_error **error)
{
    for (const char *name = nullptr; *(name = grn_unpack_text(from)) != '\0';) {
        const grn_option *option = grn_catalog_option(options->catalog, name);
        GRN_CHECK(grn_unpacker_check(from, option != nullptr, error));
        GRN_CHECK(unpack_setting(from, option, options, error));
    }
    return grn_unpacker_check(from, true, error);
}

grn_status grn_dataset_to_bytes(const grn_dataset *dataset, grn_bytes **bytes, grn_error **error)
{
    GRN_OUTPUT(bytes);
    GRN_REQUIRE(dataset != nullptr);
    grn_bytes *message = grn_message_start("dataset");
    grn_pack_dataset(message, dataset);
    return grn_message_end(message, GRN_OK, bytes, error);
}

grn_status grn_network_to_bytes(const grn_network *network, grn_bytes **bytes, grn_error **error)
{
    GRN_OUTPUT(bytes);
    GRN_REQUIRE(network != nullptr);
    grn_bytes *message = grn_message_start("network");
    grn_pack_network(message, network);
    return grn_message_end(message, GRN_OK, bytes, error);
}

grn_status grn_dataset_from_bytes(const void *data, size_t size, grn_dataset **dataset,
                                  grn_error **error)
{
    GRN_OUTPUT(dataset);
    grn_unpacker from;
    GRN_CHECK(grn_unpacker_open(&from, "dataset", data, size, error));
    return grn_unpack_dataset(&from, dataset, error);
}

grn_status grn_network_from_bytes(const void *data, size_t size, grn_network **network,
                                  grn_error **error)
{
    GRN_OUTPUT(network);
    grn_unpacker from;
    GRN_CHECK(grn_unpacker_open(&from, "network", data, size, error));
    return grn_unpack_network(&from, network, error);
}
