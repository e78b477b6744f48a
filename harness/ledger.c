#include "harness/ledger.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/memory.h"
#include "suites/coverage.h"

enum { FATAL_SAMPLE = 5 };

struct fault_count {
    int64_t matched, shown, passed;
};

struct account {
    const struct backend *backend;
    const struct device *device;
    struct coverage *coverage;
    struct fault_count *faults; /* one for each rule */
    bool has_known_faults;
};

struct ledger {
    const struct rules *rules;
    struct account *accounts;
    size_t count;
};

struct ledger *ledger_new(const struct rules *rules)
{
    struct ledger *ledger = memory_new(1, sizeof *ledger);
    ledger->rules = rules;
    return ledger;
}

void ledger_free(struct ledger *ledger)
{
    for (size_t i = 0; ledger && i < ledger->count; i++) {
        coverage_free(ledger->accounts[i].coverage);
        free(ledger->accounts[i].faults);
    }
    if (ledger)
        free(ledger->accounts);
    free(ledger);
}

static struct account *account_of(struct ledger *ledger, const struct task *task)
{
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->accounts[i].backend == task->backend &&
            ledger->accounts[i].device == task->device)
            return &ledger->accounts[i];
    const struct rules *rules = ledger->rules;
    ledger->accounts = memory_grow(ledger->accounts, ledger->count, sizeof *ledger->accounts);
    struct account *account = &ledger->accounts[ledger->count++];
    *account = (struct account){task->backend, task->device, coverage_new(),
                                memory_new(rules->count, sizeof *account->faults), false};
    const struct subject subject = backend_subject(task->backend);
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i].kind == RULE_KNOWN && rule_concerns(rules, &rules->items[i], &subject))
            account->has_known_faults = true;
    return account;
}

const struct rule *ledger_spares(struct ledger *ledger, const struct judging *judging,
                                 const struct task *task)
{
    const struct account *account = account_of(ledger, task);
    const struct rule *fault = account->has_known_faults ? task_known_fault(judging, task) : NULL;
    if (!fault)
        return NULL;
    const int64_t matched = ++account->faults[fault - ledger->rules->items].matched;
    return fault->symptoms >> SYMPTOM_DEVICE_ERROR && matched > FATAL_SAMPLE ? fault : NULL;
}

void ledger_add(struct ledger *ledger, const struct judging *judging, const struct task *task,
                const struct record *record, const struct rule *shown)
{
    const struct account *account = account_of(ledger, task);
    coverage_add(account->coverage, record->case_name, judging->matrix, record->judged > 0);
    if (record->path[0])
        coverage_add_path(account->coverage, record->path);
    if (shown) {
        account->faults[shown - ledger->rules->items].shown++;
    } else if (account->has_known_faults &&
               (record->verdict == VERDICT_PASS || record->verdict == VERDICT_UNSUPPORTED)) {
        const struct rule *fault = task_known_fault(judging, task);
        if (fault)
            account->faults[fault - ledger->rules->items].passed++;
    }
}

static char *describe_fault(const struct rule *fault, const struct fault_count *count)
{
    if (count->shown)
        return text_format("known fault %s showed in %" PRId64 " of %" PRId64 " cases: %s",
                           fault->id, count->shown, count->shown + count->passed, fault->text);
    return count->passed ? text_format("known fault %s showed in none of its %" PRId64
                                       " cases, and may be fixed",
                                       fault->id, count->passed)
                         : NULL;
}

/* Frees `text`, which may be NULL. */
static void remark(const struct account *account, char *text, remark_taker *take, void *context)
{
    if (text)
        take(context, account->backend->label, account->device->label, text);
    free(text);
}

void ledger_remark(const struct ledger *ledger, remark_taker *take, void *context)
{
    const struct rules *rules = ledger->rules;
    for (size_t a = 0; a < ledger->count; a++) {
        const struct account *account = &ledger->accounts[a];
        remark(account, coverage_describe(account->coverage), take, context);
        remark(account, coverage_describe_paths(account->coverage), take, context);
        for (size_t i = 0; i < rules->count; i++)
            remark(account, describe_fault(&rules->items[i], &account->faults[i]), take, context);
        remark(account, backend_describe_unmet(account->backend, account->device, rules), take,
               context);
    }
}
