/* After how many calls a preprocess has paid for itself. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "reports/page/sections.h"
#include "reports/page/table.h"

static const char unplanned_field[] = "/plan=none";

enum { ITSELF_UNPLANNED, FASTEST_OTHER, ALTERNATIVE_COUNT };
static const char *const alternative_names[] = {"itself without preprocess",
                                                "the fastest other backend"};

static double calls_to_pay(const struct stored_timing *own, const struct stored_timing *other)
{
    return calls_to_break_even((struct call_cost){own->preprocess_us, own->cold_us},
                               (struct call_cost){other->preprocess_us, other->cold_us});
}

/* For each case, one past the number of the same case without a plan, or 0. */
static size_t *find_twins(const struct survey *survey)
{
    size_t *twins_after = memory_new(survey->cases.count, sizeof *twins_after);
    for (size_t i = 0; i < survey->cases.count; i++) {
        const char *name = survey->cases.texts[i], *field = strstr(name, unplanned_field);
        if (!field)
            continue;
        char *planned =
            text_format("%.*s%s", (int)(field - name), name, field + strlen(unplanned_field));
        const size_t twin = text_set_find(&survey->cases, planned);
        if (twin != TEXT_ABSENT)
            twins_after[twin] = i + 1;
        free(planned);
    }
    return twins_after;
}

static const struct stored_timing *fastest_other(const struct survey *survey, size_t a_case,
                                                 size_t series)
{
    const struct stored_timing *fastest = NULL;
    for (size_t s = 0; s < survey->series_count; s++) {
        const struct stored_timing *timing = survey_timing(survey, a_case, s);
        if (s != series && timing && survey_share_device(survey, s, series) &&
            (!fastest || timing->cold_us < fastest->cold_us))
            fastest = timing;
    }
    return fastest;
}

struct payback {
    size_t a_case, series;
    double calls[ALTERNATIVE_COUNT]; /* NaN without that alternative */
};

static struct payback *find_paybacks(const struct survey *survey, size_t *count)
{
    size_t *twins_after = find_twins(survey);
    struct payback *paybacks = NULL;
    for (size_t i = 0; i < survey->cases.count; i++) {
        for (size_t s = 0; s < survey->series_count; s++) {
            const struct stored_timing *own = survey_timing(survey, i, s);
            if (!own || own->preprocess_us <= 0)
                continue;
            const struct stored_timing *twin =
                twins_after[i] ? survey_timing(survey, twins_after[i] - 1, s) : NULL;
            const struct stored_timing *other = fastest_other(survey, i, s);
            if (!twin && !other)
                continue;
            paybacks = memory_grow(paybacks, *count, sizeof *paybacks);
            paybacks[(*count)++] =
                (struct payback){i,
                                 s,
                                 {[ITSELF_UNPLANNED] = twin ? calls_to_pay(own, twin) : NAN,
                                  [FASTEST_OTHER] = other ? calls_to_pay(own, other) : NAN}};
        }
    }
    free(twins_after);
    return paybacks;
}

static void put_summary(const struct survey *survey, const struct payback *paybacks, size_t count,
                        FILE *file)
{
    struct table table = table_begin(
        file, 50, "Series|Against|Cases that pay back|Median calls in those|Cases that never do");
    for (size_t s = 0; s < survey->series_count; s++) {
        for (int alternative = 0; alternative < ALTERNATIVE_COUNT; alternative++) {
            struct numbers calls = {0};
            size_t never = 0;
            for (const struct payback *payback = paybacks; payback < paybacks + count; payback++) {
                if (payback->series == s && isfinite(payback->calls[alternative]))
                    numbers_add(&calls, payback->calls[alternative]);
                never += payback->series == s && isinf(payback->calls[alternative]);
            }
            if ((calls.count || never) && table_row(&table)) {
                table_cell(&table, "", "%s", survey->series[s].name);
                table_cell(&table, "", "%s", alternative_names[alternative]);
                table_count(&table, calls.count);
                table_number(&table, ceil(numbers_median(&calls)));
                table_count(&table, never);
            }
            free(calls.values);
        }
    }
    table_end(&table);
}

static void put_payback(const struct survey *survey, const struct payback *payback,
                        struct table *table)
{
    const struct stored_timing *timing = survey_timing(survey, payback->a_case, payback->series);
    char *title = survey_title(survey, payback->a_case, timing);
    table_cell(table, "", "%s", title);
    free(title);
    table_cell(table, "", "%s", survey->series[payback->series].name);
    table_number(table, timing->preprocess_us);
    table_number(table, timing->cold_us);
    for (int alternative = 0; alternative < ALTERNATIVE_COUNT; alternative++) {
        const double calls = payback->calls[alternative];
        if (isfinite(calls))
            table_cell(table, "n", "%.0f", calls);
        else
            table_cell(table, "n", "%s", isinf(calls) ? "never" : "\u2013");
    }
}

void section_break_even(const struct material *material, FILE *file)
{
    size_t count = 0;
    struct payback *paybacks = find_paybacks(material->survey, &count);
    if (!paybacks)
        return;
    html_paragraph(file,
                   "The number of cold calls on one pattern from which preprocess and calls "
                   "together take no longer "
                   "than the alternative on the same device, its own preprocess included. A call "
                   "that is not at "
                   "least %g%% faster never pays back.",
                   100 * LEAST_GAIN);
    put_summary(material->survey, paybacks, count, file);
    struct table table = table_begin(file, 400, "Case|Series|Preprocess, \u00b5s|Call, \u00b5s");
    for (int alternative = 0; alternative < ALTERNATIVE_COUNT; alternative++)
        table_heading(&table, "Calls against ", alternative_names[alternative]);
    for (size_t i = 0; i < count; i++)
        if (table_row(&table))
            put_payback(material->survey, &paybacks[i], &table);
    table_end(&table);
    free(paybacks);
}
