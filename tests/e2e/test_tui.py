"""The full-screen client in tmux: whole matches by keys and by mouse, and its manners."""
import json
import os
import re
import signal
import socketserver
import threading
import wave
from pathlib import Path

import pytest
from harness import CLIENT, move, run
from terminal import Terminal

OVER = "r Rematch"
DUEL = '{"size":7,"ships":[{"at":"B2","facing":"E"},{"at":"D5","facing":"S"}]}'


def start(*arguments, **options):
    return Terminal([CLIENT, *arguments], **options)


def without_animation(terminal):
    terminal.keys("C-p")
    terminal.click("Animation")
    terminal.match(r"Animation +‹ off")
    terminal.keys("C-p")


def turns(terminal):
    """Gives the screen at each of the first seat's turns, until the match is over."""
    for ply in range(0, 5000, 2):
        def settled():
            screen = terminal.text()
            mine = f"move {ply}/" in screen and re.search("Your move|makes the move", screen)
            return (mine or OVER in screen) and screen
        screen = terminal.until(settled, f"ply {ply}")
        if OVER in screen:
            return
        yield screen


def assert_log_verifies(home, moves):
    (log,) = home.glob("data/highwave/logs/*.jsonl")
    assert run(CLIENT, "replay", log, "--verify").returncode == 0
    assert log.read_text().count('"action"') >= moves


def test_blindsearch_by_keys_from_the_menu_to_its_replay(home):
    with start() as terminal:
        terminal.wait("Play BlindSearch")
        without_animation(terminal)
        terminal.keys("s", *["Down"] * 4, "Enter", "2", "4", "Enter", "s", "Escape")
        terminal.wait("Play BlindSearch")
        terminal.keys("1")
        for _ in turns(terminal):
            terminal.keys("Right", "Enter", "Enter", "Enter", "End", "Enter")
        terminal.wait("Log saved as")
        assert_log_verifies(home, 5)
        terminal.keys("q", "r")
        terminal.match(r"BlindSearch +\S+ vs")
        terminal.keys("Enter", "Right", "Right")
        terminal.wait("move 2/24  replay")
        terminal.keys("C-e")
        assert terminal.exit_status() == 0 and terminal.is_restored()


def test_blindsearch_by_mouse(home):
    with start("play", "blindsearch", "--set", "max_moves=16") as terminal:
        terminal.click("Preferences")
        terminal.click("Animation")
        terminal.click("Close")
        for screen in turns(terminal):
            terminal.click(re.search("◥ (BAT|CRU|DES)", screen)[0])
            terminal.wait("Move the")
            terminal.click("○")
        terminal.match(r"╲ (bat|cru|des) ╱")  # the enemy's fleet is shown at the end
        assert_log_verifies(home, 5)
        terminal.click("Leave")
        assert terminal.exit_status() == 0
        assert "log is saved as" in terminal.text()


def test_laserwars_by_keys_with_hints_and_a_review(home):
    with start("play", "laserwars", "--level", "random", "--set", "max_moves=6") as terminal:
        for _ in turns(terminal):
            terminal.keys("h")
            terminal.wait("Hint:")
            terminal.keys("Enter")
        terminal.wait("Review the match")
        assert_log_verifies(home, 2)
        terminal.keys("v", "Home")
        terminal.match(r"50% → \d+% for")


def test_the_editor_through_to_playing_its_grid(home):
    with start("edit") as terminal:
        terminal.wait("Edit which grid?")
        terminal.keys("Enter", "7", "Enter", "2", "Enter", "k", "Left", "Left", "Enter", "p")
        terminal.type("my grid\r")
        terminal.match(r"Grid +‹ my grid")
        terminal.keys("Enter")
        terminal.wait("Your move")
        terminal.keys("\\", "Right", "Right")
        terminal.wait("mirror on D2. That destroys the enemy!")
        terminal.keys("Enter")
        terminal.wait("You win")
    assert '"B4"' in (home / "data/highwave/grids/my grid.json").read_text()


def test_two_people_never_see_each_others_fleet():
    with start("play", "blindsearch", "--name", "ada", "--opponent", "bob") as terminal:
        for name in ("ada", "bob"):
            assert "BAT" not in terminal.wait(f"Pass the keyboard to {name}")
            terminal.keys("Enter")
            screen = terminal.wait("Your move")
            assert "%" not in screen and "battleship fires" not in screen
            terminal.keys("f", "Enter", "End", "Enter")
            terminal.wait("Have a last look")
            terminal.keys("Enter")


