/* Scoring many candidates for one further parent, a tile of them at a time. */
#include "core/memory.h"
#include "data/gene_list.h"
#include "score/gaussian/model.h"

#include <math.h>

/* In place of a column: each lane's own. */
static const grn_parent ITSELF = UINT32_MAX;

static size_t tile_count_of(const grn_gaussian_model *model)
{
    return (model->dataset->gene_count + GRN_TILE_LANES - 1) / GRN_TILE_LANES;
}

/* Regulators come first, so that a list of them fills its tiles. */
static void lay_out_tiles(grn_gaussian_model *model, const bool *is_regulator)
{
    const size_t samples = model->dataset->sample_count, width = model->tile_width;
    uint32_t lane = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t gene = 0; gene < model->dataset->gene_count; gene++) {
            if (is_regulator[gene] != (pass == 0))
                continue;
            double *to = model->tiles + lane / width * samples * width + lane % width;
            for (size_t sample = 0; sample < samples; sample++)
                to[sample * width] = model->values[gene * samples + sample];
            model->lane_of[gene] = lane++;
        }
}

grn_status grn_gaussian_make_tiles(grn_gaussian_model *model, const grn_options *options,
                                   grn_notes *notes, grn_error **error)
{
    const grn_dataset *dataset = model->dataset;
    const size_t steps = (dataset->gene_count + GRN_TILE_STEP - 1) / GRN_TILE_STEP;
    grn_status status = GRN_OK;
    grn_simd simd = GRN_SIMD_SCALAR;
    bool *is_regulator = nullptr;
    model->tile_width = grn_min(steps * GRN_TILE_STEP, GRN_TILE_LANES);
    GRN_TRY(grn_simd_choose(&simd, error));
    model->kernels = GRN_PICK_KERNEL(grn_gaussian_tiles, simd);
    GRN_TRY(GRN_ALLOCATE(model->lane_of, dataset->gene_count, error));
    GRN_TRY(GRN_ALLOCATE(model->tiles,
                         tile_count_of(model) * dataset->sample_count * model->tile_width, error));
    GRN_TRY(GRN_ALLOCATE(is_regulator, dataset->gene_count, error));
    GRN_TRY(grn_dataset_choose_genes(dataset, options, &grn_regulators_option, is_regulator, notes,
                                     error));
    lay_out_tiles(model, is_regulator);
cleanup:
    grn_free(is_regulator);
    return status;
}

/* Room for all the products that there are, up to 16 MiB. */
static grn_status make_memo(grn_gaussian_scratch *scratch, grn_error **error)
{
    enum { MOST_ENTRIES = 1 << 15 };
    const grn_gaussian_model *model = scratch->model;
    const size_t lags = model->max_lag + 1;
    scratch->tile_memo_size =
        grn_min(grn_product(tile_count_of(model) * lags, model->dataset->gene_count * lags + 1),
                MOST_ENTRIES);
    return GRN_ALLOCATE(scratch->tile_memo, scratch->tile_memo_size, error);
}

static void centre(grn_gaussian_scratch *scratch, grn_parent column)
{
    const size_t stride = scratch->model->dataset->sample_count;
    const double *values = scratch->model->values + grn_source_of(column) * stride;
    const size_t *samples = scratch->samples + grn_lag_of(column) * stride;
    double sum = 0;
    for (size_t row = 0; row < scratch->row_count; row++)
        sum += values[samples[row]];
    const double mean = sum / (double)scratch->row_count;
    for (size_t row = 0; row < scratch->row_count; row++)
        scratch->centred[row] = values[samples[row]] - mean;
}

/* The products of a column with a tile at a lag, about their means. They last until the next call.
 */
