#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "core/build.h"
#include "core/fields.h"
#include "harness/interrupt.h"

static const struct command {
    const char *name, *purpose;
    enum exit_code (*run)(int argc, char **argv);
} commands[] = {
    {"run", "check and time the libraries, and write a run's folder", command_run},
    {"list", "print the cases that run would run", command_list},
    {"repro", "run one case again, shrink it, or write it as a C program", command_repro},
    {"compare", "find what got worse between two runs", command_compare},
    {"report", "write an HTML page about runs, or judge a fleet of GPUs", command_report},
    {"merge", "join the shards of a run", command_merge},
    {"doctor", "list devices, drivers and libraries, and check that they start", command_doctor},
    {"burn", "stress every GPU with checked work, and judge it", command_burn},
    {"info", "describe matrices", command_info},
    {"fetch", "download matrices of the SuiteSparse collection", command_fetch},
    {"status", "decode a library's status code, or translate it to another's", command_status},
    {0},
};

static void print_help(FILE *file)
{
    fputs("Usage: sparsegauge COMMAND [ARGUMENT...]\n"
          "Checks the statuses, numbers and speed of SDDMM in GPU sparse libraries.\n\n",
          file);
    for (const struct command *command = commands; command->name; command++)
        fprintf(file, "  %-9s%s\n", command->name, command->purpose);
    fputs("\nEach command takes --help. Exit codes: 0 nothing new is wrong, 1 findings,\n"
          "2 bad usage or input, 3 incomplete.\n",
          file);
}

static enum exit_code dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_help(stdout);
        return EXIT_CLEAN;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("sparsegauge %s (%s)\n", build_version, build_commit);
        return EXIT_CLEAN;
    }
    int position = 0;
    struct error error;
    if (!choice_parse((struct choices)CHOICES(commands), argv[1], &position, &error))
        return error_report(&error);
    return commands[position].run(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    /* A limit on file sizes then shows as a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const enum exit_code code = dispatch(argc, argv);
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    /* A shell stops its script only if the program dies of the signal. */
    if (interrupt_came())
        raise(SIGINT);
    if (written)
        return (int)code;
    struct error error;
    error_set(&error, EXIT_INCOMPLETE, "the output could not be written");
    return (int)error_report(&error);
}
