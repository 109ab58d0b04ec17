#include "client/tui/kit/terminal.h"

#include "common/memory.h"
#include "common/os/clock.h"

#include <curses.h>
#include <event2/event.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { ESCAPE_DELAY_MS = 25, SIDE_MAX = 1000, KEYS_PER_TURN = 256 };

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

struct terminal {
    struct ui *ui;
    struct event_base *base;
    struct canvas canvas;
    struct event *frame, *keys, *resize, *endings[COUNT_OF(ending_signals)];
    int colours;
    bool utf8, stale;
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

bool terminal_usable(void)
{
    int error;

    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &error) != OK)
        return false;
    bool usable = capability("cup") != NULL;
    del_curterm(cur_term);
    return usable;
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
    if (canvas->expires_ms >= 0 && !terminal->stale) {
        struct timeval wait = clock_interval(canvas->expires_ms);
        evtimer_add(terminal->frame, &wait);
    }
}

static void on_change(void *context)
{
    struct terminal *terminal = context;

    terminal->stale = true;
    evtimer_add(terminal->frame, &(struct timeval){0});
}

/* A screen lays out its clickable regions while it draws, so each input of a burst needs a fresh
 * frame before it. */
static void deliver(struct terminal *terminal, int key, const MEVENT *mouse)
{
    if (terminal->stale)
        compose(terminal);
    ui_input(terminal->ui, mouse ? canvas_pointer(&terminal->canvas, key, mouse->x, mouse->y)
                                 : (struct input){key});
}

static int mouse_key(mmask_t state)
{
    if (state &
        (BUTTON1_PRESSED | BUTTON1_CLICKED | BUTTON1_DOUBLE_CLICKED | BUTTON1_TRIPLE_CLICKED))
        return K_CLICK;
    if (state & BUTTON4_PRESSED)
        return K_WHEEL_UP;
    return state & BUTTON5_PRESSED ? K_WHEEL_DOWN : K_NONE;
}

/* ncurses hands over the reports of one burst newest first, and merges a button's quick clicks. */
static void read_mouse(struct terminal *terminal)
{
    MEVENT reports[16];
    int count = 0;

    while (count < (int)COUNT_OF(reports) && getmouse(&reports[count]) == OK)
        count++;
    while (count-- > 0) {
        mmask_t state = reports[count].bstate;
        int times = state & BUTTON1_TRIPLE_CLICKED ? 3 : state & BUTTON1_DOUBLE_CLICKED ? 2 : 1;
        while (mouse_key(state) && times-- > 0)
            deliver(terminal, mouse_key(state), &reports[count]);
    }
}

static int special_key(wint_t code)
{
    static const int keys[][2] = {
        {KEY_UP, K_UP},         {KEY_DOWN, K_DOWN},       {KEY_LEFT, K_LEFT},
        {KEY_RIGHT, K_RIGHT},   {KEY_HOME, K_HOME},       {KEY_END, K_END},
        {KEY_PPAGE, K_PAGE_UP}, {KEY_NPAGE, K_PAGE_DOWN}, {KEY_BACKSPACE, K_BACKSPACE},
        {KEY_DC, K_DELETE},     {KEY_BTAB, K_BACKTAB},    {KEY_ENTER, K_ENTER},
        {KEY_F(1), K_F1},
    };

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] == (int)code)
            return keys[i][1];
    return K_NONE;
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

static void take_key(struct terminal *terminal, int kind, wint_t code)
{
    if (kind == KEY_CODE_YES && code == KEY_MOUSE) {
        read_mouse(terminal);
    } else if (kind == KEY_CODE_YES) {
        if (special_key(code))
            deliver(terminal, special_key(code), NULL);
    } else if (code == CONTROL('Z')) {
        raise(SIGTSTP); /* ncurses restores the terminal around it */
        on_resize(0, 0, terminal);
    } else if (code == CONTROL('L')) {
        on_resize(0, 0, terminal);
    } else if (code > 0 && code < K_BACKSPACE) {
        deliver(terminal, code == 0x7f || code == '\b' ? K_BACKSPACE : (int)code, NULL);
    }
}

static void on_keys(evutil_socket_t input, short what, void *context)
{
    struct terminal *terminal = context;
    struct pollfd state = {STDIN_FILENO, POLLIN};
    wint_t code;

    (void)input, (void)what;
    if (poll(&state, 1, 0) > 0 && state.revents & (POLLHUP | POLLERR | POLLNVAL)) {
        event_base_loopbreak(terminal->base);
        return;
    }
    for (int i = 0; i < KEYS_PER_TURN; i++) {
        int kind = get_wch(&code);
        if (kind == ERR)
            return;
        take_key(terminal, kind, code);
    }
    /* ncurses may hold more, which libevent cannot see. */
    event_active(terminal->keys, EV_READ, 0);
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

/* TERM often names a similar terminal, not the real one. These keys' codes commonly differ. */
static void define_extra_keys(void)
{
    static const struct {
        const char *codes;
        int key;
    } spellings[] = {
        {"\033[H", KEY_HOME},  {"\033OH", KEY_HOME}, {"\033[1~", KEY_HOME}, {"\033[F", KEY_END},
        {"\033OF", KEY_END},   {"\033[4~", KEY_END}, {"\033[A", KEY_UP},    {"\033[B", KEY_DOWN},
        {"\033[C", KEY_RIGHT}, {"\033[D", KEY_LEFT}, {"\033OP", KEY_F(1)},  {"\033[11~", KEY_F(1)},
    };

    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (key_defined(spellings[i].codes) == 0)
            define_key(spellings[i].codes, spellings[i].key);
}

static void set_modes(struct terminal *terminal)
{
    const char *no_colour = getenv("NO_COLOR");

    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    define_extra_keys();
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    curs_set(0);
    mousemask(ALL_MOUSE_EVENTS, NULL);
    mouseinterval(0);
    terminal->utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!(no_colour && *no_colour) && has_colors() && start_color() == OK &&
        use_default_colors() == OK)
        terminal->colours = COLORS > 256 ? 8 : COLORS; /* direct-colour terminals have no palette */
}

static void run_loop(struct terminal *terminal)
{
    struct event_base *base = terminal->base;

    terminal->frame = allocated(evtimer_new(base, on_frame, terminal));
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
