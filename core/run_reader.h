/*
 * Reads a run's folder into memory. Only what results.csv commits is kept: a row that a kill cut
 * short is dropped, and so are the times of a case that has no result. Failures are EXIT_BAD_INPUT.
 */
#ifndef CORE_RUN_READER_H
#define CORE_RUN_READER_H

#include "core/record.h"
#include "core/text_set.h"

/* One backend on one device. What run.csv does not tell is "". */
struct stored_series {
    const char *backend, *device; /* the labels in results.csv */
    const char *library, *version, *device_name, *driver;
    bool threaded; /* the run let host code use several threads */
};

bool stored_series_on_host(const struct stored_series *series);

struct stored_samples {
    double *cold_us;
    int count;
};

/* A row of timings.csv, and the samples of the algorithm that it names. */
struct stored_timing {
    const char *algorithm, *matrix, *type, *format, *layout;
    double m, n, nnz, k;
    double cold_us, hot_us, preprocess_us, workspace_bytes, gflops, floor_us;
    double sample_count;
    struct stored_samples first; /* the repetitions below sample_count */
    struct stored_samples again; /* the later ones, from timing the case once more */
};

struct stored_result {
    const char *case_name, *stage, *status, *expected, *detail, *repro, *path;
    struct stored_timing *timing; /* NULL unless the case passed and was timed */
    double error_ratio;           /* NaN where no value was judged */
    uint32_t series;              /* a position in stored_run.series */
    uint32_t earlier_after;       /* one past the case's previous result, or 0 */
    enum suite suite;
    enum verdict verdict;
};

/* Texts by key. */
struct stored_table {
    struct text_set keys;
    const char **values; /* one for each key */
};

struct stored_run {
    const char *path;
    bool complete;
    struct stored_table facts;
    struct stored_table thumbnails; /* by the `matrix` field of a case's name */
    struct stored_series *series;
    struct stored_result *results; /* in the file's order */
    size_t series_count, result_count;
    struct text_set cases;
    uint32_t *latest_after; /* for each case, one past its last result */
    struct text_set texts;
};

enum stored_parts { WITHOUT_SAMPLES, WITH_SAMPLES };

/* Call stored_run_free either way. */
bool stored_run_read(struct stored_run *run, const char *path, enum stored_parts parts,
                     struct error *error);
void stored_run_free(struct stored_run *run);

/* Whether it is complete, has results, and is not just one of several shards. */
bool stored_run_is_whole(const struct stored_run *run);

/* Reads a run WITH_SAMPLES, and refuses it unless it is whole. */
bool stored_run_read_baseline(struct stored_run *run, const char *path, struct error *error);

/* Several at once, on all cores. NULL, with the first folder's error, if any cannot be read. */
struct stored_run *stored_runs_read(char *const *paths, size_t count, enum stored_parts parts,
                                    struct error *error);
void stored_runs_free(struct stored_run *runs, size_t count);

/* The value of the fact whose key the format gives, or "". */
const char *stored_run_fact(const struct stored_run *run, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* What may have spoilt a device's times, such as "throttled: heat", or NULL. The caller frees it.
 */
char *stored_run_disturbances(const struct stored_run *run, const char *device);

/* The same for one GPU in all of its runs, whatever its label. The caller frees the result. */
char *stored_run_gpu_identity(const struct stored_run *run, const char *device);

/* "" if the key is not there. */
const char *stored_table_value(const struct stored_table *table, const char *key);

/* The position of a series, or series_count if the run has no result of it. */
size_t stored_run_series(const struct stored_run *run, const char *backend, const char *device);

/* NULL if there is none, as for the series at series_count. */
const struct stored_result *stored_run_result(const struct stored_run *run, const char *case_name,
                                              size_t series);

#endif
