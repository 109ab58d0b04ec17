#include "server/requests/receipt.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/change.h"

struct receipt_change {
    struct change change;
    struct receipt receipt;
};

static const struct receipt *receipt_of(const struct change *change)
{
    return &((const struct receipt_change *)change)->receipt;
}

static bool write_receipt(const struct change *change, struct store *store)
{
    return store_add_receipt(store, receipt_of(change));
}

void receipt_stage(struct server *server, const char *once, int64_t match, const char *token)
{
    if (!once)
        return;

    struct receipt_change *change = xmalloc(sizeof *change);
    *change = (struct receipt_change){{write_receipt}, {secret_hash(once), match}};
    text_clean(change->receipt.token.text, sizeof change->receipt.token.text, token);
    change_stage(server, &change->change);
}

static bool is_staged(const struct server *server, const struct secret *once_hash)
{
    const struct change *change;

    TAILQ_FOREACH (change, &server->changes, in_server)
        if (change->write == write_receipt &&
            text_equal(receipt_of(change)->once_hash.text, once_hash->text))
            return true;
    return false;
}

static bool reenter(struct request *request, const struct match_record *stored, int place)
{
    struct match *live = match_find(request->server, stored->code);

    if (live && live->busy)
        return request_defer(request);
    if (!live && stored->status != MATCH_FINISHED)
        return deny(request, ERROR_DAMAGED, "the server has set match %s aside", stored->code);
    request_enter(request, live, stored, place);
    return true;
}

enum repeat receipt_redeem(struct request *request, const char *once, bool live_only)
{
    struct store *store = request->server->store;
    struct match_record stored = {0};

    if (!once)
        return REPEAT_NONE;

    struct receipt receipt = {secret_hash(once)};
    if (is_staged(request->server, &receipt.once_hash)) {
        request_defer(request);
        return REPEAT_FAILED;
    }
    enum lookup found = store_find_receipt(store, &receipt);
    if (found == LOOKUP_FOUND)
        found = store_load_match(store, receipt.match, &stored);
    if (found == LOOKUP_FAILED) {
        request_store_failed(request);
        return REPEAT_FAILED;
    }

    int place = record_find_token(&stored, receipt.token.text);
    enum repeat repeat = REPEAT_NONE;
    if (place != NO_PLACE && stored.status <= (live_only ? MATCH_RUNNING : MATCH_FINISHED))
        repeat = reenter(request, &stored, place) ? REPEAT_ANSWERED : REPEAT_FAILED;
    record_clear(&stored);
    return repeat;
}
