#include "server/web/files.h"

#include "common/embedded.h"
#include "common/memory.h"
#include "common/text.h"
#include "server/web/reply.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define PAGE "index.html"

enum { HASH_SIZE = sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, 1), TAG_LENGTH = 16 };

extern const struct embedded_file web_files[];

struct hash {
    char text[HASH_SIZE];
};

struct files {
    char *policy;
    struct hash hashes[]; /* of each of web_files */
};

static struct hash hash_of(const char *bytes, size_t length)
{
    unsigned char sum[crypto_hash_sha256_BYTES];
    struct hash hash;

    crypto_hash_sha256(sum, (const unsigned char *)bytes, length);
    sodium_bin2base64(hash.text, sizeof hash.text, sum, sizeof sum, sodium_base64_VARIANT_ORIGINAL);
    return hash;
}

static const struct embedded_file *find(const char *name)
{
    for (const struct embedded_file *file = web_files; file->name; file++)
        if (text_equal(file->name, name))
            return file;
    return NULL;
}

/* Lists the hashes of the page's elements of one kind. Nothing else may run or style it. */
static char *allowed_sources(const char *opening, const char *closing)
{
    char *sources = xstrdup("");

    for (const char *at = find(PAGE)->bytes; (at = strstr(at, opening));) {
        const char *start = strchr(at, '>') + 1;
        char *before = sources;

        at = strstr(start, closing);
        sources = xformat("%s 'sha256-%s'", before, hash_of(start, (size_t)(at - start)).text);
        free(before);
    }
    return sources;
}

struct files *files_new(void)
{
    size_t count = 0;

    while (web_files[count].name)
        count++;

    struct files *files = xmalloc(sizeof *files + count * sizeof *files->hashes);
    char *scripts = allowed_sources("\n<script", "</script>");
    char *styles = allowed_sources("\n<style", "</style>");

    for (size_t i = 0; i < count; i++)
        files->hashes[i] = hash_of(web_files[i].bytes, web_files[i].length);
    files->policy = xformat(STRICT_POLICY "; script-src%s; style-src%s; img-src 'self'; "
                                          "connect-src 'self'; manifest-src 'self'",
                            scripts, styles);
    free(scripts);
    free(styles);
    return files;
}

void files_free(struct files *files)
{
    free(files->policy);
    free(files);
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".json", "application/manifest+json"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
    };

    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_equal(strrchr(name, '.'), types[i][0]))
            return types[i][1];
    return NULL;
}

static bool accepts_gzip(struct evhttp_request *request)
{
    const char *codings = http_header(request, "Accept-Encoding");
    const char *rest = codings ? strstr(codings, "gzip") : NULL;

    if (!rest)
        return false;
    rest += strlen("gzip");
    rest += strspn(rest, "; ");
    return strncmp(rest, "q=", 2) != 0 || strtod(rest + 2, NULL) > 0;
}

/* A browser asks each time whether its copy of the page is still right, so it sees an upgrade at
 * once. */
static void serve(const struct files *files, struct evhttp_request *request,
                  const struct embedded_file *file)
{
    const struct embedded_file *packed =
        accepts_gzip(request) ? find(text_format("%s.gz", file->name).text) : NULL;
    const struct embedded_file *sent = packed ? packed : file;
    const struct phrase tag =
        text_format("\"%.*s\"", TAG_LENGTH, files->hashes[sent - web_files].text);
    const char *cached = http_header(request, "If-None-Match");
    const bool is_page = text_equal(file->name, PAGE);

    reply_header(request, "Cache-Control", is_page ? "no-cache" : "max-age=86400");
    reply_header(request, "Vary", "Accept-Encoding");
    reply_header(request, "ETag", tag.text);
    if (is_page)
        reply_header(request, "Content-Security-Policy", files->policy);
    if (cached && strstr(cached, tag.text)) {
        reply_nothing(request, HTTP_NOTMODIFIED);
        return;
    }
    if (packed)
        reply_header(request, "Content-Encoding", "gzip");
    reply_bytes(request, type_of(file->name), sent->bytes, sent->length);
}

void files_serve(const struct files *files, struct evhttp_request *request, const char *path)
{
    const struct embedded_file *file = find(!path || *path != '/' ? NULL
                                            : path[1]             ? path + 1
                                                                  : PAGE);

    if (file && type_of(file->name))
        serve(files, request, file);
    else
        reply_text(request, HTTP_NOTFOUND, "There is no such page.");
}