def test_computers_play_at_a_pace_that_can_be_skipped():
    with start("play", "blindsearch", "--watch", "--set", "max_moves=30") as terminal:
        terminal.wait("Pause")
        terminal.keys("Space")
        terminal.wait("Paused")

        def skipped_to_the_end():
            terminal.keys("Enter")
            return "Review the match" in terminal.text()
        terminal.until(skipped_to_the_end, "the end")


def test_leaving_asks_once_and_the_menu_continues(tmp_path):
    (tmp_path / "duel.json").write_text(DUEL)
    with start("play", "--grid", tmp_path / "duel.json") as terminal:
        terminal.wait("Your move")
        terminal.keys("C-e")
        terminal.wait("You do not lose the match")
        terminal.keys("y")
        assert terminal.exit_status() == 0
    with start() as terminal:
        terminal.click("1 unfinished match")
        terminal.click("Enter Continue")
        terminal.wait("Your move")
        terminal.keys("\\", "Right", "Right", "Enter")
        terminal.wait("You win")


def test_unfinished_matches_can_be_told_apart_and_discarded():
    for _ in range(2):
        run(CLIENT, "play", "--name", "a" * 32)
    newer, older = re.findall(r"^\w+", run(CLIENT, "continue", "--list").stdout, re.M)
    with start() as terminal:
        terminal.click("2 unfinished matches")
        assert older in terminal.wait(newer)
        terminal.keys("Down", "d")
        terminal.wait(f"Discard match {older}?")
        terminal.keys("y")
        terminal.wait_gone(older)
        terminal.keys("Escape")
        terminal.wait("1 unfinished match")
    assert run(CLIENT, "continue", "--list").stdout.startswith(newer)


def test_settings_offer_a_lookahead_only_where_there_is_one():
    with start() as terminal:
        terminal.click("Settings")
        assert not re.search("lookahead|mistakes", terminal.wait("for new matches"))
        terminal.keys("Right")
        terminal.wait("Computer lookahead")
        terminal.keys("End")
        terminal.wait("Computer mistakes")


@pytest.mark.parametrize("names, shown", [(("ann", "ann"), "ann"),
                                          (("alexander the first", "alexander too"), "alex…")])
def test_names_that_would_look_alike_get_their_seats_order(names, shown):
    with start("play", "blindsearch", "--name", names[0], "--opponent", names[1]) as terminal:
        terminal.click("Show my side")
        assert f"{shown} 2nd" in terminal.wait(f"{shown} 1st")


def seated_against(server, name="bob", **options):
    """A protocol client in seat 0, and the terminal in seat 1."""
    other = server.client(name)
    code = other.ask("create", "seated", game="blindsearch", seat=0)["match"]
    return other, start("join", server.address, code, "--name", "ada", **options)


def test_chat_a_draw_and_a_rematch(server):
    other, terminal = seated_against(server, "太郎")
    with terminal:
        terminal.wait("太郎 is to move")
        terminal.type("tgood luck")
        terminal.click("Resign")  # types nothing
        terminal.type(" ☺\r")
        assert other.until("chat")[-1]["text"] == "good luck ☺"
        other.ask("chat", "chat", text="%s and you")
        terminal.wait("太郎 (guest): %s and you")
        other.ask("offer_draw", "draw_offered")
        terminal.click("Decline")
        other.expect("draw_declined")
        other.ask("offer_draw", "draw_offered")
        terminal.click("Accept")
        assert other.expect("over")["reason"] == "agreed"
        terminal.wait("Review the match")
        terminal.keys("r")
        other.expect("rematch_offered")
        other.ask("rematch", "seated", match=other.code, token=other.seated["token"])
        terminal.wait("Your move")


def test_a_draw_offer_stands_after_its_maker_has_moved(server):
    other, terminal = seated_against(server)
    with terminal:
        terminal.wait("bob is to move")
        action = other.until("state")[-1]["legal"][0]
        other.ask("offer_draw", "draw_offered")
        other.ask("act", "state", action=action)
        terminal.wait("Your move")
        terminal.wait("y Accept")
        terminal.keys("d")
        terminal.wait("Accept the draw?")


def test_the_screen_goes_back_with_a_restored_server(server, tmp_path):
    other, terminal = seated_against(server)
    with terminal:
        action = other.until("state")[-1]["legal"][0]
        server.back_up(tmp_path / "copy.db")
        other.ask("act", "state", action=action)
        terminal.wait("Your move")
        server.restore(tmp_path / "copy.db")
        terminal.wait("bob is to move")
        assert "move 0/" in terminal.wait("gone back")


