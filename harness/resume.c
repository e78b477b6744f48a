#include "harness/resume.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

/* The first pattern that a key matches counts. Other facts keep their first value. */
static const struct fact_rule {
    const char *keys;
    enum { MUST_MATCH, OF_ONE_SITTING } kind;
} fact_rules[] = {
    {"complete", OF_ONE_SITTING},
    {"input.*.error", OF_ONE_SITTING},
    {"backend.*.left_out", OF_ONE_SITTING},
    {"backend.*.library", MUST_MATCH},
    {"backend.*.version", MUST_MATCH},
    {"device.*.name", MUST_MATCH},
    {"device.*.driver", MUST_MATCH},
    {"selection", MUST_MATCH},
    {"shard", MUST_MATCH},
    {"version", MUST_MATCH},
    {"commit", MUST_MATCH},
};

static const struct fact_rule *rule_of(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(fact_rules); i++)
        if (fnmatch(fact_rules[i].keys, key, 0) == 0)
            return &fact_rules[i];
    return NULL;
}

static bool check_facts(const struct run_folder *folder, const struct stored_run *earlier,
                        struct error *error)
{
    const char *command = stored_run_fact(earlier, "command_line");
    if (command[0] &&
        strcmp(stored_run_fact(earlier, "selection"), run_folder_recall(folder, "selection")) != 0)
        return error_set(error, EXIT_BAD_INPUT, "other cases or other files were asked for: %s",
                         command);
    for (size_t i = 0; i < earlier->facts.keys.count; i++) {
        const char *key = earlier->facts.keys.texts[i], *was = earlier->facts.values[i];
        const char *is = run_folder_recall(folder, key);
        const struct fact_rule *rule = rule_of(key);
        if (rule && rule->kind == MUST_MATCH && strcmp(was, is) != 0)
            return error_set(error, EXIT_BAD_INPUT, "%s was %s, and is now %s", key, was,
                             is[0] ? is : "missing");
    }
    return true;
}

static void carry_facts(struct run_folder *folder, const struct stored_run *earlier)
{
    const char *before = stored_run_fact(earlier, "resumed");
    char *sittings =
        text_format("%s%s%s on %s", before, before[0] ? "; " : "",
                    run_folder_recall(folder, "time"), run_folder_recall(folder, "host"));
    for (size_t i = 0; i < earlier->facts.keys.count; i++)
        if (!rule_of(earlier->facts.keys.texts[i]))
            run_folder_fact(folder, earlier->facts.keys.texts[i], "%s", earlier->facts.values[i]);
    run_folder_fact(folder, "resumed", "%s", sittings);
    free(sittings);
}

static const struct stored_result *result_of(const struct stored_run *earlier,
                                             const char *const key[3])
{
    return stored_run_result(earlier, key[0], stored_run_series(earlier, key[1], key[2]));
}

static bool is_committed(const void *earlier, const char *const key[3])
{
    return result_of(earlier, key);
}

bool resume_folder(struct run_folder *folder, struct attendance *attendance,
                   struct stored_run *earlier, struct error *error)
{
    const char *path = run_folder_path(folder);
    if (!stored_run_read(earlier, path, WITHOUT_SAMPLES, error) ||
        !check_facts(folder, earlier, error) ||
        !run_folder_mend(folder, is_committed, earlier, error))
        return error_prefix(error, "cannot resume %s", path);
    carry_facts(folder, earlier);
    for (size_t i = 0; i < attendance->count; i++) {
        const char *label = attendance->items[i].device->label;
        health_recall(&attendance->items[i].health,
                      stored_run_fact(earlier, "device.%s.throttled", label),
                      stored_run_fact(earlier, "device.%s.other_users", label));
    }
    return true;
}

static void recall_timing(const struct stored_timing *stored, struct timing *timing)
{
    *timing = (struct timing){.k = (int64_t)stored->k, .algorithm_count = 1};
    timing->algorithms[0].sample_count = 1;
    timing->algorithms[0].samples_us[CACHE_COLD][0] = stored->cold_us;
    timing->algorithms[0].samples_us[CACHE_HOT][0] = stored->hot_us;
    text_put(timing->matrix, sizeof timing->matrix, "%s", stored->matrix);
    text_put(timing->type, sizeof timing->type, "%s", stored->type);
    text_put(timing->layout, sizeof timing->layout, "%s", stored->layout);
}

/* The detail of a known fault ends with a space and its id. */
static const struct rule *fault_named_in(const struct rules *rules, const struct task *task,
                                         const char *detail)
{
    const struct subject subject = backend_subject(task->backend);
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule->kind != RULE_KNOWN || strlen(rule->id) >= strlen(detail))
            continue;
        const char *end = detail + strlen(detail) - strlen(rule->id);
        if (end[-1] == ' ' && !strcmp(end, rule->id) && rule_concerns(rules, rule, &subject))
            return rule;
    }
    return NULL;
}

bool resume_recall(const struct stored_run *earlier, const struct rules *rules,
                   const struct task *task, struct recalled *recalled)
{
    const char *const key[] = {task->listed->name, task->backend->label, task->device->label};
    const struct stored_result *stored = result_of(earlier, key);
    if (!stored)
        return false;
    struct record *record = &recalled->record;
    *record = (struct record){.case_name = key[0],
                              .backend = key[1],
                              .device = key[2],
                              .suite = stored->suite,
                              .verdict = stored->verdict,
                              .stage = stored->stage,
                              .judged = !isnan(stored->error_ratio),
                              .error_ratio = stored->error_ratio,
                              .repro = stored->repro,
                              .timing = stored->timing ? &recalled->timing : NULL};
    text_put(record->status, sizeof record->status, "%s", stored->status);
    text_put(record->expected, sizeof record->expected, "%s", stored->expected);
    text_put(record->path, sizeof record->path, "%s", stored->path);
    text_put(record->detail, sizeof record->detail, "%s", stored->detail);
    if (stored->timing)
        recall_timing(stored->timing, &recalled->timing);
    recalled->shown =
        stored->verdict == VERDICT_KNOWN ? fault_named_in(rules, task, stored->detail) : NULL;
    return true;
}
