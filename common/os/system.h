/* What POSIX does not offer, and each C library does in its own way. It links no library. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* This program's name as it was started, and the last part of that. */
const char *system_program_path(void);
const char *system_program_name(void);

/* The absolute path of this program's file, which the caller frees; NULL if it is unknown. */
char *system_program_file(void);

/* At least what was asked of malloc() for that block. */
size_t system_block_size(void *block);

/* The first member of a struct from malloc(), which is freed when its stream is closed. */
struct stream_sink {
    void (*write)(struct stream_sink *sink, const char *bytes, size_t count);
};

FILE *system_open_stream(struct stream_sink *sink);

/* As fsync(), and through the drive's own cache. */
bool system_sync(int fd);
