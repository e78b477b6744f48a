#include "suites/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "suites/case.h"
#include "suites/spoils.h"

static const char any_refusal[] = "refusal";

/* The name was written by this program, so it reads. */
static struct sddmm_case case_of(const struct question *question)
{
    struct sddmm_case c;
    struct error error;
    if (!case_read(question->case_name, question->matrix, &c, &error))
        abort();
    return c;
}

const struct rule *verdict_known_fault(const struct question *question)
{
    const struct sddmm_case c = case_of(question);
    const unsigned compared = 1U << SYMPTOM_SLOWER | 1U << SYMPTOM_VANISHED | 1U << SYMPTOM_CHANGED;
    return rules_find(question->rules, RULE_KNOWN, &question->subject, &c, ~compared);
}

static void name_status(const struct question *question, sgb_status status,
                        char text[STATUS_NAME_BYTES])
{
    status_describe(&question->rules->codes, question->subject.library, question->subject.version,
                    status, text);
}

static void explain(struct record *record, const char *label, const char *reason)
{
    text_put_more(record->detail, sizeof record->detail, "%s%s%s%s", record->detail[0] ? "; " : "",
                  label, label[0] ? ": " : "", reason);
}

static enum verdict judge_refusal(const struct question *question, const struct sddmm_case *c,
                                  const struct observation *seen, struct record *record)
{
    const struct status_code *code =
        status_by_number(&question->rules->codes, question->subject.library,
                         question->subject.version, seen->status);
    if (code && !strcmp(code->meaning, "out_of_memory")) {
        explain(record, "", DETAIL_LIBRARY_NO_MEMORY);
        return VERDICT_SKIPPED;
    }
    const struct rule *promise =
        rules_find(question->rules, RULE_SUPPORTS, &question->subject, c, 0);
    if (!promise)
        return VERDICT_UNSUPPORTED;
    name_status(question, 0, record->expected);
    explain(record, "refused, though promised", promise->text);
    return VERDICT_FAIL;
}

/* What the rules expect of one or two bad arguments. Either of two answers may be right. */
struct expected {
    const struct rule *rules[2];
    bool documented;
};

static const struct rule *status_rule(const struct question *question, struct sddmm_case c,
                                      int spoil)
{
    c.spoil = spoil;
    return rules_find(question->rules, RULE_STATUS, &question->subject, &c, 0);
}

static struct expected expected_status(const struct question *question, const struct sddmm_case *c,
                                       const char *success)
{
    const struct rule *first = status_rule(question, *c, c->spoil);
    const struct rule *second = c->also ? status_rule(question, *c, c->also) : first;
    if (!first || !second)
        return (struct expected){0};
    const bool documented = first->documented && second->documented;
    const bool ranked = first->rank && second->rank;
    if (!strcmp(first->text, success) || (ranked && second->rank < first->rank))
        first = second;
    else if (!strcmp(second->text, success) || (ranked && first->rank < second->rank))
        second = first;
    return (struct expected){{first, second}, documented};
}

static bool is_answer(const struct rule *rule, sgb_status status, const char *status_name)
{
    return !strcmp(rule->text, status_name) || (status && !strcmp(rule->text, any_refusal));
}

static enum verdict judge_status(const struct question *question, const struct sddmm_case *c,
                                 const struct observation *seen, struct record *record)
{
    char success[STATUS_NAME_BYTES];
    name_status(question, 0, success);
    const struct expected expected = expected_status(question, c, success);
    const struct rule *first = expected.rules[0], *second = expected.rules[1];
    if (!first) {
        explain(record, "", "no status is promised or on record for this version");
        return VERDICT_NOTE;
    }
    const bool one = !strcmp(first->text, second->text);
    text_put(record->expected, sizeof record->expected, "%s%s%s", first->text, one ? "" : " or ",
             one ? "" : second->text);
    if (!is_answer(first, seen->status, record->status) &&
        !is_answer(second, seen->status, record->status)) {
        explain(record, "",
                expected.documented ? "not the documented status" : "not the status seen before");
        return expected.documented ? VERDICT_FAIL : VERDICT_NOTE;
    }
    if (seen->status || expected.documented)
        return VERDICT_PASS;
    explain(record, "", "the bad argument is accepted");
    return VERDICT_NOTE;
}

static enum verdict judge(const struct question *question, const struct sddmm_case *c,
                          const struct observation *seen, struct record *record)
{
    switch (seen->symptom) {
    case SYMPTOM_NONE:
        return seen->spoilt ? judge_status(question, c, seen, record) : VERDICT_PASS;
    case SYMPTOM_REFUSED:
        return seen->spoilt ? judge_status(question, c, seen, record)
                            : judge_refusal(question, c, seen, record);
    case SYMPTOM_INEXPRESSIBLE:
        return VERDICT_UNSUPPORTED;
    case SYMPTOM_NOT_RUN:
        return VERDICT_SKIPPED;
    case SYMPTOM_DEVICE_ERROR:
    case SYMPTOM_CRASH:
        return VERDICT_CRASH;
    case SYMPTOM_TIMEOUT:
        return VERDICT_TIMEOUT;
    default:
        return VERDICT_FAIL;
    }
}

const struct rule *verdict_decide(const struct question *question, const struct observation *seen,
                                  struct record *record)
{
    const struct sddmm_case c = case_of(question);
    record->stage = seen->stage == STAGE_NONE ? "" : stage_names[seen->stage];
    record->judged = seen->judged;
    text_put(record->path, sizeof record->path, "%s", seen->judged ? seen->path : "");
    record->error_ratio = seen->error_ratio;
    record->status[0] = record->expected[0] = '\0';
    if (seen->returned)
        name_status(question, seen->status, record->status);
    text_put(record->detail, sizeof record->detail, "%s", seen->detail);
    record->verdict = judge(question, &c, seen, record);
    if (!verdict_is_finding(record->verdict))
        return NULL;

    const unsigned symptom = 1U << seen->symptom;
    const struct rule *open =
        rules_find(question->rules, RULE_OPEN, &question->subject, &c, symptom);
    const struct rule *known =
        rules_find(question->rules, RULE_KNOWN, &question->subject, &c, symptom);
    if (known) {
        record->verdict = VERDICT_KNOWN;
        explain(record, "known fault", known->id);
    } else if (open) {
        record->verdict = VERDICT_NOTE;
        explain(record, "left open", open->text);
    }
    return known;
}
