/*
 * A path's time is its latency plus a soft maximum of three times that overlap: those of the
 * multiprocessors, of the last-level cache and of memory. The cache's size and the number of
 * multiprocessors are the device's own.
 */
#include "cuda/cost.h"

#include <math.h>

#include "cuda/rates.h"

static const double line_bytes = 128, sector_bytes = 32, index_bytes = 4;

struct work {
    double clocks, cache_bytes, memory_bytes; /* summed over the device */
    double latency;
};

/* The rows of one operand, and the lines of C across them, which are the rows of the other. */
struct side {
    const struct reuse *reuse;
    double rows, lines_across, used_across;
};

/* Rows of B that each of the two caches lacks when C is taken row by row. */
struct misses {
    double near, far;
};

/* One batch of the problem, in the terms that all paths share. */
struct load {
    const struct survey *survey;
    struct side a, b;
    double entries, row_bytes, lines, value_bytes, far_bytes;
    struct misses misses[2]; /* in short and in long runs */
    double processors;       /* for each batch */
    enum width width;
    double products; /* the time of a strip, over that of a real one as long */
};

int64_t reuse_loads(const struct reuse *reuse, int bits)
{
    int64_t loads = reuse->lines;

    for (int above = bits + 1; above < INDEX_BITS; above++)
        loads += reuse->repeats[above];
    return loads;
}

/* reuse_loads() for panels of any number of lines. */
static double panel_loads(const struct side *side, double lines)
{
    const double bits = log2(fmax(lines < side->lines_across ? lines : 2 * lines, 1));
    const double part = bits - floor(bits);

    return (1 - part) * (double)reuse_loads(side->reuse, (int)bits) +
           part * (double)reuse_loads(side->reuse, (int)bits + 1);
}

/* A cache also keeps much-used rows from one panel to the next, which a survey cannot see. */
static double real_loads(const struct side *side, double lines, double real_share)
{
    return side->reuse->lines + real_share * (panel_loads(side, lines) - side->reuse->lines);
}

/* The lines across of the largest panel whose rows of both operands fit `bytes`. */
static double fitting_lines(const struct load *load, const struct side *side, double bytes)
{
    double lines = 1;

    while (lines < side->lines_across) {
        const double more = fmin(lines * 1.25, side->lines_across);
        const double panels = side->lines_across / more;

        if ((panel_loads(side, more) + side->used_across) / panels * load->row_bytes > bytes)
            break;
        lines = more;
    }
    return lines;
}

static double time_of(const struct load *load, struct work work)
{
    const double cache = work.cache_bytes / rates.cache_bytes;
    const double memory = work.memory_bytes / rates.memory_bytes;

    return work.latency + hypot(work.clocks, hypot(cache, memory)) / load->processors;
}

static double operand_bytes(const struct load *load, double rows_of_b)
{
    return (load->b.used_across + rows_of_b) * load->row_bytes;
}

/* Of the list itself, and of C. */
static double list_bytes(const struct load *load)
{
    return load->entries * (2 * index_bytes + load->value_bytes);
}

static struct work list_work(const struct load *load, bool long_runs)
{
    const struct misses misses = load->misses[long_runs];
    const double entry = rates.list.entry[long_runs], line = rates.list.line[load->width];

    return (struct work){
        .clocks = load->entries * (entry + line * load->lines) +
                  misses.near * load->lines * rates.list.miss,
        .cache_bytes = operand_bytes(load, misses.near),
        .memory_bytes = operand_bytes(load, misses.far) + list_bytes(load),
        .latency = rates.list.latency[long_runs],
    };
}

/* A list in another order than C's, which has positions and stores `runs` of adjacent entries. */
static struct work scattered(const struct load *load, struct work work, double runs)
{
    work.clocks += load->entries * rates.order.entry + runs * rates.order.run;
    work.cache_bytes += runs * rates.order.run_bytes;
    work.memory_bytes += load->entries * index_bytes;
    return work;
}

