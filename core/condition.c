#include "core/condition.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

static void intersect(struct term *term, const struct term *other)
{
    const struct term before = *term;
    term->range_count = 0;
    for (int i = 0; i < before.range_count; i++) {
        for (int j = 0; j < other->range_count && term->range_count < TERM_MAX_RANGES; j++) {
            const struct range both = {fmax(before.ranges[i].low, other->ranges[j].low),
                                       fmin(before.ranges[i].high, other->ranges[j].high)};
            if (both.low <= both.high)
                term->ranges[term->range_count++] = both;
        }
    }
}

static void negate(struct term *term)
{
    const struct term excluded = *term;
    term->ranges[0] = (struct range){-INFINITY, INFINITY};
    term->range_count = 1;
    for (int i = 0; i < excluded.range_count; i++) {
        const struct term outside = {
            .ranges = {{-INFINITY, nextafter(excluded.ranges[i].low, -INFINITY)},
                       {nextafter(excluded.ranges[i].high, INFINITY), INFINITY}},
            .range_count = 2};
        intersect(term, &outside);
    }
}

static bool parse_range(const struct field *field, char *text, struct range *range,
                        struct error *error)
{
    char *dots = strstr(text, "..");
    if (!dots) {
        const bool ok = field_parse(field, text, &range->low, error);
        range->high = range->low;
        return ok;
    }
    *dots = '\0';
    *range = (struct range){-INFINITY, INFINITY};
    return (!text[0] || field_parse(field, text, &range->low, error)) &&
           (!dots[2] || field_parse(field, dots + 2, &range->high, error));
}

static bool parse_term(const struct schema *schema, char *text, struct term *term,
                       struct error *error)
{
    char *key = strsep(&text, "=");
    if (!text || !key[0])
        return error_set(error, EXIT_BAD_INPUT, "\"%s\" is not of the form key=value", key);
    char *last = key + strlen(key) - 1;
    const bool negated = *last == '!';
    if (negated)
        *last = '\0';
    *term = (struct term){.field = schema_field(schema, key, error)};
    if (!term->field)
        return false;
    if (term->field->kind == FIELD_TEXT)
        return error_set(error, EXIT_BAD_INPUT, "a condition cannot test %s", key);
    while (text) {
        if (term->range_count == TERM_MAX_RANGES - 1)
            return error_set(error, EXIT_BAD_INPUT, "%s has too many alternatives", key);
        if (!parse_range(term->field, strsep(&text, "|"), &term->ranges[term->range_count++],
                         error))
            return false;
    }
    if (negated)
        negate(term);
    return true;
}

bool condition_parse(const struct schema *schema, const char *text, struct condition *condition,
                     struct error *error)
{
    char *copy = text_format("%s", text), *rest = NULL;
    bool ok = true;
    condition->term_count = 0;
    for (char *word = strtok_r(copy, " ", &rest); ok && word; word = strtok_r(NULL, " ", &rest))
        ok = condition->term_count < CONDITION_MAX_TERMS
                 ? parse_term(schema, word, &condition->terms[condition->term_count++], error)
                 : error_set(error, EXIT_BAD_INPUT, "over %d terms", CONDITION_MAX_TERMS);
    free(copy);
    return ok;
}

static bool term_holds(const struct term *term, const void *a_case)
{
    const double value = field_get(term->field, a_case);
    for (int i = 0; i < term->range_count; i++)
        if (value >= term->ranges[i].low && value <= term->ranges[i].high)
            return true;
    return false;
}

bool condition_holds(const struct condition *condition, const void *a_case)
{
    for (int i = 0; i < condition->term_count; i++)
        if (!term_holds(&condition->terms[i], a_case))
            return false;
    return true;
}

bool condition_narrow(struct condition *condition, const struct condition *limit)
{
    for (int i = 0; i < condition->term_count; i++) {
        struct term *term = &condition->terms[i];
        for (int j = 0; j < limit->term_count; j++)
            if (limit->terms[j].field == term->field)
                intersect(term, &limit->terms[j]);
        if (!term->range_count)
            return false;
    }
    return true;
}

static bool holds_a_value(const struct field *field, struct range range)
{
    int last_choice = 0;
    while (field->kind == FIELD_CHOICE && choice_name(field->choices, last_choice + 1))
        last_choice++;
    const double low = fmax(range.low, field->min);
    const double high = fmin(range.high, field->kind == FIELD_CHOICE ? last_choice : field->max);
    return (field->kind == FIELD_REAL ? low : ceil(low)) <= high;
}

const struct field *condition_contradiction(const struct condition *condition)
{
    struct condition narrowed = *condition;
    condition_narrow(&narrowed, condition);
    for (const struct term *term = narrowed.terms; term < narrowed.terms + narrowed.term_count;
         term++) {
        bool possible = false;
        for (int i = 0; i < term->range_count; i++)
            possible = possible || holds_a_value(term->field, term->ranges[i]);
        if (!possible)
            return term->field;
    }
    return NULL;
}

/* Kernels change behaviour at their tile sizes, so two draws in three move to such an edge. */
static int64_t draw_integer(int64_t low, int64_t high, struct random *random)
{
    const int64_t any = low + random_below(random, high - low + 1);
    if (any < 2)
        return any;
    const int64_t power = INT64_C(1) << (63 - __builtin_clzll((uint64_t)any));
    const int64_t edges[] = {power - 1, power, power + 1, 2 * power, any & ~INT64_C(7), any, any};
    const int64_t edge = edges[random_below(random, COUNT_OF(edges))];
    return edge >= low && edge <= high ? edge : any;
}

/* Two decimals keep names short. */
static double draw_real(double low, double high, struct random *random)
{
    return fmin(high, fmax(low, round(100 * (low + (high - low) * random_unit(random))) / 100));
}

void condition_draw(const struct condition *condition, struct random *random, double reach,
                    void *a_case)
{
    for (int i = 0; i < condition->term_count; i++) {
        const struct term *term = &condition->terms[i];
        const struct range range = term->ranges[random_below(random, term->range_count)];
        const double high = range.low + (range.high - range.low) * reach;
        field_set(term->field, a_case,
                  term->field->kind == FIELD_REAL
                      ? draw_real(range.low, high, random)
                      : (double)draw_integer((int64_t)range.low, (int64_t)high, random));
    }
}
