/*
 * The constants of the cost model, in clocks of one multiprocessor. They are fitted together, to an
 * H100's times for each path, so they rank paths well and are no measurements of the hardware.
 */
#ifndef SG_CUDA_RATES_H
#define SG_CUDA_RATES_H

/* Of a real number in A and B. */
enum width { WIDTH_16, WIDTH_32, WIDTH_64, WIDTH_COUNT };

/* What a panel takes of a multiprocessor's own cache. */
enum { SWEEP_BYTES = 128 << 10, BAND_BYTES = 160 << 10 };

/* A line is 128 bytes of a row of A or B. */
static const struct {
    double cache_bytes, memory_bytes;         /* that arrive in a clock */
    double near_bytes, far_share;             /* what rows find of the two caches */
    double real_near_misses, real_far_misses; /* of those that a survey counts */
    double short_run;     /* entries that share a multiprocessor's cache, if its blocks are small */
    double shared_spread; /* of the last-level cache that long runs may cover and still share */
    double cluster_doubt; /* the misses that a survey of clusters overlooks, for each it counts */
    double hoped_misses, hoped_time; /* the share that clustering may leave, and must */
    struct {
        double latency[2], entry[2]; /* in short and in long runs */
        double line[WIDTH_COUNT], miss;
    } list;
    struct {
        double entry, run, run_bytes, new_line, rereads;
    } order;
    struct {
        double latency, line_latency, tall_line_latency, strip, entry, line[WIDTH_COUNT];
        double tall, of_complex, misses; /* factors */
    } strips;
    struct {
        double latency[WIDTH_64], passes[WIDTH_64], tile[WIDTH_64], step[WIDTH_64], entry[WIDTH_64];
    } dense;
} rates = {
    .cache_bytes = 50,
    .memory_bytes = 21,
    .near_bytes = 220000,
    .far_share = 0.4,
    .real_near_misses = 0.67,
    .real_far_misses = 0.92,
    .short_run = 110,
    .shared_spread = 1.8,
    .cluster_doubt = 0.27,
    .hoped_misses = 0.3,
    .hoped_time = 0.95,
    .list = {.latency = {3400, 2700}, .entry = {0.76, 1.2}, .line = {3.1, 2, 2.2}, .miss = 0.61},
    .order = {.entry = 0.18, .run = 1, .run_bytes = 0.93, .new_line = 0.63, .rereads = 0.76},
    .strips = {.latency = 2700,
               .line_latency = 230,
               .tall_line_latency = 1000,
               .strip = 82,
               .entry = 0.63,
               .line = {120, 160, 100},
               .tall = 1.7,
               .of_complex = 1.75,
               .misses = 0.8},
    .dense = {.latency = {4700, 6900},
              .passes = {1.4, 5.6},
              .tile = {1000, 660},
              .step = {710, 660},
              .entry = {0.7, 0.69}},
};

#endif
