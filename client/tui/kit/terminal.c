#include "client/tui/kit/terminal.h"

#include "client/tui/kit/decode.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/process.h"

#include <curses.h>
#include <errno.h>
#include <event2/event.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

/* How long to wait for more bytes after an Esc, and in the middle of a longer sequence. */
enum { ESCAPE_WAIT_MS = 25, SEQUENCE_WAIT_MS = 500 };
enum { SIDE_MAX = 1000, INPUT_SIZE = 256 };

static const char FALLBACK_TERM[] = "xterm-256color";
static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

struct terminal {
    struct ui *ui;
    struct event_base *base;
    struct canvas canvas;
    struct event *frame, *keys, *input_timeout, *resize, *endings[COUNT_OF(ending_signals)];
    int colours;
    bool utf8, stale;
    char input[INPUT_SIZE]; /* read, but not yet a whole key */
    size_t input_length;
};

/* A signal handler takes no context, so what it needs after a crash has to be static. */
static struct {
    struct termios modes;
    char codes[256];
    struct sigaction handlers[COUNT_OF(crash_signals)];
} crash_state;

static const char *capability(const char *name)
{
    const char *codes = tigetstr(name);
    return (intptr_t)codes == -1 ? NULL : codes;
}

/* A newer terminal's description is often missing from a machine reached over SSH, and all such
 * terminals understand xterm's codes. */
static bool can_move_cursor(void)
{
    const char *name = getenv("TERM");
    int error;

    if (!name || !*name)
        return false;
    if (setupterm(NULL, STDOUT_FILENO, &error) != OK) {
        if (setupterm(FALLBACK_TERM, STDOUT_FILENO, &error) != OK)
            return false;
        setenv("TERM", FALLBACK_TERM, 1);
    }
    bool can = capability("cup") != NULL;
    del_curterm(cur_term);
    return can;
}

bool terminal_usable(void)
{
    static bool refused; /* so that the reason is printed once */

    if (refused || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return false;
    refused = !can_move_cursor();
    if (refused)
        fputs(
            "highwave: playing in plain text, since TERM names no terminal that can be drawn on\n",
            stderr);
    return !refused;
}

static void release_crash_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &crash_state.handlers[i], NULL);
}

static void on_crash(int number)
{
    ssize_t written = write(STDOUT_FILENO, crash_state.codes, strlen(crash_state.codes));

    (void)written;
    tcsetattr(STDIN_FILENO, TCSANOW, &crash_state.modes);
    release_crash_signals();
    raise(number);
}

static void catch_crash_signals(void)
{
    static const char *const resets[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    size_t used = snprintf(crash_state.codes, sizeof crash_state.codes, "%s",
                           capability("kmous") ? "\033[?1006;1000l" : "");

    for (size_t i = 0; i < COUNT_OF(resets) && used < sizeof crash_state.codes; i++)
        if (capability(resets[i]))
            used += snprintf(crash_state.codes + used, sizeof crash_state.codes - used, "%s",
                             capability(resets[i]));
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &(struct sigaction){.sa_handler = on_crash},
                  &crash_state.handlers[i]);
}

static void show_cell(const struct terminal *terminal, const struct cell *cell, int x, int y)
{
    struct paint paint = style_paint(cell->style, terminal->colours);
    attr_t attributes = (paint.emphasis & BOLD ? A_BOLD : 0) | (paint.emphasis & DIM ? A_DIM : 0) |
                        (paint.emphasis & UNDERLINE ? A_UNDERLINE : 0) |
                        (paint.emphasis & REVERSE ? A_REVERSE : 0);
    bool coloured = paint.foreground != COLOUR_DEFAULT || paint.background != COLOUR_DEFAULT;
    int pair = coloured ? int_max(0, alloc_pair(paint.foreground, paint.background)) : 0;
    wchar_t text[CELL_POINTS + 1] = {0};
    cchar_t character;

    if (terminal->utf8 && !cell->points[0])
        return;
    if (terminal->utf8 && wcwidth(cell->points[0]) > 0)
        for (int i = 0; i < CELL_POINTS; i++)
            text[i] = cell->points[i];
    else
        text[0] = cell->points[0] ? (unsigned char)style_ascii(cell->points[0]) : '?';
    setcchar(&character, text, attributes, (short)pair, NULL);
    mvadd_wch(y, x, &character);
}

static bool compose(struct terminal *terminal)
{
    canvas_begin(&terminal->canvas, int_min(COLS, SIDE_MAX), int_min(LINES, SIDE_MAX), clock_ms());
    terminal->stale = false;
    return ui_draw(terminal->ui, &terminal->canvas);
}

static void on_frame(evutil_socket_t unused, short what, void *context)
{
    struct terminal *terminal = context;
    const struct canvas *canvas = &terminal->canvas;

    (void)unused, (void)what;
    if (!compose(terminal)) {
        event_base_loopbreak(terminal->base);
        return;
    }
    erase();
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            show_cell(terminal, canvas_cell(canvas, x, y), x, y);
    refresh();
    if (ui_take_bell(terminal->ui))
        beep();
    if (canvas->expires_ms >= 0 && !terminal->stale)
        event_add_ms(terminal->frame, canvas->expires_ms);
}

