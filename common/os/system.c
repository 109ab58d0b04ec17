#include "common/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int close_sink(void *sink)
{
    free(sink);
    return 0;
}

const char *system_program_name(void)
{
    const char *path = system_program_path(), *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

#ifdef __APPLE__

#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <malloc/malloc.h>

const char *system_program_path(void)
{
    return **_NSGetArgv();
}

char *system_program_file(void)
{
    char path[PATH_MAX];

    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
}

size_t system_block_size(void *block)
{
    return malloc_size(block);
}

static int write_sink(void *sink, const char *bytes, int count)
{
    ((struct stream_sink *)sink)->write(sink, bytes, (size_t)count);
    return count;
}

FILE *system_open_stream(struct stream_sink *sink)
{
    return funopen(sink, NULL, write_sink, NULL, close_sink);
}

bool system_sync(int fd)
{
    return fcntl(fd, F_FULLFSYNC) == 0 || fsync(fd) == 0;
}

#else

#include <malloc.h>

const char *system_program_path(void)
{
    return program_invocation_name;
}

/* Not realpath(), which fails once an upgrade has replaced the file. */
char *system_program_file(void)
{
    char path[PATH_MAX] = "";

    return readlink("/proc/self/exe", path, sizeof path - 1) < 0 ? NULL : strdup(path);
}

size_t system_block_size(void *block)
{
    return malloc_usable_size(block);
}

static ssize_t write_sink(void *sink, const char *bytes, size_t count)
{
    if (count > 0)
        ((struct stream_sink *)sink)->write(sink, bytes, count);
    return (ssize_t)count;
}

FILE *system_open_stream(struct stream_sink *sink)
{
    return fopencookie(sink, "w",
                       (cookie_io_functions_t){.write = write_sink, .close = close_sink});
}

bool system_sync(int fd)
{
    return fsync(fd) == 0;
}

#endif
