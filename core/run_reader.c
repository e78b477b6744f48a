#include "core/run_reader.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "core/csv_file.h"
#include "core/fields.h"
#include "core/memory.h"
#include "core/run_folder.h"

/* The files of records all start with these columns. */
enum { CASE, BACKEND, DEVICE, OWN_COLUMNS };

static const double largest_number = 1e18;

bool stored_series_on_host(const struct stored_series *series)
{
    return !strcmp(series->device, "host");
}

const char *stored_table_value(const struct stored_table *table, const char *key)
{
    const size_t number = text_set_find(&table->keys, key);
    return number == TEXT_ABSENT ? "" : table->values[number];
}

const char *stored_run_fact(const struct stored_run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *key = text_vformat(format, arguments);
    va_end(arguments);
    const char *value = stored_table_value(&run->facts, key);
    free(key);
    return value;
}

char *stored_run_disturbances(const struct stored_run *run, const char *device)
{
    static const struct {
        const char *property, *harmless;
    } checks[] = {{"throttled", "no"}, {"other_users", "0"}};
    char *words = NULL;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const char *value = stored_run_fact(run, "device.%s.%s", device, checks[i].property);
        if (value[0] && strcmp(value, checks[i].harmless) != 0 && strcmp(value, "not checked") != 0)
            text_append(&words, "%s%s: %s", words ? "; " : "", checks[i].property, value);
    }
    return words;
}

char *stored_run_gpu_identity(const struct stored_run *run, const char *device)
{
    const char *uuid = stored_run_fact(run, "device.%s.uuid", device);
    return text_format("%s %s", stored_run_fact(run, "host"), uuid[0] ? uuid : device);
}

size_t stored_run_series(const struct stored_run *run, const char *backend, const char *device)
{
    size_t at = 0;
    while (at < run->series_count && (strcmp(run->series[at].backend, backend) != 0 ||
                                      strcmp(run->series[at].device, device) != 0))
        at++;
    return at;
}

static struct stored_result *result_of(const struct stored_run *run, size_t case_number,
                                       size_t series)
{
    uint32_t after = case_number == TEXT_ABSENT ? 0 : run->latest_after[case_number];
    while (after && run->results[after - 1].series != series)
        after = run->results[after - 1].earlier_after;
    return after ? &run->results[after - 1] : NULL;
}

const struct stored_result *stored_run_result(const struct stored_run *run, const char *case_name,
                                              size_t series)
{
    return result_of(run, text_set_find(&run->cases, case_name), series);
}

static struct stored_result *result_of_row(const struct stored_run *run, const char *const *cells)
{
    return result_of(run, text_set_find(&run->cases, cells[CASE]),
                     stored_run_series(run, cells[BACKEND], cells[DEVICE]));
}

static const char *keep(struct stored_run *run, const char *text)
{
    return text[0] ? text_set_keep(&run->texts, text) : "";
}

static void put(struct stored_run *run, struct stored_table *table, const char *const *cells)
{
    const size_t count = table->keys.count, number = text_set_add(&table->keys, cells[0]);
    if (number == count)
        table->values = memory_grow(table->values, count, sizeof *table->values);
    table->values[number] = keep(run, cells[1]);
}

static bool take_fact(void *context, const char *const *cells, struct error *error)
{
    (void)error;
    struct stored_run *run = context;
    put(run, &run->facts, cells);
    return true;
}

static bool take_thumbnail(void *context, const char *const *cells, struct error *error)
{
    (void)error;
    struct stored_run *run = context;
    put(run, &run->thumbnails, cells);
    return true;
}

static size_t add_series(struct stored_run *run, const char *backend, const char *device)
{
    const size_t at = stored_run_series(run, backend, device);
    if (at < run->series_count)
        return at;
    run->series = memory_grow(run->series, at, sizeof *run->series);
    run->series[run->series_count++] = (struct stored_series){
        .backend = keep(run, backend),
        .device = keep(run, device),
        .library = stored_run_fact(run, "backend.%s.library", backend),
        .version = stored_run_fact(run, "backend.%s.version", backend),
        .device_name = stored_run_fact(run, "device.%s.name", device),
        .driver = stored_run_fact(run, "device.%s.driver", device),
        .threaded = strtol(stored_table_value(&run->facts, "threads"), NULL, 10) > 1,
    };
    return at;
}

static bool commit(struct stored_run *run, const char *const *cells, struct stored_result result,
                   struct error *error)
{
    if (!cells[CASE][0] || !cells[BACKEND][0])
        return error_set(error, EXIT_BAD_INPUT, "the case or the backend is empty");
    const size_t case_count = run->cases.count, number = text_set_add(&run->cases, cells[CASE]);
    if (number == case_count) {
        run->latest_after = memory_grow(run->latest_after, number, sizeof *run->latest_after);
        run->latest_after[number] = 0;
    }
    result.case_name = run->cases.texts[number];
    result.series = (uint32_t)add_series(run, cells[BACKEND], cells[DEVICE]);
    result.earlier_after = run->latest_after[number];
    if (result_of(run, number, result.series))
        return error_set(error, EXIT_BAD_INPUT, "a second result of %s on %s for %s",
                         cells[BACKEND], cells[DEVICE], cells[CASE]);
    run->results = memory_grow(run->results, run->result_count, sizeof *run->results);
    run->results[run->result_count++] = result;
    run->latest_after[number] = (uint32_t)run->result_count;
    return true;
}

