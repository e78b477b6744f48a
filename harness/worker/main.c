/* The worker: the only process that loads libraries under test or touches a device. */
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "harness/shared_matrix.h"
#include "harness/worker/errand.h"
#include "harness/worker/execute.h"

static bool serve(struct bench *bench, const struct request *request, int matrix_descriptor)
{
    struct shared_matrix matrix = {0};
    struct error error;
    stopwatch_switch(&bench->stopwatch, PHASE_OPERANDS);
    if (matrix_descriptor >= 0 && !shared_matrix_map(&matrix, matrix_descriptor, &error)) {
        error_report(&error);
        return false;
    }
    omp_set_num_threads(request->threads);
    const bool ok = execute_request(bench, request, shared_matrix_pattern(&matrix));
    stopwatch_switch(&bench->stopwatch, PHASE_OPERANDS);
    shared_matrix_close(&matrix);
    stopwatch_switch(&bench->stopwatch, PHASE_NONE);
    return ok;
}

int main(void)
{
    static struct briefing briefing;
    struct bench bench = {.beacon = mmap(NULL, sizeof(struct beacon), PROT_READ | PROT_WRITE,
                                         MAP_SHARED, BEACON_DESCRIPTOR, 0)};
    if (bench.beacon == MAP_FAILED ||
        !message_receive(SOCKET_DESCRIPTOR, &briefing, sizeof briefing, NULL)) {
        fputs("This program is started by sparsegauge.\n", stderr);
        return EXIT_BAD_INPUT;
    }
    /* The second test catches a supervisor that died before the signal was asked for. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != briefing.supervisor)
        return EXIT_INCOMPLETE;
    /* Crashes are expected, and a core of a GPU process can fill a disk. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setvbuf(stdout, NULL, _IOLBF, 0);

    struct greeting greeting = {0};
    stopwatch_switch(&bench.stopwatch, PHASE_STARTING);
    bench_open(&bench, &briefing, &greeting);
    if (bench.device)
        errand_run(&bench, &briefing, &greeting.errand);
    message_send(SOCKET_DESCRIPTOR, &greeting, sizeof greeting, -1);

    struct request request;
    int matrix_descriptor;
    while (message_receive(SOCKET_DESCRIPTOR, &request, sizeof request, &matrix_descriptor))
        if (!serve(&bench, &request, matrix_descriptor))
            _exit(EXIT_FINDINGS); /* a lost context can hang in exit handlers */
    bench_close(&bench);
    return EXIT_CLEAN;
}