static void on_change(void *context)
{
    struct terminal *terminal = context;

    terminal->stale = true;
    event_add_ms(terminal->frame, 0);
}

static void on_resize(evutil_socket_t unused, short what, void *context)
{
    struct winsize size;

    (void)unused, (void)what;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
    on_change(context);
}

/* Stops the whole process group, as the terminal itself would: the shell takes over only once a
 * parent such as make has stopped too. The terminal is restored first, while it is still ours. */
static void suspend(void)
{
    struct sigaction before;

    if (process_ignores(SIGTSTP))
        return;
    endwin();
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &before);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &before, NULL);
    refresh();
}

static void deliver(struct terminal *terminal, struct decoded event)
{
    if (event.key == CONTROL('Z'))
        suspend();
    if (event.key == CONTROL('Z') || event.key == CONTROL('L')) {
        on_resize(0, 0, terminal);
    } else if (event.key != K_NONE) {
        /* A screen lays out its clickable regions while it draws, so each input of a burst needs a
         * fresh frame before it. */
        if (terminal->stale)
            compose(terminal);
        ui_input(terminal->ui, event.key >= K_CLICK
                                   ? canvas_pointer(&terminal->canvas, event.key, event.x, event.y)
                                   : (struct input){event.key});
    }
}

/* Nothing followed, so a lone Esc byte was the Esc key. Any other fragment is dropped. */
static void on_input_timeout(evutil_socket_t unused, short what, void *context)
{
    struct terminal *terminal = context;
    bool escape = terminal->input_length == 1 && *terminal->input == K_ESCAPE;

    (void)unused, (void)what;
    terminal->input_length = 0;
    if (escape)
        deliver(terminal, (struct decoded){.key = K_ESCAPE});
}

static void on_keys(evutil_socket_t input, short what, void *context)
{
    struct terminal *terminal = context;
    char *bytes = terminal->input;
    size_t *length = &terminal->input_length;
    ssize_t got = read(input, bytes + *length, INPUT_SIZE - *length);

    (void)what;
    if (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN))
        event_base_loopbreak(terminal->base); /* the terminal has gone */
    if (got <= 0)
        return;
    *length += (size_t)got;
    for (struct decoded event; (event = decode_input(bytes, *length)).length > 0;) {
        *length -= event.length;
        memmove(bytes, bytes + event.length, *length);
        deliver(terminal, event);
    }
    if (*length == INPUT_SIZE) /* no real sequence is this long */
        *length = 0;

    bool escape = *length == 1 && *bytes == K_ESCAPE;
    if (*length)
        event_add_ms(terminal->input_timeout, escape ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS);
}

static void on_ending(evutil_socket_t number, short what, void *base)
{
    (void)number, (void)what;
    event_base_loopbreak(base);
}

static struct event *watch(struct terminal *terminal, int source, short what,
                           event_callback_fn callback, void *context)
{
    struct event *event =
        allocated(event_new(terminal->base, source, what | EV_PERSIST, callback, context));

    event_add(event, NULL);
    return event;
}

static void set_modes(struct terminal *terminal)
{
    const char *no_colour = getenv("NO_COLOR");

    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE); /* or tmux sends the number pad's Enter as Ctrl+J */
    typeahead(-1);
    curs_set(0);
    mousemask(ALL_MOUSE_EVENTS, NULL); /* only to switch the reports on; decode.c reads them */
    terminal->utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!(no_colour && *no_colour) && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        terminal->colours = COLORS > 256 ? 8 : COLORS; /* direct-colour terminals have no palette */
}

static void run_loop(struct terminal *terminal)
{
    struct event_base *base = terminal->base;

    terminal->frame = allocated(evtimer_new(base, on_frame, terminal));
    terminal->input_timeout = allocated(evtimer_new(base, on_input_timeout, terminal));
    terminal->keys = watch(terminal, STDIN_FILENO, EV_READ, on_keys, terminal);
    terminal->resize = watch(terminal, SIGWINCH, EV_SIGNAL, on_resize, terminal);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        terminal->endings[i] = watch(terminal, ending_signals[i], EV_SIGNAL, on_ending, base);
    ui_on_change(terminal->ui, on_change, terminal);
    on_resize(0, 0, terminal);

    event_base_dispatch(base);

    ui_on_change(terminal->ui, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        event_free(terminal->endings[i]);
    event_free(terminal->resize);
    event_free(terminal->keys);
    event_free(terminal->input_timeout);
    event_free(terminal->frame);
}

bool terminal_run(struct ui *ui, struct event_base *base, struct why *why)
{
    struct terminal terminal = {.ui = ui, .base = base};

    setlocale(LC_CTYPE, "");
    tcgetattr(STDIN_FILENO, &crash_state.modes);
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen)
        return refuse(why, "this terminal cannot be drawn on: check TERM, or use --plain");
    catch_crash_signals();
    set_modes(&terminal);
    run_loop(&terminal);
    endwin();
    release_crash_signals();
    delscreen(screen);
    canvas_release(&terminal.canvas);
    return true;
}
