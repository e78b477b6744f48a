#include "reports/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

/* Beyond these the run's files are the better place to look. */
enum { MOST_FINDINGS_EACH = 10, MOST_TIMED_ROWS = 24, MOST_SERIES_IN_TABLE = 6 };

/* One backend on one device. */
struct series {
    char *backend, *device;
    int64_t verdicts[VERDICT_COUNT], finding_count, short_of_memory;
    char *remarks, *findings;
};

struct timed_case {
    char *name, *title;
    struct cold_time {
        size_t series;
        double us;
    } * times;
    size_t time_count;
};

struct summary {
    struct series *series;
    struct timed_case *timed;
    size_t series_count, timed_count;
};

struct summary *summary_new(void)
{
    return memory_new(1, sizeof(struct summary));
}

void summary_free(struct summary *summary)
{
    for (size_t i = 0; i < summary->series_count; i++) {
        free(summary->series[i].backend);
        free(summary->series[i].device);
        free(summary->series[i].remarks);
        free(summary->series[i].findings);
    }
    for (size_t i = 0; i < summary->timed_count; i++) {
        free(summary->timed[i].name);
        free(summary->timed[i].title);
        free(summary->timed[i].times);
    }
    free(summary->series);
    free(summary->timed);
    free(summary);
}

static size_t series_of(struct summary *summary, const char *backend, const char *device)
{
    for (size_t i = 0; i < summary->series_count; i++)
        if (!strcmp(summary->series[i].backend, backend) &&
            !strcmp(summary->series[i].device, device))
            return i;
    summary->series = memory_grow(summary->series, summary->series_count, sizeof *summary->series);
    summary->series[summary->series_count] =
        (struct series){.backend = text_format("%s", backend), .device = text_format("%s", device)};
    return summary->series_count++;
}

static char *record_in_words(const struct record *record)
{
    return text_format("%s on %s: %s%s%s%s%s%s%s%s%s", record->backend, record->device,
                       verdict_names[record->verdict], record->stage[0] ? " at " : "",
                       record->stage, record->status[0] ? ", " : "", record->status,
                       record->expected[0] ? ", expected " : "", record->expected,
                       record->detail[0] ? "; " : "", record->detail);
}

void summary_print_record(const struct record *record, FILE *file)
{
    char *words = record_in_words(record);
    fputs(words, file);
    free(words);
}

