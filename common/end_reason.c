#include "common/end_reason.h"

#include "common/text.h"

const struct end_reason_info end_reasons[END_OTHER + 1] = {
    [END_MOVE_LIMIT] = {"move_limit"}, [END_RESIGNED] = {"resigned", WINNER_ALWAYS},
    [END_ABANDONED] = {"abandoned"},   [END_AGREED] = {"agreed", WINNER_NEVER},
    [END_STALLED] = {"stalled"},       [END_OUT_OF_TIME] = {"out_of_time", WINNER_ALWAYS},
    [END_RULED] = {"ruled"},           [END_FORFEIT] = {"forfeit", WINNER_ALWAYS},
};

enum end_reason end_reason_find(const char *name)
{
    enum end_reason reason = 0;

    while (reason < END_OTHER && !text_equal(end_reasons[reason].name, name))
        reason++;
    return reason;
}
