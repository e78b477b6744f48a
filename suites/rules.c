#include "suites/rules.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "core/csv_file.h"
#include "core/memory.h"
#include "suites/case.h"

/* Every file starts with the same three columns. */
enum { LIBRARY, VERSIONS, WHEN, OWN_COLUMNS };

static const char own_library[] = "sg", any_other_library[] = "other";

static bool can_hold(const struct rule *rule, struct error *error)
{
    if (!version_range_holds(&rule->versions, rule->versions.first))
        return error_set(error, EXIT_BAD_INPUT,
                         "the row can never match: its versions end before they start");
    const struct field *field = condition_contradiction(&rule->when);
    return !field ||
           error_set(error, EXIT_BAD_INPUT,
                     "the row can never match: no value of %s meets its terms", field->key);
}

static struct rule *add_rule(struct rules *rules, enum rule_kind kind, const char *const *cells,
                             const char *text, struct error *error)
{
    rules->items = memory_grow(rules->items, rules->count, sizeof *rules->items);
    struct rule *rule = &rules->items[rules->count++];
    *rule = (struct rule){.kind = kind,
                          .library = text_format("%s", cells[LIBRARY]),
                          .text = text_format("%s", text)};
    const bool ok = version_range_parse(cells[VERSIONS], &rule->versions, error) &&
                    condition_parse(&sddmm_schema, cells[WHEN], &rule->when, error) &&
                    can_hold(rule, error);
    return ok ? rule : NULL;
}

static bool parse_symptoms(const char *text, unsigned *symptoms, struct error *error)
{
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    while (ok && rest) {
        int symptom = 0;
        ok = choice_parse((struct choices)CHOICES(symptom_names), strsep(&rest, "|"), &symptom,
                          error);
        *symptoms |= 1U << symptom;
    }
    free(copy);
    return ok || error_prefix(error, "symptoms");
}

static bool add_contract(void *rules, const char *const *cells, struct error *error)
{
    enum { SYMPTOMS = OWN_COLUMNS, REASON };
    const bool open = cells[SYMPTOMS][0];
    struct rule *rule =
        add_rule(rules, open ? RULE_OPEN : RULE_SUPPORTS, cells, cells[REASON], error);
    return rule && (!open || parse_symptoms(cells[SYMPTOMS], &rule->symptoms, error));
}

static bool add_status(void *rules, const char *const *cells, struct error *error)
{
    enum { STATUS = OWN_COLUMNS, BASIS, RANK };
    static const char *const bases[] = {"observed", "documented", NULL};
    struct rule *rule = add_rule(rules, RULE_STATUS, cells, cells[STATUS], error);
    int basis = 0;
    double rank = 0;
    if (!rule || !choice_parse((struct choices)CHOICES(bases), cells[BASIS], &basis, error) ||
        (cells[RANK][0] && !number_parse(cells[RANK], true, 1, 1000, &rank, error)))
        return false;
    rule->documented = basis;
    rule->rank = (int)rank;
    return true;
}

static bool add_known(void *rules, const char *const *cells, struct error *error)
{
    enum { SYMPTOMS = OWN_COLUMNS, ID, REASON };
    if (!strcmp(cells[LIBRARY], own_library))
        return error_set(error, EXIT_BAD_INPUT, "a fault of libsg_sddmm is never waived");
    if (!cells[ID][0] || !cells[LIBRARY][0] || !cells[WHEN][0] || !cells[REASON][0])
        return error_set(error, EXIT_BAD_INPUT,
                         "a known fault needs an id, a library, a when and a reason");
    struct rule *rule = add_rule(rules, RULE_KNOWN, cells, cells[REASON], error);
    if (!rule)
        return false;
    rule->id = text_format("%s", cells[ID]);
    const unsigned never_faults = 1U << SYMPTOM_INEXPRESSIBLE | 1U << SYMPTOM_NOT_RUN;
    return parse_symptoms(cells[SYMPTOMS], &rule->symptoms, error) &&
           (rule->symptoms & ~never_faults ||
            error_set(error, EXIT_BAD_INPUT, "symptoms: %s is never a finding", cells[SYMPTOMS]));
}

static bool add_met(void *rules, const char *const *cells, struct error *error)
{
    enum { DEVICE = WHEN };
    const char *const for_every_case[] = {cells[LIBRARY], cells[VERSIONS], ""};
    return add_rule(rules, RULE_MET, for_every_case, cells[DEVICE], error);
}

bool rules_load(struct rules *rules, const char *known_path, struct error *error)
{
    static const char *const contracts[] = {"library", "versions", "when", "open", "reason", NULL};
    static const char *const statuses[] = {"library", "versions", "when", "status",
                                           "basis",   "rank",     NULL};
    static const char *const known[] = {"library", "versions", "when", "symptoms",
                                        "id",      "reason",   NULL};
    static const char *const met[] = {"library", "versions", "device", NULL};
    *rules = (struct rules){0};
    const bool shipped = status_codes_load(&rules->codes, error) &&
                         csv_read_data("contracts.csv", contracts, add_contract, rules, error) &&
                         csv_read_data("statuses.csv", statuses, add_status, rules, error) &&
                         csv_read_data("met.csv", met, add_met, rules, error) &&
                         csv_read_data("known.csv", known, add_known, rules, error);
    rules->shipped_count = rules->count;
    return shipped && (!known_path || csv_read(known_path, known, add_known, rules, error));
}

void rules_free(struct rules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        free(rules->items[i].library);
        free(rules->items[i].id);
        free(rules->items[i].text);
    }
    free(rules->items);
    status_codes_free(&rules->codes);
}

bool rules_ship_for(const struct rules *rules, const char *library)
{
    for (size_t i = 0; i < rules->shipped_count; i++)
        if (!strcmp(rules->items[i].library, library))
            return true;
    return false;
}

static bool has_contract(const struct rules *rules, const char *library)
{
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i].kind == RULE_SUPPORTS && !strcmp(rules->items[i].library, library))
            return true;
    return false;
}

bool rule_concerns(const struct rules *rules, const struct rule *rule,
                   const struct subject *subject)
{
    const bool is_about = strcmp(rule->library, any_other_library) != 0
                              ? !strcmp(rule->library, subject->library)
                              : !has_contract(rules, subject->library);
    return is_about && version_range_holds(&rule->versions, subject->version);
}

char *rules_describe_unmet(const struct rules *rules, const struct subject *subject,
                           const char *device_name)
{
    bool version_is_met = false;
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule->kind != RULE_MET || !rule_concerns(rules, rule, subject))
            continue;
        if (fnmatch(rule->text, device_name, 0) == 0)
            return NULL;
        version_is_met = true;
    }
    const int *parts = subject->version.parts;
    return text_format(
        "the rules have never met %s %d.%d.%d%s%s, so a finding may be a gap in them",
        subject->library, parts[0], parts[1], parts[2], version_is_met ? " on " : "",
        version_is_met ? device_name : "");
}

const struct rule *rules_find(const struct rules *rules, enum rule_kind kind,
                              const struct subject *subject, const void *a_case, unsigned symptoms)
{
    for (const struct rule *rule = rules->items; rule < rules->items + rules->count; rule++)
        if (rule->kind == kind && (!symptoms || rule->symptoms & symptoms) &&
            rule_concerns(rules, rule, subject) && condition_holds(&rule->when, a_case))
            return rule;
    return NULL;
}
