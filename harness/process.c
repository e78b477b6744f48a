#include "harness/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/paths.h"
#include "core/statistics.h"

/* Returns an errno value. Descriptors move out of the way first, so that none overwrites another.
 */
static int spawn(pid_t *pid, char *path, int socket, int beacon, int log)
{
    const int moves[][2] = {{log, STDOUT_FILENO},
                            {log, STDERR_FILENO},
                            {socket, SOCKET_DESCRIPTOR},
                            {beacon, BEACON_DESCRIPTOR}};
    int spares[COUNT_OF(moves)];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        spares[i] = fcntl(moves[i][0], F_DUPFD_CLOEXEC, BEACON_DESCRIPTOR + 1);
        posix_spawn_file_actions_adddup2(&actions, spares[i], moves[i][1]);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    /* Ctrl-C reaches the workers too, where it would pass for a library's crash. */
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int failure =
        posix_spawn(pid, path, &actions, &attributes, (char *[]){path, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        close(spares[i]);
    return failure;
}

static struct beacon *map_beacon(int descriptor)
{
    struct beacon *beacon =
        descriptor < 0 || ftruncate(descriptor, sizeof *beacon) != 0
            ? MAP_FAILED
            : mmap(NULL, sizeof *beacon, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (beacon == MAP_FAILED)
        return NULL;
    beacon->backend = NO_BACKEND;
    beacon->since = monotonic_seconds();
    return beacon;
}

bool process_start(struct process *process, const struct briefing *briefing, int log,
                   struct error *error)
{
    char *path = path_of_worker();
    int sockets[2] = {-1, -1};
    const int page = memfd_create("beacon", MFD_CLOEXEC);
    *process = (struct process){.beacon = map_beacon(page)};
    const int failure =
        process->beacon && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0
            ? spawn(&process->pid, path, sockets[1], page, log)
            : errno;
    process->socket = sockets[0];
    close(sockets[1]);
    close(page);
    if (failure) {
        error_set(error, EXIT_INCOMPLETE, "cannot start %s: %s", path, strerror(failure));
        close(process->socket);
        if (process->beacon)
            munmap(process->beacon, sizeof *process->beacon);
        *process = (struct process){0};
    } else {
        /* If it fails the worker is dead, which the next receive shows. */
        message_send(process->socket, briefing, sizeof *briefing, -1);
    }
    free(path);
    return !failure;
}

/* A process stuck in a driver may outlive even SIGKILL, so no wait is without an end. */
static bool wait_for_exit(pid_t pid, double seconds, int *status)
{
    const double deadline = monotonic_seconds() + seconds;
    while (waitpid(pid, status, WNOHANG) == 0) {
        if (monotonic_seconds() >= deadline)
            return false;
        poll(NULL, 0, 1);
    }
    return true;
}

struct death process_end(struct process *process, double grace_seconds)
{
    struct death death = {.backend = NO_BACKEND};
    if (!process->pid)
        return death;
    close(process->socket);
    int status = 0;
    const bool by_itself = wait_for_exit(process->pid, grace_seconds, &status);
    if (!by_itself) {
        kill(process->pid, SIGKILL);
        wait_for_exit(process->pid, EXIT_SECONDS, &status);
        text_put(death.cause, sizeof death.cause, "stopped answering");
    } else if (WIFSIGNALED(status)) {
        text_put(death.cause, sizeof death.cause, "died of signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    } else {
        text_put(death.cause, sizeof death.cause, "exited with code %d", WEXITSTATUS(status));
    }
    death.killed = by_itself && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    /* A library that writes wild may have reached the beacon. */
    const int backend = process->beacon->backend, stage = process->beacon->stage;
    if (backend >= 0 && backend < MAX_BACKENDS && stage >= 0 && stage < STAGE_COUNT) {
        death.backend = backend;
        death.stage = stage;
        death.spoilt = process->beacon->spoilt;
    }
    munmap(process->beacon, sizeof *process->beacon);
    *process = (struct process){0};
    return death;
}

bool process_probe(const struct briefing *briefing, struct greeting *greeting, struct error *error)
{
    struct process process;
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    const bool started = process_start(&process, briefing, nowhere, error);
    close(nowhere);
    if (!started)
        return false;
    struct pollfd waiting = {process.socket, POLLIN, 0};
    const bool woke = poll(&waiting, 1, START_SECONDS * 1000) > 0;
    const bool greeted = woke && message_receive(process.socket, greeting, sizeof *greeting, NULL);
    const struct death death = process_end(&process, woke ? EXIT_SECONDS : 0);
    if (!greeted) {
        *greeting = (struct greeting){.presence = SGB_DEVICE_UNUSABLE};
        text_put(greeting->reason, sizeof greeting->reason, "the worker %s while starting",
                 death.cause);
        if (death.backend != NO_BACKEND)
            memcpy(greeting->backends[death.backend].problem, greeting->reason, REASON_BYTES);
    }
    return true;
}
