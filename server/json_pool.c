#include "server/json_pool.h"

#include "common/memory.h"
#include "common/os/system.h"

#include <dlfcn.h>
#include <jansson.h>
#include <stdlib.h>

/* Class n holds blocks of at least n * STEP + HEADROOM bytes, which are malloc's own sizes. */
enum { STEP = 16, HEADROOM = 8, CLASSES = 12, KEPT_MAX = 512 };

/* Global, since jansson's hooks take no context. */
static struct {
    void *first; /* each block begins with a pointer to the next */
    int count;
} spare[CLASSES];

static void *take(size_t size)
{
    size_t size_class = (size + STEP - 1 - HEADROOM) / STEP;

    size_class += size_class == 0;
    if (size_class >= CLASSES || !spare[size_class].first)
        return xmalloc(size);
    void *block = spare[size_class].first;
    spare[size_class].first = *(void **)block;
    spare[size_class].count--;
    return block;
}

static void give_back(void *block)
{
    size_t size_class = (system_block_size(block) - HEADROOM) / STEP;

    if (size_class >= CLASSES || spare[size_class].count == KEPT_MAX) {
        free(block);
        return;
    }
    *(void **)block = spare[size_class].first;
    spare[size_class].first = block;
    spare[size_class].count++;
}

/* The pool would hide a use after free from ASan. */
void json_pool_install(void)
{
    if (!dlsym(RTLD_DEFAULT, "__asan_init"))
        json_set_alloc_funcs(take, give_back);
}
