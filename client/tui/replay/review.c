#include "client/tui/replay/review.h"

#include "client/app/app.h"
#include "client/tui/kit/bars.h"
#include "common/memory.h"
#include "common/text.h"

#include <math.h>
#include <stdlib.h>

void review_take(struct review *review, const json_t *line)
{
    int ply = json_int(line, "ply", 0);

    if (json_is(line, "type", "summary"))
        review->turning_point = int_clamp(json_int(line, "turning_point", 0), 0, review->last_ply);
    if (!json_is(line, "type", "move") || ply < 1 || ply > review->last_ply)
        return;

    struct verdict *verdict = &review->verdicts[ply];
    *verdict = (struct verdict){
        true, fmin(1, fmax(0, json_number_value(json_object_get(line, "chance"))))};
    if (!json_is(line, "action", json_text(line, "best")))
        text_clean(verdict->best.text, sizeof verdict->best.text, json_text(line, "best"));
    text_clean(verdict->played.text, sizeof verdict->played.text, json_text(line, "action"));
    text_clean(verdict->reason, sizeof verdict->reason, json_text(line, "reason"));
    text_clean(verdict->mistake, sizeof verdict->mistake, json_text(line, "mistake"));
    review->reached = ply;
}

static void on_line(void *review, const json_t *line)
{
    review_take(review, line);
    ui_redraw(((struct review *)review)->ui);
}

static void on_ended(void *self, const char *error)
{
    struct review *review = self;

    why_set(&review->failure, "%s", error);
    adviser_stop(&review->adviser);
    ui_redraw(review->ui);
}

void review_start(struct review *review, struct ui *ui, const struct transcript *log)
{
    review_clear(review);
    *review = (struct review){ui, .last_ply = log->state_count - 1};
    review->verdicts = xcalloc(log->state_count, sizeof *review->verdicts);
    review->verdicts[0] = (struct verdict){true, 0.5};
    review->adviser =
        adviser_start(ui_app(ui)->base, ADVICE_REVIEW, log,
                      (struct adviser_handlers){on_line, on_ended, review}, &review->failure);
}

void review_clear(struct review *review)
{
    adviser_stop(&review->adviser);
    free(review->verdicts);
    *review = (struct review){0};
}

int review_worst_move(const struct review *review, int seat)
{
    int worst = review->turning_point;
    double most = -1;

    for (int ply = 1 + seat; seat != NO_SEAT && ply <= review->reached; ply += SEATS) {
        const struct verdict *verdict = &review->verdicts[ply];
        double cost = (verdict[-1].chance - verdict->chance) * (seat ? -1 : 1);
        if (*verdict->best.text && cost > most) {
            worst = ply;
            most = cost;
        }
    }
    return worst;
}

void review_draw_advice(const struct review *review, struct canvas *canvas, struct rect *sidebar,
                        int ply)
{
    const struct verdict *next = &review->verdicts[ply + 1];
    bool turning = ply + 1 == review->turning_point;

    card_draw(canvas, sidebar, turning ? INK_WARN : INK_GOOD,
              turning ? "Turning point: better" : "Better",
              text_format("%s%s%s.", next->best.text, *next->reason ? ": " : "", next->reason).text,
              (const struct button[]){{'u', "Try it again"}, {0}});
}

/* The ply that a column stands for, and the column of a ply. */
static int ply_at(int column, int width, int last_ply)
{
    return (column * last_ply + (width - 1) / 2) / int_max(1, width - 1);
}

static int column_of(int ply, int width, int last_ply)
{
    return (ply * (width - 1) + last_ply / 2) / int_max(1, last_ply);
}

void review_draw_graph(const struct review *review, struct canvas *canvas, struct rect area,
                       int ply)
{
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    enum { STEPS = COUNT_OF(bars) - 1 };

    canvas_fill(canvas, area, PAPER_SPACE, " ");
    for (int column = 0; column < area.width; column++) {
        int shown = ply_at(column, area.width, review->last_ply), x = area.x + column;
        bool current = shown == ply || column == column_of(ply, area.width, review->last_ply);
        const struct verdict *verdict = &review->verdicts[current ? ply : shown];
        int level = verdict->known ? (int)lround(verdict->chance * STEPS * area.height) : 0;
        unsigned ink = current ? INK_YELLOW : INK_BLUE;

        for (int row = 0; row * STEPS < level; row++)
            canvas_text(canvas, x, area.y + area.height - 1 - row, ink,
                        bars[int_min(level - row * STEPS, STEPS)]);
        /* The 50% line, drawn wherever the top of the bar is not in the same cell. */
        int above = level - area.height / 2 * STEPS;
        if (above <= 0 || above >= STEPS)
            canvas_text(canvas, x, area.y + area.height / 2, above > 0 ? ink | REVERSE : INK_GREY,
                        "┄");
        canvas_region(canvas, (struct rect){x, area.y, 1, area.height}, TARGET_PLY, shown);
    }
}

void review_draw_timeline(const struct review *review, struct canvas *canvas, struct rect row,
                          int ply, int last_ply)
{
    int knob = column_of(ply, row.width, last_ply);

    for (int column = 0; column < row.width; column++) {
        canvas_text(canvas, row.x + column, row.y, column < knob ? INK_ACCENT : INK_FAINT,
                    column < knob ? "═" : "─");
        canvas_region(canvas, (struct rect){row.x + column, row.y, 1, 1}, TARGET_PLY,
                      ply_at(column, row.width, last_ply));
    }
    if (review->turning_point) {
        int x = row.x + column_of(review->turning_point - 1, row.width, last_ply);
        canvas_text(canvas, x, row.y, INK_WARN | BOLD, "▲");
        canvas_region(canvas, (struct rect){x, row.y, 1, 1}, TARGET_PLY, review->turning_point - 1);
    }
    canvas_text(canvas, row.x + knob, row.y, INK_ACCENT | BOLD, "●");
}