/* A panel of the `kept` operand's rows stays in a cache while the `streamed` one passes. */
static struct work panel_work(const struct load *load, const struct side *streamed,
                              double panel_bytes, bool stores_runs)
{
    const double lines = panel_bytes / load->row_bytes, loads = panel_loads(streamed, lines);
    const double kept = streamed->used_across;
    const bool near = panel_bytes < load->far_bytes;
    const double kept_loads = near ? fmin(load->entries, kept + load->processors * lines)
                                   : rates.real_near_misses * load->entries;
    const double far_loads =
        real_loads(streamed, fitting_lines(load, streamed, load->far_bytes), rates.real_far_misses);
    const double runs = stores_runs ? loads : load->entries;
    /* A sector of C is read from memory if the rest of it is not written soon. */
    const bool rereads = stores_runs ? lines < streamed->lines_across &&
                                           load->entries * load->value_bytes > load->far_bytes
                                     : !near;
    struct work work = list_work(load, near);

    work.clocks +=
        (loads * rates.order.new_line + (kept_loads - load->misses[near].near) * rates.list.miss) *
        load->lines;
    work.cache_bytes = (loads + kept_loads) * load->row_bytes;
    work.memory_bytes = (kept + (near ? fmin(loads, far_loads) : loads)) * load->row_bytes +
                        list_bytes(load) +
                        (rereads ? runs * sector_bytes * rates.order.rereads : 0);
    return scattered(load, work, runs);
}

static struct work strips_work(const struct load *load, struct tile_shape shape)
{
    const double loads = (double)reuse_loads(load->b.reuse, shape.row_bits);
    const double strips = loads / STRIP_COLUMNS + load->b.used_across / (2 << shape.row_bits);
    const bool tall = shape.row_bits == TALL_STRIP_ROW_BITS;
    /* Strips take half a line at a time. */
    const double lines = ceil(2 * load->lines) / 2;
    const double line = rates.strips.line[load->width] * load->products;

    return (struct work){
        .clocks = strips * (tall ? rates.strips.tall : 1) * (rates.strips.strip + line * lines) +
                  load->entries * rates.strips.entry,
        .cache_bytes = operand_bytes(load, loads * rates.strips.misses),
        .memory_bytes = operand_bytes(load, fmin(loads, load->misses[false].far)) +
                        strips * (double)tile_bytes(shape) +
                        load->entries * (sizeof(uint16_t) + load->value_bytes),
        .latency =
            rates.strips.latency +
            (tall ? rates.strips.tall_line_latency : rates.strips.line_latency) * load->lines,
    };
}

/* Splitting f32 overlaps with nothing, and so counts as latency. */
static struct work dense_work(const struct load *load)
{
    const double tiles = load->survey->dense_tiles, steps = ceil(load->lines);
    const double turns = ceil(tiles / load->processors) * load->processors;
    const double bytes = (load->a.rows + load->b.rows) * steps * SLAB_ROW_BYTES;
    const enum width width = load->width == WIDTH_16 ? WIDTH_16 : WIDTH_32;

    return (struct work){
        .clocks = turns * (rates.dense.tile[width] + rates.dense.step[width] * steps) +
                  load->entries * rates.dense.entry[width],
        .memory_bytes = bytes + load->entries * (sizeof(uint16_t) + load->value_bytes),
        .latency = rates.dense.latency[width] +
                   rates.dense.passes[width] * bytes / rates.memory_bytes / load->processors,
    };
}

/* If a multiprocessor takes `run` entries at a time, and finds `far_bytes` of the last cache. */
static struct misses misses_of(const struct load *load, double run, double far_bytes)
{
    const struct side *const b = &load->b;
    const double run_rows = run / load->entries * b->lines_across;
    const double near = real_loads(b, fmin(fitting_lines(load, b, rates.near_bytes), run_rows),
                                   rates.real_near_misses);
    const double far = real_loads(b, fitting_lines(load, b, far_bytes), rates.real_far_misses);
    /* Even with no order to it, a cache holds its share of B. */
    const double unheld = 1 - rates.near_bytes / (b->reuse->lines * load->row_bytes);
    const double by_chance = fmax(unheld * load->entries, b->reuse->lines * load->processors);

    return (struct misses){fmin(near, by_chance), fmin(near, far)};
}

