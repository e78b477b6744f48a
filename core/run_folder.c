#include "core/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

#include "core/csv_file.h"
#include "core/fields.h"
#include "core/memory.h"
#include "core/run_folder_parts.h"
#include "core/statistics.h"

enum { TIME_DIGITS = 6, RATIO_DIGITS = 3 };

const struct folder_file folder_files[FILE_COUNT] = {
    [RESULTS] = {"results.csv", "case,suite,backend,device,verdict,stage,status,expected,"
                                "error_ratio,detail,judged,repro,path\n"},
    [TIMINGS] = {"timings.csv", "case,backend,device,algorithm,matrix,m,n,nnz,k,type,format,layout,"
                                "cold_us,hot_us,preprocess_us,workspace_bytes,gflops,floor_us,"
                                "samples,cold_spread,hot_spread,break_even_calls\n"},
    [SAMPLES] = {"samples.csv", "case,backend,device,algorithm,repetition,cold_us,hot_us\n"},
    [PATTERNS] = {"patterns.csv", "matrix,cells\n"},
    [LOG] = {"libraries.log", ""},
};

bool folder_cannot_write(const char *folder, const char *name, struct error *error)
{
    return error_set(error, EXIT_INCOMPLETE, "cannot write %s/%s: %s", folder, name,
                     strerror(errno));
}

static bool is_sound(const struct run_folder *folder, struct error *error)
{
    if (folder->failure.code)
        *error = folder->failure;
    return !folder->failure.code;
}

static bool flush(struct run_folder *folder, enum file file, struct error *error)
{
    if (fflush(folder->files[file]) != 0 || ferror(folder->files[file]))
        folder_cannot_write(folder->path, folder_files[file].name, &folder->failure);
    return is_sound(folder, error);
}

char *folder_file_path(const char *folder, enum file file)
{
    return text_format("%s/%s", folder, folder_files[file].name);
}

/* Some network file systems have no locks, and a run must work there too. */
bool folder_lock(const struct run_folder *folder, struct error *error)
{
    return flock(fileno(folder->files[RESULTS]), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, EXIT_BAD_INPUT, "another run is writing to %s", folder->path);
}

/* As mkdir, after making the parents. */
static int make_folder(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash && slash[1]; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return mkdir(path, 0777);
}

static bool is_empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")))
        entry = readdir(folder);
    const bool empty = !entry;
    closedir(folder);
    return empty;
}

static bool claim_named(struct run_folder *folder, const char *path, struct error *error)
{
    folder->path = text_format("%s", path);
    if (!path[0])
        return error_set(error, EXIT_BAD_INPUT, "the name of the run's folder is empty");
    if (make_folder(folder->path) == 0)
        return true;
    if (errno != EEXIST)
        return folder_cannot_write(path, "", error);
    return is_empty_folder(path) ||
           error_set(error, EXIT_BAD_INPUT,
                     "%s exists and is not an empty folder; a run never overwrites anything", path);
}

static bool claim_dated(struct run_folder *folder, struct error *error)
{
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime(&now));
    folder->path = text_format("runs/%s", stamp);
    for (int number = 2; make_folder(folder->path) != 0; number++) {
        if (errno != EEXIST)
            return folder_cannot_write(folder->path, "", error);
        free(folder->path);
        folder->path = text_format("runs/%s-%d", stamp, number);
    }
    return true;
}

static bool open_file(struct run_folder *folder, enum file file, struct error *error)
{
    char *path = folder_file_path(folder->path, file);
    folder->files[file] = fopen(path, "axe");
    free(path);
    if (!folder->files[file])
        return folder_cannot_write(folder->path, folder_files[file].name, error);
    fputs(folder_files[file].header, folder->files[file]);
    return flush(folder, file, error);
}

struct run_folder *folder_new(void)
{
    struct run_folder *folder = memory_new(1, sizeof *folder);
    run_folder_fact(folder, "format_version", "%d", RUN_FORMAT_VERSION);
    run_folder_fact(folder, "complete", "false");
    return folder;
}

struct run_folder *run_folder_create(const char *path, struct error *error)
{
    struct run_folder *folder = folder_new();
    bool ok = path ? claim_named(folder, path, error) : claim_dated(folder, error);
    for (int file = 0; ok && file < FILE_COUNT; file++)
        ok = open_file(folder, file, error);
    if (ok && folder_lock(folder, error) && run_folder_save_facts(folder, error))
        return folder;
    run_folder_close(folder);
    return NULL;
}

