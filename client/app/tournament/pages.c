#include "client/app/tournament/pages.h"

#include <limits.h>

int tournament_add_page(json_t **whole, const json_t *page)
{
    /* Each page must be older than the last, or a server could keep this going for ever. */
    int next = json_int(page, "next", 0);
    bool has_more = next > 0 && next < json_int(*whole, "next", INT_MAX);
    json_t *matches = json_array();

    json_array_extend(matches, json_object_get(page, "matches"));
    json_array_extend(matches, json_object_get(*whole, "matches"));
    if (!*whole)
        *whole = json_copy((json_t *)page);
    json_object_set_new(*whole, "matches", matches);
    json_object_set(*whole, "next", json_object_get(page, "next"));
    return has_more ? next : 0;
}