static struct load load_of(const struct context *context, const struct problem *problem,
                           const struct survey *survey)
{
    const sg_datatype type = problem->input_type;
    const int64_t real_bytes = datatype_bytes(type) / (is_complex(type) ? 2 : 1);
    const double row_bytes = (double)(problem->k * datatype_bytes(type));
    const double rows = (double)problem->a.rows, columns = (double)problem->b.rows;
    struct load load = {
        .survey = survey,
        .a = {&survey->of_rows, rows, columns, survey->of_columns.lines},
        .b = {&survey->of_columns, columns, rows, survey->of_rows.lines},
        .entries = survey->entries,
        .row_bytes = row_bytes,
        .lines = row_bytes / line_bytes,
        .value_bytes = (double)datatype_bytes(problem->output_type),
        .far_bytes = rates.far_share * context->cache_bytes,
        .processors = context->processors / (double)problem->batches,
        .width = real_bytes == 2   ? WIDTH_16
                 : real_bytes == 4 ? WIDTH_32
                                   : WIDTH_64,
        .products = is_complex(type) ? rates.strips.of_complex : 1,
    };

    const double run = fmin(load.entries / load.processors, MOST_RUN_ENTRIES);
    const double spread =
        run * load.processors / load.entries * operand_bytes(&load, load.b.reuse->lines);
    /* Long runs can lie so far apart that each has only its own part of the last-level cache. */
    const double sharers =
        spread > rates.shared_spread * context->cache_bytes ? load.processors : 1;

    load.misses[false] = misses_of(&load, rates.short_run, load.far_bytes);
    load.misses[true] = misses_of(&load, run, load.far_bytes / sharers);
    return load;
}

static struct choice rate_list(const struct load *load, bool long_runs)
{
    return (struct choice){PATH_LIST, .in_long_runs = long_runs,
                           .clocks = time_of(load, list_work(load, long_runs))};
}

static struct choice rate_panels(const struct load *load, enum path path, double panel_bytes)
{
    const bool bands = path == PATH_BANDS;

    return (struct choice){
        path, (int32_t)ceil(panel_bytes / load->row_bytes), panel_bytes < load->far_bytes,
        .clocks = time_of(load, panel_work(load, bands ? &load->a : &load->b, panel_bytes, bands))};
}

static struct choice rate_strips(const struct load *load, struct tile_shape shape)
{
    return (struct choice){PATH_STRIPS, .shape = shape,
                           .clocks = time_of(load, strips_work(load, shape))};
}

static struct choice rate_dense(const struct load *load)
{
    return (struct choice){PATH_DENSE, .shape = dense_shape,
                           .clocks = time_of(load, dense_work(load))};
}

static struct choice rate_in_clusters(const struct load *load, bool long_runs)
{
    struct work work = scattered(load, list_work(load, long_runs), load->b.used_across);

    /* Clusters gather rows that a cache would have kept anyway, and so look better than they are.
     */
    work.memory_bytes += (load->misses[long_runs].far - load->b.reuse->lines) * load->row_bytes *
                         rates.cluster_doubt;

    return (struct choice){PATH_CLUSTERS, INT32_MAX, long_runs, .clocks = time_of(load, work)};
}

static struct choice faster_of(struct choice x, struct choice y)
{
    return y.clocks < x.clocks ? y : x;
}

struct choice choose_path(const struct context *context, const struct problem *problem,
                          const struct survey *survey, struct options options)
{
    const struct load load = load_of(context, problem, survey);
    const struct {
        bool possible;
        struct choice choice;
    } others[] = {
        {true, rate_list(&load, true)},
        {options.orders, rate_panels(&load, PATH_SWEEP, SWEEP_BYTES)},
        {options.orders, rate_panels(&load, PATH_SWEEP, load.far_bytes)},
        {options.orders, rate_panels(&load, PATH_BANDS, BAND_BYTES)},
        {options.strips, rate_strips(&load, strip_shape)},
        {options.tall_strips, rate_strips(&load, tall_strip_shape)},
        {options.dense, rate_dense(&load)},
    };
    struct choice best = rate_list(&load, false);

    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const struct choice other = others[i].choice;

        if (!others[i].possible)
            continue;
        if ((other.path == options.preferred) == (best.path == options.preferred))
            best = faster_of(best, other);
        else if (other.path == options.preferred)
            best = other;
    }
    return best;
}

bool clusters_may_pay(const struct context *context, const struct problem *problem,
                      const struct survey *survey, struct choice choice)
{
    struct load hoped = load_of(context, problem, survey);
    const double columns = survey->of_columns.lines;

    for (struct misses *misses = hoped.misses; misses < hoped.misses + 2; misses++) {
        misses->near = columns + (misses->near - columns) * rates.hoped_misses;
        misses->far = columns + (misses->far - columns) * rates.hoped_misses;
    }
    return rate_in_clusters(&hoped, true).clocks < rates.hoped_time * choice.clocks;
}

struct choice rate_clusters(const struct context *context, const struct problem *problem,
                            const struct survey *survey)
{
    const struct load load = load_of(context, problem, survey);

    return faster_of(rate_in_clusters(&load, false), rate_in_clusters(&load, true));
}