void run_folder_close(struct run_folder *folder)
{
    if (!folder)
        return;
    for (int file = 0; file < FILE_COUNT; file++)
        if (folder->files[file])
            fclose(folder->files[file]);
    for (size_t i = 0; i < folder->fact_count; i++) {
        free(folder->facts[i].key);
        free(folder->facts[i].value);
    }
    free(folder->facts);
    free(folder->path);
    free(folder);
}

const char *run_folder_path(const struct run_folder *folder)
{
    return folder->path;
}

int run_folder_log(const struct run_folder *folder)
{
    return fileno(folder->files[LOG]);
}

static size_t find_fact(const struct run_folder *folder, const char *key)
{
    size_t at = 0;
    while (at < folder->fact_count && strcmp(folder->facts[at].key, key) != 0)
        at++;
    return at;
}

const char *run_folder_recall(const struct run_folder *folder, const char *key)
{
    const size_t at = find_fact(folder, key);
    return at < folder->fact_count ? folder->facts[at].value : "";
}

void run_folder_fact(struct run_folder *folder, const char *key, const char *format, ...)
{
    const size_t at = find_fact(folder, key);
    if (at == folder->fact_count) {
        folder->facts = memory_grow(folder->facts, at, sizeof *folder->facts);
        folder->facts[folder->fact_count++] = (struct fact){text_format("%s", key), NULL};
    }
    free(folder->facts[at].value);
    va_list arguments;
    va_start(arguments, format);
    folder->facts[at].value = text_vformat(format, arguments);
    va_end(arguments);
}

/* Through a rename, so that a run killed at any moment leaves a whole file. */
bool run_folder_save_facts(struct run_folder *folder, struct error *error)
{
    char *draft = text_format("%s/run.csv.new", folder->path);
    char *final = text_format("%s/run.csv", folder->path);
    struct csv_row row = {.file = fopen(draft, "we")};
    bool ok = row.file;
    if (ok) {
        fputs("key,value\n", row.file);
        for (size_t i = 0; i < folder->fact_count; i++) {
            csv_put_text(&row, folder->facts[i].key);
            csv_put_text(&row, folder->facts[i].value);
            csv_end_row(&row);
        }
        ok = !ferror(row.file);
        ok = fclose(row.file) == 0 && ok && rename(draft, final) == 0;
    }
    if (!ok)
        folder_cannot_write(folder->path, "run.csv", error);
    free(draft);
    free(final);
    return ok;
}

static struct csv_row begin_timed_row(FILE *file, const struct record *record,
                                      const struct algorithm_timing *algorithm)
{
    struct csv_row row = {.file = file};
    csv_put_text(&row, record->case_name);
    csv_put_text(&row, record->backend);
    csv_put_text(&row, record->device);
    csv_put_text(&row, algorithm->name);
    return row;
}

static void write_samples(FILE *file, const struct record *record, int first_repetition)
{
    for (int a = 0; a < record->timing->algorithm_count; a++) {
        const struct algorithm_timing *algorithm = &record->timing->algorithms[a];
        for (int i = 0; i < algorithm->sample_count; i++) {
            struct csv_row row = begin_timed_row(file, record, algorithm);
            csv_put_integer(&row, first_repetition + i);
            csv_put_real(&row, algorithm->samples_us[CACHE_COLD][i], TIME_DIGITS);
            csv_put_real(&row, algorithm->samples_us[CACHE_HOT][i], TIME_DIGITS);
            csv_end_row(&row);
        }
    }
}

static void write_timing(FILE *file, const struct record *record)
{
    const struct timing *timing = record->timing;
    const struct algorithm_timing *best = timing_best(timing);
    const struct statistics cold = statistics_of(best->samples_us[CACHE_COLD], best->sample_count);
    const struct statistics hot = statistics_of(best->samples_us[CACHE_HOT], best->sample_count);
    const int64_t sizes[] = {timing->m, timing->n, timing->nnz, timing->k};

    struct csv_row row = begin_timed_row(file, record, best);
    csv_put_text(&row, timing->matrix);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        csv_put_integer(&row, sizes[i]);
    csv_put_text(&row, timing->type);
    csv_put_text(&row, timing->format);
    csv_put_text(&row, timing->layout);
    csv_put_real(&row, cold.median, TIME_DIGITS);
    csv_put_real(&row, hot.median, TIME_DIGITS);
    csv_put_real(&row, best->preprocess_us, TIME_DIGITS);
    csv_put_integer(&row, (int64_t)best->workspace_bytes);
    csv_put_real(&row, cold.median > 0 ? timing->flops / cold.median / 1e3 : 0, TIME_DIGITS);
    csv_put_real(&row, timing->floor_us, TIME_DIGITS);
    csv_put_integer(&row, best->sample_count);
    csv_put_real(&row, cold.spread, RATIO_DIGITS);
    csv_put_real(&row, hot.spread, RATIO_DIGITS);
    if (timing->break_even_calls > 0 && isfinite(timing->break_even_calls))
        csv_put_integer(&row, (int64_t)timing->break_even_calls);
    else
        csv_put_text(&row, "");
    csv_end_row(&row);
}

