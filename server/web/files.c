#include "server/web/files.h"

#include "common/embedded.h"
#include "common/memory.h"
#include "common/text.h"
#include "server/web/reply.h"

#include <string.h>

extern const struct embedded_file web_files[];

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
    };

    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_equal(strrchr(name, '.'), types[i][0]))
            return types[i][1];
    return NULL;
}

void files_serve(struct evhttp_request *request, const char *path)
{
    const char *name = !path || *path != '/' ? NULL : path[1] ? path + 1 : "index.html";

    for (const struct embedded_file *file = web_files; file->name; file++) {
        if (text_equal(file->name, name) && type_of(file->name)) {
            reply_bytes(request, type_of(file->name), file->bytes, file->length);
            return;
        }
    }
    reply_text(request, HTTP_NOTFOUND, "There is no such page. The game is at /");
}
