/* What each library promises, answers and is known to get wrong. docs/rules.md has the files. */
#ifndef SUITES_RULES_H
#define SUITES_RULES_H

#include "core/condition.h"
#include "core/status_codes.h"

enum rule_kind {
    RULE_SUPPORTS, /* a refusal of these cases is a failure */
    RULE_OPEN,     /* these symptoms on these cases break no promise */
    RULE_STATUS,   /* the answer to a spoilt argument */
    RULE_KNOWN,    /* a fault */
    RULE_MET,      /* the other rules were checked by a run on devices whose names match `text` */
};

struct rule {
    enum rule_kind kind;
    char *library;
    struct version_range versions;
    struct condition when;
    unsigned symptoms; /* a bit for each */
    char *id;          /* of a known fault */
    char *text;        /* the reason; for a status, its name, or "refusal" for any but success */
    bool documented;   /* a status that is promised, and not only observed */
    int rank;          /* of two bad arguments the lower is reported; 0 where that is unknown */
};

struct rules {
    struct rule *items;
    size_t count, shipped_count; /* the user's own come last */
    struct status_codes codes;
};

/* `known_path` names a file of further known faults, or is NULL. Call rules_free either way. */
bool rules_load(struct rules *rules, const char *known_path, struct error *error);
void rules_free(struct rules *rules);

/* Whether the shipped rules name this library. */
bool rules_ship_for(const struct rules *rules, const char *library);

/* A library in one version. */
struct subject {
    const char *library;
    struct version version;
};

/* Whether the rule speaks of this subject. A library that has no contract gets that of "other". */
bool rule_concerns(const struct rules *rules, const struct rule *rule,
                   const struct subject *subject);

/* A sentence for the caller to free; NULL if the rules have met this version on such a device. */
char *rules_describe_unmet(const struct rules *rules, const struct subject *subject,
                           const char *device_name);

/* The first rule of this kind that holds, and that lists one of `symptoms` if they are not 0. */
const struct rule *rules_find(const struct rules *rules, enum rule_kind kind,
                              const struct subject *subject, const void *a_case, unsigned symptoms);

#endif