def test_absence_and_a_lost_link_are_shown(server):
    other, terminal = seated_against(server)
    with terminal:
        terminal.wait("bob is to move")
        other.close()
        terminal.match(r"bob is away, and has \d:\d\d")
        server.stop()
        terminal.wait("The link is down")
        terminal.keys("?")
        terminal.wait("More keys")
        terminal.keys("q")
        server.start()
        other, seated = server.client("bob"), other.seated
        other.resume(seated)
        other.send("act", action=other.until("state")[-1]["legal"][0])
        terminal.wait("Your move")


def test_the_win_is_claimed_once_the_server_allows_it(server):
    """A stand-in repeats a real match's opening, so that no minute has to pass."""
    ada, _ = server.match()
    away = {"type": "presence", "seat": 1, "present": False, "grace_ms": 60000, "claim_ms": 300}
    answers = {"hello": [ada.welcome], "join": [ada.seated, ada.start, ada.state, away],
               "claim": [{"type": "over", "winner": 0, "reason": "abandoned"}]}

    class StandIn(socketserver.StreamRequestHandler):
        def handle(self):
            for request in map(json.loads, self.rfile):
                echo = {"id": request["id"]} if "id" in request else {}
                for message in answers.get(request["type"], []):
                    self.wfile.write(json.dumps(message | echo).encode() + b"\n")
                    echo = {}

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), StandIn) as stand_in:
        threading.Thread(target=stand_in.serve_forever, daemon=True).start()
        try:
            with start("join", f"127.0.0.1:{stand_in.server_address[1]}", ada.code) as terminal:
                terminal.click("Claim the win")
                terminal.wait("You win: bob stayed away too long")
        finally:
            stand_in.shutdown()


def test_an_onlooker_sees_no_ship_until_the_end(server):
    players = server.match()
    with start("join", server.address) as terminal:
        terminal.wait("Nobody is waiting")
        terminal.keys("2")
        terminal.wait(players[0].code)
        terminal.keys("Enter")
        terminal.wait("ada is to move")
        move(players)
        assert not re.search("BAT|╲ bat|Resign", terminal.wait("bob is to move"))
        players[1].send("resign")
        terminal.wait("ada wins: bob resigned")
        terminal.wait("BAT")


def test_ctrl_n_asks_once_and_sets_up_the_same_game():
    with start("play", "laserwars") as terminal:
        terminal.wait("Your move")
        terminal.keys("C-n")
        terminal.wait("You do not lose the match")
        terminal.keys("n", "C-n", "y")
        terminal.match(r"Game +‹ Laserwars")
        terminal.keys("Enter")
        terminal.wait("Your move")


def test_a_seat_taken_elsewhere_ends_the_screen_and_its_dialog(server):
    other, terminal = seated_against(server)
    with terminal:
        other.send("act", action=other.until("state")[-1]["legal"][0])
        terminal.wait("Your move")
        terminal.keys("f", "Enter")
        terminal.wait("Choose the power")
        with start("continue") as elsewhere:
            elsewhere.wait("Your move")
            assert "Choose the power" not in terminal.wait("The match cannot go on")
        terminal.keys("Enter", "Escape")
        assert terminal.exit_status() == 1


def test_a_bot_can_be_seated_while_waiting(server):
    with start("join", server.address, "--game", "laserwars") as terminal:
        terminal.click("Seat the computer")
        terminal.click("random")
        terminal.wait("(computer, random)")


@pytest.mark.parametrize("term", ["screen-256color", "xterm-256color"])
def test_three_quick_clicks_all_count(term):
    with start("play", "blindsearch", env={"TERM": term}) as terminal:
        terminal.wait("Your move")
        x, y = terminal.find("BAT")
        terminal.type(3 * {
            "screen-256color": "".join(f"\x1b[M{b}{chr(33 + x)}{chr(33 + y)}" for b in " #"),
            "xterm-256color": "".join(f"\x1b[<0;{x + 1};{y + 1}{b}" for b in "Mm")}[term])
        terminal.wait("Choose the power")


@pytest.mark.parametrize("report", ["\x1b[M {x:c}{y:c}\x1b[M#{x:c}{y:c}",
                                    "\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"])
def test_clicks_on_two_squares_in_one_read_only_preview_the_second(tmp_path, report):
    (tmp_path / "duel.json").write_text(DUEL)
    with start("play", "--grid", tmp_path / "duel.json") as terminal:
        header = re.search(r"^.*A +B +C +D +E +F +G", terminal.wait("Your move"), re.M)[0]
        row = terminal.find(" 6 ")[1] + 1
        columns = (header.rindex("F") + 1, header.rindex("G") + 1)
        terminal.type("".join(report.format(column=column, row=row, x=32 + column, y=32 + row)
                              for column in columns))
        assert "move 0/" in terminal.wait("mirror on G6")