static const char *const result_columns[] = {
    "case",     "backend",     "device", "suite", "verdict", "stage", "status",
    "expected", "error_ratio", "detail", "repro", "path",    NULL};

static bool take_result(void *context, const char *const *cells, struct error *error)
{
    enum { SUITE = OWN_COLUMNS, VERDICT, STAGE, STATUS, EXPECTED, RATIO, DETAIL, REPRO, PATH };
    struct stored_run *run = context;
    int suite = 0, verdict = 0;
    double ratio = NAN;
    if (!choice_parse((struct choices)CHOICES(suite_names), cells[SUITE], &suite, error))
        return error_prefix(error, "suite");
    if (!choice_parse((struct choices)CHOICES(verdict_names), cells[VERDICT], &verdict, error))
        return error_prefix(error, "verdict");
    if (strcasestr(cells[RATIO], "nan"))
        ratio = INFINITY;
    else if (cells[RATIO][0] && !number_parse(cells[RATIO], false, 0, INFINITY, &ratio, error))
        return error_prefix(error, "error_ratio");
    const struct stored_result result = {.stage = keep(run, cells[STAGE]),
                                         .status = keep(run, cells[STATUS]),
                                         .expected = keep(run, cells[EXPECTED]),
                                         .detail = keep(run, cells[DETAIL]),
                                         .repro = keep(run, cells[REPRO]),
                                         .path = keep(run, cells[PATH]),
                                         .error_ratio = ratio,
                                         .suite = suite,
                                         .verdict = verdict};
    return commit(run, cells, result, error);
}

static const char *const timing_columns[] = {
    "case",    "backend",  "device",        "algorithm",
    "matrix",  "type",     "format",        "layout",
    "m",       "n",        "nnz",           "k",
    "cold_us", "hot_us",   "preprocess_us", "workspace_bytes",
    "gflops",  "floor_us", "samples",       NULL};

/* Of two rows for one case the later counts: the earlier is from an attempt that was killed. */
static bool take_timing(void *context, const char *const *cells, struct error *error)
{
    struct stored_run *run = context;
    struct stored_timing row = {0};
    const char **const texts[] = {&row.algorithm, &row.matrix, &row.type, &row.format, &row.layout};
    double *const numbers[] = {
        &row.m,       &row.n,        &row.nnz,           &row.k,
        &row.cold_us, &row.hot_us,   &row.preprocess_us, &row.workspace_bytes,
        &row.gflops,  &row.floor_us, &row.sample_count};
    size_t column = OWN_COLUMNS;
    for (size_t i = 0; i < COUNT_OF(texts); i++, column++)
        *texts[i] = keep(run, cells[column]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++, column++)
        if (!number_parse(cells[column], false, 0, largest_number, numbers[i], error))
            return error_prefix(error, "%s", timing_columns[column]);

    struct stored_result *result = result_of_row(run, cells);
    if (!result || result->verdict != VERDICT_PASS)
        return true;
    if (!result->timing)
        result->timing = memory_new(1, sizeof row);
    *result->timing = row;
    return true;
}

static const char *const sample_columns[] = {"case",       "backend", "device", "algorithm",
                                             "repetition", "cold_us", NULL};

static bool take_sample(void *run, const char *const *cells, struct error *error)
{
    enum { ALGORITHM = OWN_COLUMNS, REPETITION, COLD };
    double repetition = 0, cold_us = 0;
    if (!number_parse(cells[REPETITION], true, 0, INT_MAX, &repetition, error))
        return error_prefix(error, "repetition");
    if (!number_parse(cells[COLD], false, 0, largest_number, &cold_us, error))
        return error_prefix(error, "cold_us");
    const struct stored_result *result = result_of_row(run, cells);
    struct stored_timing *timing = result ? result->timing : NULL;
    if (!timing || strcmp(timing->algorithm, cells[ALGORITHM]) != 0)
        return true;
    struct stored_samples *samples =
        repetition < timing->sample_count ? &timing->first : &timing->again;
    samples->cold_us = memory_grow(samples->cold_us, (size_t)samples->count, sizeof cold_us);
    samples->cold_us[samples->count++] = cold_us;
    return true;
}

static bool read_file(struct stored_run *run, const char *name, struct csv_layout layout,
                      csv_visitor *visit, struct error *error)
{
    char *path = text_format("%s/%s", run->path, name);
    const bool ok = csv_read_layout(path, &layout, visit, run, error);
    free(path);
    return ok;
}

