/*
 * A set of cases, written as terms that must all hold: "format=csr|bsr k=33..64 beta!=0 m=101..".
 * The same text serves to recognise cases and to draw them.
 */
#ifndef CORE_CONDITION_H
#define CORE_CONDITION_H

#include "core/fields.h"
#include "core/random.h"

enum { CONDITION_MAX_TERMS = 20, TERM_MAX_RANGES = 16 };

struct term {
    const struct field *field;
    struct range {
        double low, high;
    } ranges[TERM_MAX_RANGES];
    int range_count;
};

struct condition {
    struct term terms[CONDITION_MAX_TERMS];
    int term_count;
};

/* The empty text holds for every case. */
bool condition_parse(const struct schema *schema, const char *text, struct condition *condition,
                     struct error *error);

bool condition_holds(const struct condition *condition, const void *a_case);

/* A field of which no value meets all terms, as in "k=9..3" or "k=1 k=2". NULL if none. */
const struct field *condition_contradiction(const struct condition *condition);

/* Applies the terms of `limit` whose fields `condition` names. False if no case is left. */
bool condition_narrow(struct condition *condition, const struct condition *limit);

/*
 * Sets each field named, whose ranges must be finite. Only the lowest `reach` (0 to 1) of a range
 * is used; integers often fall on or beside a power of two.
 */
void condition_draw(const struct condition *condition, struct random *random, double reach,
                    void *a_case);

#endif