def test_the_number_pad_and_unknown_keys_do_not_leave_the_chat(server):
    other, terminal = seated_against(server)
    with terminal:
        terminal.wait("bob is to move")
        terminal.keys("t", "KP2", "KP+", "F5", "C-Right", "IC", "M-r", "M-BSpace", "KP7", "KPEnter")
        assert other.until("chat")[-1]["text"] == "2+7"
        terminal.keys("t")
        terminal.wait("Say:")
        terminal.type("\x1b")
        terminal.wait_gone("Say:")


def test_ctrl_z_under_a_parent_gives_the_shell_back_and_fg_returns():
    with Terminal(["bash", "--norc", "-i"], env={"PS1": "ready>"}) as terminal:
        terminal.type(f"sh -c '{CLIENT}; echo ended with $?'\r")
        terminal.wait("Play BlindSearch")
        terminal.keys("C-z")
        terminal.match(r"Stopped.*(\n.*)?\nready>")
        assert terminal.is_restored()
        terminal.type("fg\r")
        terminal.wait("Play BlindSearch")
        assert terminal.tmux("display-message", "-p", "#{mouse_any_flag}").strip() == "1"
        terminal.keys("q")
        terminal.wait("ended with 0")


def test_an_unknown_term_gets_the_full_screen_and_a_dumb_one_is_told_why_not():
    with start(env={"TERM": "xterm-unheard-of"}) as terminal:
        terminal.click("Settings")
        terminal.wait("for new matches")
    with start(env={"TERM": "dumb"}, height=50) as terminal:
        assert terminal.wait("Your move").count("playing in plain text, since TERM") == 1


# Like the real one, this pw-play finds a header only in a file that it opens by name.
@pytest.mark.parametrize("name, reads", [("paplay", "cat"), ("pw-play", 'cat <"$1"')])
def test_sound_goes_to_the_systems_player(tmp_path, name, reads):
    heard, player = tmp_path / "heard.wav", tmp_path / name
    player.write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}"\n'
                      f'{reads} >"{heard}.part" && mv "{heard}.part" "{heard}"\n')
    player.chmod(0o700)
    env = {"PATH": tmp_path, "SSH_CONNECTION": ""}
    with start("play", "blindsearch", env=env) as terminal:
        terminal.wait("Your move")
        terminal.keys("f", "Enter", "End", "Enter")
        terminal.until(heard.exists, "a sound")
    with wave.open(str(heard)) as sound:
        assert any(sound.readframes(sound.getnframes()))


def test_a_stronger_level_is_suggested_after_a_few_wins(tmp_path):
    (tmp_path / "duel.json").write_text(DUEL)
    for _ in range(3):
        with start("play", "--grid", tmp_path / "duel.json") as terminal:
            terminal.wait("Your move")
            terminal.keys("\\", "Right", "Right", "Enter")
            if "Next level" in terminal.wait("Log saved as"):
                terminal.click("Next level")
                terminal.wait("(computer, medium)")
                return
    pytest.fail("no level was suggested")


def test_resizing_and_idling():
    def wakings():
        status = Path(f"/proc/{terminal.pid}/status").read_text()
        return int(re.search(r"^voluntary_ctxt_switches:\s+(\d+)", status, re.M)[1])

    with start("play", "laserwars") as terminal:
        first = terminal.wait("Your move")
        for width, height, text in ((40, 10, "too small"), (2, 2, "Th"), (170, 55, "Your move")):
            terminal.resize(width, height)
            terminal.wait(text)
        terminal.resize(80, 24)
        terminal.until(lambda: terminal.text() == first, "the first picture again")
        # Nothing is due but the link's ping, so a hundred looks find it asleep nearly always.
        counts = {(terminal.text(), wakings())[1] for _ in range(100)}
        assert len(counts) < 20


@pytest.mark.parametrize("env, forbidden", [
    ({"NO_COLOR": "1"}, r"\x1b\[[\d;]*(?<!\d)[34][0-8]"),
    ({"TERM": "screen"}, r"8;5;"),
    ({"LC_ALL": "C"}, r"[^\x00-\x7f]|\?\?"),
])
def test_plain_terminals(env, forbidden):
    with start("play", "blindsearch", env=env) as terminal:
        terminal.wait("Your move")
        assert not re.search(forbidden, terminal.text(colours=True))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGABRT])
def test_the_terminal_is_restored_after_a_signal(number):
    with start() as terminal:
        terminal.wait("Play BlindSearch")
        assert not terminal.is_restored()
        os.kill(terminal.pid, number)
        terminal.exit_status()
        assert terminal.is_restored()