static bool read_facts(struct stored_run *run, struct error *error)
{
    static const char *const columns[] = {"key", "value", NULL};
    struct stat folder;
    if (stat(run->path, &folder) != 0)
        return error_set(error, EXIT_BAD_INPUT, "%s: %s", run->path, strerror(errno));
    if (!S_ISDIR(folder.st_mode))
        return error_set(error, EXIT_BAD_INPUT, "%s is a file; give the run's folder", run->path);
    if (!read_file(run, "run.csv", (struct csv_layout){.columns = columns}, take_fact, error))
        return false;
    double version = 0;
    if (!number_parse(stored_run_fact(run, "format_version"), true, 1, INT_MAX, &version, error))
        return error_prefix(error, "%s/run.csv: format_version", run->path);
    if (version > RUN_FORMAT_VERSION)
        return error_set(error, EXIT_BAD_INPUT,
                         "%s has format_version %.0f, and this program reads up to %d; use a newer "
                         "sparsegauge",
                         run->path, version, RUN_FORMAT_VERSION);
    run->complete = !strcasecmp(stored_run_fact(run, "complete"), "true");
    return true;
}

/* A time that is lost without a word would let a slowdown through. */
static bool check_times(const struct stored_run *run, enum stored_parts parts, struct error *error)
{
    for (const struct stored_result *result = run->results;
         result && result < run->results + run->result_count; result++) {
        const bool untimed =
            result->suite == SUITE_TIMING && result->verdict == VERDICT_PASS && !result->timing;
        if (untimed || (parts == WITH_SAMPLES && result->timing && !result->timing->first.count))
            return error_set(error, EXIT_BAD_INPUT, "%s/%s has no row of %s for %s", run->path,
                             untimed ? "timings.csv" : "samples.csv",
                             run->series[result->series].backend, result->case_name);
    }
    return true;
}

bool stored_run_read(struct stored_run *run, const char *path, enum stored_parts parts,
                     struct error *error)
{
    static const char *const thumbnail_columns[] = {"matrix", "cells", NULL};
    *run = (struct stored_run){0};
    run->path = keep(run, path);
    if (!read_facts(run, error))
        return false;
    /* In a finished run, a last row without its end is a spreadsheet's way of saving. */
    const bool cut = !run->complete;
    const struct csv_layout results = {result_columns, .optional_count = 2, .may_be_cut = cut},
                            timings = {timing_columns, .may_be_cut = cut},
                            samples = {sample_columns, .may_be_cut = cut},
                            thumbnails = {thumbnail_columns, .may_be_cut = cut,
                                          .may_be_absent = true};
    return read_file(run, "results.csv", results, take_result, error) &&
           read_file(run, "timings.csv", timings, take_timing, error) &&
           (parts == WITHOUT_SAMPLES ||
            read_file(run, "samples.csv", samples, take_sample, error)) &&
           read_file(run, "patterns.csv", thumbnails, take_thumbnail, error) &&
           check_times(run, parts, error);
}

static void free_table(struct stored_table *table)
{
    text_set_free(&table->keys);
    free(table->values);
}

void stored_run_free(struct stored_run *run)
{
    for (size_t i = 0; i < run->result_count; i++) {
        struct stored_timing *timing = run->results[i].timing;
        if (timing) {
            free(timing->first.cold_us);
            free(timing->again.cold_us);
            free(timing);
        }
    }
    free(run->results);
    free(run->series);
    free(run->latest_after);
    free_table(&run->facts);
    free_table(&run->thumbnails);
    text_set_free(&run->cases);
    text_set_free(&run->texts);
    *run = (struct stored_run){0};
}

struct stored_run *stored_runs_read(char *const *paths, size_t count, enum stored_parts parts,
                                    struct error *error)
{
    struct stored_run *runs = memory_new(count, sizeof *runs);
    size_t first_bad = count;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++) {
        struct error own;
        if (stored_run_read(&runs[i], paths[i], parts, &own))
            continue;
#pragma omp critical
        if (i < first_bad) {
            first_bad = i;
            *error = own;
        }
    }
    if (first_bad == count)
        return runs;
    stored_runs_free(runs, count);
    return NULL;
}

void stored_runs_free(struct stored_run *runs, size_t count)
{
    for (size_t i = 0; runs && i < count; i++)
        stored_run_free(&runs[i]);
    free(runs);
}

bool stored_run_is_whole(const struct stored_run *run)
{
    const char *shard = stored_run_fact(run, "shard");
    return run->complete && run->result_count && (!shard[0] || !strcmp(shard, "1/1"));
}

bool stored_run_read_baseline(struct stored_run *run, const char *path, struct error *error)
{
    return stored_run_read(run, path, WITH_SAMPLES, error) &&
           (stored_run_is_whole(run) ||
            error_set(error, EXIT_BAD_INPUT, "%s is not a complete run, or is only one shard",
                      path));
}