static const grn_tile *products_of(grn_gaussian_scratch *scratch, grn_parent column, size_t tile,
                                   size_t lag)
{
    const grn_gaussian_model *model = scratch->model;
    const size_t lags = model->max_lag + 1, stride = model->dataset->sample_count;
    const uint64_t row =
        column == ITSELF ? 0 : 1 + grn_source_of(column) * lags + grn_lag_of(column);
    const uint64_t key = (row * lags + lag) * tile_count_of(model) + tile;
    grn_tile_entry *entry = &scratch->tile_memo[key % scratch->tile_memo_size];
    if (entry->key == key && entry->layout == scratch->layout)
        return &entry->products;
    entry->key = key;
    entry->layout = scratch->layout;
    const grn_tile_rows rows = {model->tiles + tile * stride * model->tile_width, model->tile_width,
                                scratch->samples + lag * stride, scratch->row_count};
    if (column == ITSELF) {
        model->kernels->square(&rows, &entry->products);
    } else {
        centre(scratch, column);
        model->kernels->multiply(&rows, scratch->centred, &entry->products);
    }
    return &entry->products;
}

typedef struct batch {
    const grn_parent *base;
    size_t base_count;
    grn_tile_form form;
    grn_tile scores, margins; /* of the tile in hand */
} batch;

static void score_tile(grn_gaussian_scratch *scratch, batch *of, size_t tile, size_t lag)
{
    const grn_tile_kernels *kernels = scratch->model->kernels;
    const double *response = scratch->factor + grn_packed(of->base_count, 0);
    grn_remainder left;
    left.square = *products_of(scratch, ITSELF, tile, lag);
    left.cross = *products_of(scratch, grn_parent_at(scratch->target, 0), tile, lag);
    for (size_t i = 0; i < of->base_count; i++)
        kernels->project(products_of(scratch, of->base[i], tile, lag),
                         scratch->factor + grn_packed(i, 0), response[i], i, scratch->loadings,
                         &left);
    kernels->score(&left, &of->form, &of->scores, &of->margins);
}

grn_status grn_gaussian_score_additions(void *model, void *room, size_t target, int32_t,
                                        const grn_parent *base, size_t count,
                                        const grn_parent *candidates, size_t candidate_count,
                                        double *scores, double *tolerance, grn_error **error)
{
    const uint32_t *lane_of = ((const grn_gaussian_model *)model)->lane_of;
    grn_gaussian_scratch *scratch = room;
    batch of;
    of.base = base;
    of.base_count = count;
    if (scratch->tile_memo == nullptr)
        GRN_CHECK(make_memo(scratch, error));
    GRN_CHECK(GRN_RESERVE(scratch->loadings, scratch->loading_capacity, count, error));
    GRN_CHECK(grn_gaussian_regress(scratch, target, base, count, &of.form.residual, error));
    const double rows = of.form.rows = (double)scratch->row_count;
    of.form.floor = GRN_COLLINEAR * rows;
    of.form.offset = grn_gaussian_bic(scratch, count + 1, rows);
    const bool is_flat = of.form.offset == -INFINITY || scratch->model->deviations[target] == 0;

    double least = rows;
    for (size_t i = 0; is_flat && i < candidate_count; i++)
        scores[i] = of.form.offset;
    for (size_t i = 0; !is_flat && i < candidate_count;) {
        const size_t tile = lane_of[grn_source_of(candidates[i])] / GRN_TILE_LANES;
        const size_t lag = grn_lag_of(candidates[i]);
        score_tile(scratch, &of, tile, lag);
        if (lag == 0 && lane_of[target] / GRN_TILE_LANES == tile)
            of.margins.lanes[lane_of[target] % GRN_TILE_LANES] = INFINITY;
        for (; i < candidate_count && grn_lag_of(candidates[i]) == lag; i++) {
            const size_t lane = lane_of[grn_source_of(candidates[i])] - tile * GRN_TILE_LANES;
            if (lane >= GRN_TILE_LANES)
                break;
            scores[i] = of.scores.lanes[lane];
            if (of.margins.lanes[lane] < least)
                least = of.margins.lanes[lane];
        }
    }
    /* The order of the parents and of the sums changes the rounding, which grows with the rows and
     * as a column nears the others. */
    *tolerance = 1e-13 * rows * rows * (1 + sqrt(rows) / 30) / fmax(least, GRN_COLLINEAR);
    return GRN_OK;
}