static void write_result(FILE *file, const struct record *record)
{
    const char *const texts[] = {
        record->case_name,
        suite_names[record->suite],
        record->backend,
        record->device,
        verdict_names[record->verdict],
        record->stage,
        record->status,
        record->expected,
    };
    struct csv_row row = {.file = file};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        csv_put_text(&row, texts[i]);
    if (record->judged)
        csv_put_real(&row, record->error_ratio, RATIO_DIGITS);
    else
        csv_put_text(&row, "");
    csv_put_text(&row, record->detail);
    csv_put_integer(&row, record->judged);
    csv_put_text(&row, record->repro ? record->repro : "");
    csv_put_text(&row, record->path);
    csv_end_row(&row);
}

bool run_folder_add_samples(struct run_folder *folder, const struct record *record,
                            int first_repetition, struct error *error)
{
    if (!is_sound(folder, error))
        return false;
    write_samples(folder->files[SAMPLES], record, first_repetition);
    return flush(folder, SAMPLES, error);
}

bool run_folder_add(struct run_folder *folder, const struct record *record, struct error *error)
{
    if (record->timing && run_folder_add_samples(folder, record, 0, error)) {
        write_timing(folder->files[TIMINGS], record);
        flush(folder, TIMINGS, error);
    }
    if (!is_sound(folder, error))
        return false;
    write_result(folder->files[RESULTS], record);
    return flush(folder, RESULTS, error);
}

bool run_folder_add_thumbnail(struct run_folder *folder, const char *case_name, const char *cells,
                              struct error *error)
{
    char matrix[FIELD_TEXT_BYTES];
    case_name_value(case_name, "matrix", matrix);
    struct csv_row row = {.file = folder->files[PATTERNS]};
    csv_put_text(&row, matrix);
    csv_put_text(&row, cells);
    csv_end_row(&row);
    return flush(folder, PATTERNS, error);
}

struct copier {
    struct csv_row row;
    const char **columns;
    struct relabelling labels;
};

static bool copy_row(void *context, const char *const *cells, struct error *error)
{
    (void)error;
    struct copier *copier = context;
    for (size_t i = 0; copier->columns[i]; i++) {
        const bool relabel =
            !strcmp(copier->columns[i], "device") && !strcmp(cells[i], copier->labels.from);
        csv_put_text(&copier->row, relabel ? copier->labels.to : cells[i]);
    }
    csv_end_row(&copier->row);
    return true;
}

static bool copy_rows(FILE *to, enum file file, const char *path, struct relabelling labels,
                      struct error *error)
{
    char *header = text_format("%s", folder_files[file].header), *rest = NULL;
    struct copier copier = {{.file = to}, memory_new(strlen(header), sizeof(char *)), labels};
    struct csv_layout layout = {copier.columns, .may_be_absent = file == PATTERNS};
    for (const char *name = strtok_r(header, ",\n", &rest); name;
         name = strtok_r(NULL, ",\n", &rest))
        copier.columns[layout.optional_count++] = name;
    const bool ok = csv_read_layout(path, &layout, copy_row, &copier, error);
    free(copier.columns);
    free(header);
    return ok;
}

/* The log is no part of the results, and is often deleted. */
static void copy_log(FILE *to, const char *path)
{
    FILE *log = fopen(path, "re");
    if (!log)
        return;
    for (int byte; (byte = fgetc_unlocked(log)) != EOF;)
        fputc_unlocked(byte, to);
    fclose(log);
}

bool run_folder_absorb(struct run_folder *folder, const char *path, struct relabelling labels,
                       struct error *error)
{
    bool ok = true;
    /* Backwards, so that results.csv goes last. */
    for (int file = FILE_COUNT - 1; ok && file >= 0; file--) {
        char *source = text_format("%s/%s", path, folder_files[file].name);
        if (file == LOG)
            copy_log(folder->files[file], source);
        else
            ok = copy_rows(folder->files[file], file, source, labels, error);
        ok = ok && flush(folder, file, error);
        free(source);
    }
    return ok;
}
