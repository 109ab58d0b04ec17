/* The page, its manifest and its icons, which are built in. */
#pragma once

#include <event2/http.h>

struct files *files_new(void);
void files_free(struct files *files);

/* Answers with the file at that path, or that there is none. The path may be NULL. */
void files_serve(const struct files *files, struct evhttp_request *request, const char *path);