void summary_append_variant(char **title, const char *case_name)
{
    static const char *const shown[] = {"suite=", "matrix=", "type=", "k=", "ordera=", "orderb="};
    for (const char *slash = strchr(case_name, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t i = 0;
        while (i < COUNT_OF(shown) && strncmp(slash + 1, shown[i], strlen(shown[i])) != 0)
            i++;
        if (i == COUNT_OF(shown))
            text_append(title, " %.*s", (int)strcspn(slash + 1, "/"), slash + 1);
    }
}

static char *title_of(const struct record *record)
{
    const struct timing *timing = record->timing;
    char *title = text_format("%s k=%" PRId64 " %s %s", timing->matrix, timing->k, timing->type,
                              timing->layout);
    summary_append_variant(&title, record->case_name);
    return title;
}

static void add_time(struct summary *summary, size_t series, const struct record *record)
{
    size_t at = summary->timed_count;
    while (at && strcmp(summary->timed[at - 1].name, record->case_name) != 0)
        at--;
    if (!at) {
        summary->timed = memory_grow(summary->timed, summary->timed_count, sizeof *summary->timed);
        summary->timed[summary->timed_count++] =
            (struct timed_case){text_format("%s", record->case_name), title_of(record), NULL, 0};
        at = summary->timed_count;
    }
    struct timed_case *timed = &summary->timed[at - 1];
    timed->times = memory_grow(timed->times, timed->time_count, sizeof *timed->times);
    timed->times[timed->time_count++] =
        (struct cold_time){series, timing_median_us(timing_best(record->timing), CACHE_COLD)};
}

void summary_add(struct summary *summary, const struct record *record)
{
    const size_t at = series_of(summary, record->backend, record->device);
    struct series *series = &summary->series[at];
    series->verdicts[record->verdict]++;
    series->short_of_memory += record_lacked_memory(record);
    if (record->timing)
        add_time(summary, at, record);
    if (verdict_is_finding(record->verdict) && series->finding_count++ < MOST_FINDINGS_EACH) {
        char *words = record_in_words(record);
        text_append(&series->findings, "%s\n  %s\n", words, record->repro);
        free(words);
    }
}

void summary_remark(struct summary *summary, const char *backend, const char *device,
                    const char *text)
{
    const size_t at = series_of(summary, backend, device);
    text_append(&summary->series[at].remarks, "  %s\n", text);
}

/* 0 where the series has no time for the case. */
static double time_of(const struct timed_case *timed, size_t series)
{
    for (size_t i = 0; i < timed->time_count; i++)
        if (timed->times[i].series == series)
            return timed->times[i].us;
    return 0;
}

static void print_times(const struct summary *summary, FILE *file)
{
    enum { COLUMN = 12 };
    static const char heading[] = "Cold time in microseconds";
    int width = sizeof heading;
    for (size_t i = 0; i < summary->timed_count; i++)
        width = (int)fmax(width, (double)strlen(summary->timed[i].title));
    fprintf(file, "%-*s", width, heading);
    for (size_t s = 0; s < summary->series_count; s++)
        fprintf(file, " %*s", COLUMN, summary->series[s].backend);
    for (size_t i = 0; i < summary->timed_count; i++) {
        fprintf(file, "\n%-*s", width, summary->timed[i].title);
        for (size_t s = 0; s < summary->series_count; s++) {
            const double us = time_of(&summary->timed[i], s);
            if (us > 0)
                fprintf(file, " %*.1f", COLUMN, us);
            else
                fprintf(file, " %*s", COLUMN, "-");
        }
    }
    fputs("\n\n", file);
}

static void print_ratio(const struct summary *summary, size_t first, size_t second, FILE *file)
{
    double log_sum = 0, least = INFINITY, most = 0;
    int count = 0;
    for (size_t i = 0; i < summary->timed_count; i++) {
        const double own = time_of(&summary->timed[i], first);
        const double other = time_of(&summary->timed[i], second);
        if (own > 0 && other > 0) {
            log_sum += log(other / own);
            least = fmin(least, other / own);
            most = fmax(most, other / own);
            count++;
        }
    }
    if (count)
        fprintf(file,
                "%s runs at %.2f x the speed of %s on %s (cold; geometric mean of %d cases, from "
                "%.2f to %.2f)\n",
                summary->series[first].backend, exp(log_sum / count),
                summary->series[second].backend, summary->series[first].device, count, least, most);
}

static void print_counts(const struct series *series, FILE *file)
{
    fprintf(file, "%s on %s:", series->backend, series->device);
    const char *separator = "";
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (series->verdicts[verdict] || verdict == VERDICT_PASS || verdict == VERDICT_FAIL) {
            fprintf(file, "%s %" PRId64 " %s", separator, series->verdicts[verdict],
                    verdict_names[verdict]);
            separator = ",";
        }
    }
    fputc('\n', file);
    if (series->short_of_memory)
        fprintf(file,
                "  NOT CHECKED: %" PRId64 " case%s skipped for lack of memory; see results.csv\n",
                series->short_of_memory, series->short_of_memory > 1 ? "s were" : " was");
    fputs(series->remarks ? series->remarks : "", file);
}

void summary_print(const struct summary *summary, FILE *file)
{
    for (size_t i = 0; i < summary->series_count; i++) {
        const struct series *series = &summary->series[i];
        if (series->finding_count > MOST_FINDINGS_EACH)
            fprintf(file, "%sand %" PRId64 " more, each with its command in results.csv\n\n",
                    series->findings, series->finding_count - MOST_FINDINGS_EACH);
        else if (series->findings)
            fprintf(file, "%s\n", series->findings);
    }
    if (summary->timed_count && summary->timed_count <= MOST_TIMED_ROWS &&
        summary->series_count <= MOST_SERIES_IN_TABLE)
        print_times(summary, file);
    for (size_t i = 0; i < summary->series_count; i++)
        print_counts(&summary->series[i], file);
    for (size_t i = 0; i < summary->series_count; i++)
        for (size_t j = i + 1; j < summary->series_count; j++)
            if (!strcmp(summary->series[i].device, summary->series[j].device))
                print_ratio(summary, i, j, file);
}
