#include "harness/worker/bench.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/memory.h"
#include "core/paths.h"
#include "core/statistics.h"
#include "harness/worker/soname.h"

void bench_announce(struct bench *bench, struct library *library, enum stage stage)
{
    if (bench->announced)
        float_mode_leave(&bench->announced->float_mode);
    if (library)
        float_mode_enter(&library->float_mode);
    bench->announced = library;
    bench->beacon->since = monotonic_seconds();
    bench->beacon->stage = (int)stage;
    bench->beacon->backend = library ? library->position : NO_BACKEND;
}

/* Both tables start with their version. Plug-ins stay loaded, as GPU libraries expect to. */
static const void *load_table(const char *path, const char *symbol, char problem[REASON_BYTES])
{
    void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const uint32_t *table = plugin ? dlsym(plugin, symbol) : NULL;
    if (!table)
        text_put(problem, REASON_BYTES, "%s", dlerror());
    else if (*table != SGB_INTERFACE_VERSION)
        text_put(problem, REASON_BYTES, "%s is for interface version %u, and this program has %d",
                 path, *table, SGB_INTERFACE_VERSION);
    return table && *table == SGB_INTERFACE_VERSION ? table : NULL;
}

static bool is_whole(const struct sgb_backend *hooks)
{
    return hooks->name && hooks->library && hooks->platform && hooks->algorithms[0] &&
           hooks->create_handle && hooks->destroy_handle && hooks->get_version &&
           hooks->set_pointer_mode && hooks->create_dense && hooks->create_sparse &&
           hooks->destroy_dense && hooks->destroy_sparse && hooks->buffer_size &&
           hooks->preprocess && hooks->compute;
}

static void load_library(struct library *library, const struct briefing *briefing,
                         struct backend_facts *facts)
{
    /* The loader then takes this build for the plug-in's dependency of the same soname. */
    void *other_build =
        briefing->preload[0] ? dlopen(briefing->preload, RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (briefing->preload[0] && !other_build) {
        text_put(facts->problem, sizeof facts->problem, "%s", dlerror());
        return;
    }
    const char *path = briefing->plugins[library->position];
    const struct sgb_backend *hooks = load_table(path, "sparsegauge_backend", facts->problem);
    if (hooks && !is_whole(hooks))
        text_put(facts->problem, sizeof facts->problem, "%s leaves a name or a hook NULL", path);
    if (hooks && other_build && !soname_is_needed(other_build, dlopen(path, RTLD_NOW)))
        text_put(facts->problem, sizeof facts->problem,
                 "%s has another soname than the library that this backend was built for",
                 briefing->preload);
    if (facts->problem[0] || !hooks)
        return;
    library->hooks = hooks;
    *(void **)&library->path = dlsym(dlopen(path, RTLD_NOW), "sparsegauge_path");
    while (library->algorithm_count < SGB_MAX_ALGORITHMS &&
           hooks->algorithms[library->algorithm_count])
        library->algorithm_count++;
    text_put(facts->name, sizeof facts->name, "%s", hooks->name);
    text_put(facts->library, sizeof facts->library, "%s", hooks->library);
    text_put(facts->platform, sizeof facts->platform, "%s", hooks->platform);
}

static void open_device(struct bench *bench, const struct briefing *briefing,
                        struct greeting *greeting)
{
    const char *platform = greeting->backends[0].platform;
    char *name = text_format("device-%s.so", platform), *path = path_of_plugin(name);
    const struct sgb_device *device =
        load_table(briefing->plugins[0], "sparsegauge_device", greeting->reason);
    if (!device)
        device = load_table(path, "sparsegauge_device", greeting->reason);
    free(name);
    free(path);
    if (!device)
        return;
    const char *reason = "";
    greeting->presence = device->open(&bench->context, briefing->ordinal, &bench->info, &reason);
    text_put(greeting->reason, sizeof greeting->reason, "%s", reason);
    greeting->device = bench->info;
    bench->is_host = !strcmp(platform, "host");
    if (greeting->presence == SGB_DEVICE_READY)
        bench->device = device;
}

static void create_handle(const struct bench *bench, struct library *library,
                          struct backend_facts *facts)
{
    sgb_status status = library->hooks->create_handle(&library->handle, bench->info.stream);
    if (!status)
        status = library->hooks->get_version(library->handle, facts->version.parts);
    if (status) {
        text_put(facts->problem, sizeof facts->problem, "creating a handle gave status %d", status);
        library->hooks = NULL;
    }
}

void bench_open(struct bench *bench, const struct briefing *briefing, struct greeting *greeting)
{
    bench->exact_allocations = briefing->exact_allocations;
    greeting->presence = SGB_DEVICE_ABSENT;
    for (int i = 0; i < briefing->backend_count; i++) {
        bench->libraries[i].position = i;
        bench_announce(bench, &bench->libraries[i], STAGE_NONE);
        load_library(&bench->libraries[i], briefing, &greeting->backends[i]);
    }
    bench_announce(bench, NULL, STAGE_NONE);
    if (briefing->ordinal >= 0 && bench->libraries[0].hooks)
        open_device(bench, briefing, greeting);
    for (int i = 0; bench->device && i < briefing->backend_count; i++) {
        bench_announce(bench, &bench->libraries[i], STAGE_CREATE_HANDLE);
        if (bench->libraries[i].hooks)
            create_handle(bench, &bench->libraries[i], &greeting->backends[i]);
    }
    bench_announce(bench, NULL, STAGE_NONE);
}

static void release_host(struct buffer *buffer)
{
    if (buffer->memory)
        munmap(buffer->memory, buffer->bytes);
}

void bench_close(struct bench *bench)
{
    watch_close(&bench->watch);
    release_host(&bench->image);
    release_host(&bench->result);
    release_host(&bench->staging);
    if (!bench->device)
        return;
    for (struct library *library = bench->libraries; library < bench->libraries + MAX_BACKENDS;
         library++) {
        if (library->hooks)
            library->hooks->destroy_handle(library->handle);
        for (int i = 0; i < SGB_MAX_ALGORITHMS; i++)
            bench_release_device(bench, &library->workspaces[i]);
    }
    bench_release_device(bench, &bench->arena);
    bench_release_device(bench, &bench->eviction);
    bench->device->close(bench->context);
}

/* Mapped, so that growing keeps the pages already touched and large arrays get huge pages. */
bool bench_reserve_host(struct buffer *buffer, size_t bytes)
{
    if (bytes <= buffer->bytes)
        return true;
    void *memory = buffer->memory ? mremap(buffer->memory, buffer->bytes, bytes, MREMAP_MAYMOVE)
                                  : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    madvise(memory, bytes, MADV_HUGEPAGE);
    *buffer = (struct buffer){memory, bytes};
    return true;
}

void bench_release_device(const struct bench *bench, struct buffer *buffer)
{
    if (buffer->memory)
        bench->device->release(bench->context, buffer->memory);
    *buffer = (struct buffer){0};
}

bool bench_reserve_device(const struct bench *bench, struct buffer *buffer, size_t bytes)
{
    if (bytes <= buffer->bytes)
        return true;
    bench_release_device(bench, buffer);
    buffer->memory = bench->device->allocate(bench->context, bytes);
    buffer->bytes = buffer->memory ? bytes : 0;
    return buffer->memory;
}
