"""The terminal client and the bot through lost answers, cuts, offers and deadlines."""
import fcntl
import json
import re
import signal
import threading

import pytest

from harness import BOT, CLIENT, output_of, read_line, run, wait_until
from plain import Plain
from proxy import Proxy
from terminal import Terminal


def ask_for_rematch(other, seated):
    other.send("rematch", match=seated["match"], token=seated["token"])
    other.until("seated")


def test_a_join_whose_answer_is_lost_gets_its_seat(server):
    other = server.open_match()
    with Proxy(server) as proxy:
        proxy.cut_at("seated")
        played = run(CLIENT, "join", proxy.address, other.code, input="resign\n")
    assert "you resigned" in played.stdout


def test_a_bot_whose_answer_is_lost_plays_the_match_that_it_joined(server, start):
    other = server.open_match()
    with Proxy(server) as proxy:
        proxy.cut_at("seated")
        bot = start(BOT, "--connect", proxy.address, "--game", "blindsearch", "--level", "random")
        assert other.play_out()["reason"] != "abandoned"
        assert other.code in output_of(bot)


def test_two_bots_in_separate_open_matches_find_each_other(server, start):
    command = (BOT, "--connect", server.address, "--game", "laserwars", "--level", "random")
    first = start(*command)
    wait_until(lambda: server.listed("open"))
    first.send_signal(signal.SIGSTOP)
    server.crash_and_restart()
    second = start(*command)
    wait_until(lambda: len(server.listed("open")) == 2)
    first.send_signal(signal.SIGCONT)
    assert output_of(first)[:6] == output_of(second)[:6]


def test_a_bot_that_lost_the_answer_to_its_opening_finds_the_other(server, start):
    options = ("--game", "laserwars", "--level", "random")
    with Proxy(server) as proxy:
        proxy.cut_at("seated")
        proxy.gate = threading.Semaphore(1)
        first = start(BOT, "--connect", proxy.address, *options)
        assert "trying again" in read_line(first.stderr.buffer.raw)
        wait_until(lambda: server.listed("open")[0]["away"])
        second = start(BOT, "--connect", server.address, *options)
        wait_until(lambda: len(server.listed("open")) == 2)
        proxy.gate.release()
        assert output_of(first)[:6] == output_of(second)[:6]


def test_a_match_against_the_computer_is_made_in_one_request(server):
    with Proxy(server) as proxy, Terminal([CLIENT, "join", proxy.address]) as terminal:
        terminal.wait("Nobody is waiting")
        terminal.keys("c")
        terminal.click("Second seat")
        terminal.click("The computer")
        terminal.click("Start the match")
        terminal.wait("admiral (computer")
        [create] = [each for each in proxy.requests if each["type"] in ("create", "add_bot")]
        assert len(create["bots"]) == 1


def test_a_busy_server_is_asked_for_the_log_again(server):
    with Proxy(server) as proxy:
        proxy.refuse("watch", "rate_limited")
        played = run(CLIENT, "join", proxy.address, server.open_match().code, input="resign\n")
    assert "The log is saved" in played.stdout


def test_a_cut_in_the_log_leaves_the_player_a_player(server, home):
    other = server.open_match()
    with Proxy(server) as proxy, Plain("join", proxy.address, other.code) as ada:
        ada.expect("Your move")
        proxy.cut_at("over", after=1)
        ada.type("resign", "The log is saved")
        ada.type("/rematch", "is waiting")
        assert ada.output.count("you resigned") == 1
    preferences = json.loads((home / "config/highwave/preferences.json").read_text())
    assert preferences["games"]["blindsearch"]["finished"] == 1


def test_a_seat_comes_back_if_a_backup_undoes_the_end(server, tmp_path):
    other = server.open_match()
    with Plain("join", server.address, other.code) as ada:
        ada.expect("Your move")
        server.back_up(tmp_path / "copy.db")
        ada.type("resign", "The log is saved")
        server.restore(tmp_path / "copy.db")
        ada.expect(f"gone back.* continue {other.code}")
    assert "you resigned" in run(CLIENT, "continue", input="resign\n").stdout


def test_a_rematch_waits_for_the_sign_in(server):
    run(CLIENT, "players", "add", "ada", "--server", server.address)
    other = server.open_match()
    seated = other.seated
    with Proxy(server) as proxy, Plain("join", proxy.address, other.code, "--name", "ada") as ada:
        ada.expect("Your move")
        ada.type("resign", "The log is saved")
        proxy.refuse("sign_in", "rate_limited")
        proxy.cut()
        ada.expect("not signed in yet")
        ada.type("/rematch", "is waiting")
        ask_for_rematch(other, seated)
        assert other.until("start")[-1]["players"][1].get("recorded")


def test_chat_shows_once_through_a_rematch_even_if_it_says_the_same(server):
    other = server.open_match()
    seated = other.seated
    with Plain("join", server.address, other.code) as ada:
        ada.expect("Your move")
        other.send("chat", text="hi")
        ada.expect(": hi")
        ada.type("resign", "The log is saved")
        ada.type("/rematch", "is waiting")
        ask_for_rematch(other, seated)
        other.send("chat", text="hi")
        other.send("chat", text="last")
        ada.expect(": last")
        assert re.findall(r"\[chat\].*: (\w+)|(Type an action)", ada.output) == [
            ("", "Type an action"), ("hi", ""), ("", "Type an action"), ("hi", ""), ("last", "")]


def save_both_seats(home, server, players):
    """As if two people had played at this keyboard. Returns the file and its seats."""
    seats = [{"name": name, "token": each.seated["token"]}
             for name, each in zip(("ada", "bob"), players)]
    file = home / "state/highwave/seats.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"matches": [{
        "match": players[0].code, "game": players[0].seated["game"], "where": "remote",
        "seats": seats, "server_id": players[0].welcome["server_id"], "address": server.address}]}))
    return file, seats


def test_two_at_one_keyboard_talk_and_play_again_after_a_restart(server, home):
    save_both_seats(home, server, server.match("laserwars"))
    with Plain("continue") as both:
        both.expect("ada's move")
        both.type("rotate left", "bob's move")
        both.type("resign", "The log is saved")
        server.crash_and_restart()
        both.expect("Connected again")
        both.type("/chat again?", r"bob \(guest\): again")
        both.type("/rematch", r"bob's move \(1 ")


def test_a_rematch_that_was_declined_during_a_cut_is_explained(server):
    other = server.open_match()
    with Proxy(server) as proxy, Plain("join", proxy.address, other.code) as ada:
        ada.expect("Your move")
        ada.type("resign", "The log is saved")
        ada.type("/rematch", "is waiting")
        proxy.gate = threading.Semaphore(0)
        proxy.cut()
        other.send("decline_rematch", match=other.code, token=other.seated["token"])
        other.until("rematch_declined")
        proxy.gate.release()
        ada.expect("declined or cancelled")


def test_the_list_of_own_matches_keeps_two_at_one_keyboard_together(server, home):
    run(CLIENT, "players", "add", "bob", "--server", server.address)
    key = json.loads((home / "data/highwave/keys.json").read_text())["keys"][0]["key"]
    players = server.client("ada"), server.client("bob")
    players[1].ask("sign_in", "signed_in", name="bob", key=key)
    server.match(players=players)
    file, seats = save_both_seats(home, server, players)
    assert "your move" in run(CLIENT, "continue", "--list").stdout
    assert [each["seats"] for each in json.loads(file.read_text())["matches"]] == [seats]


def test_a_seat_is_kept_until_its_log_can_be_written(server, home):
    (home / "data/highwave").mkdir(parents=True)
    (home / "data/highwave/logs").write_text("in the way")
    played = run(CLIENT, "join", server.address, server.open_match().code, input="resign\n")
    assert "The log is not saved" in played.stdout
    (home / "data/highwave/logs").unlink()
    assert "The log is saved" in run(CLIENT, "continue").stdout


@pytest.mark.parametrize("passed", [0, 1], ids=["on its way there", "on its way back"])
def test_chat_crosses_a_cut_both_ways_and_shows_once(server, passed):
    other = server.open_match()
    with Proxy(server) as proxy, Plain("join", proxy.address, other.code, "--name", "ada") as ada:
        ada.expect("Your move")
        other.send("chat", text="before")
        ada.expect("bob .*: before")
        proxy.cut_at("chat", after=passed)
        ada.type("/chat mine", r"ada \(guest\): mine")
        ada.process.send_signal(signal.SIGSTOP)
        proxy.cut()
        other.send("chat", text="during")
        while other.until("chat")[-1]["text"] != "during":
            pass
        ada.process.send_signal(signal.SIGCONT)
        ada.expect("bob .*: during")
        ada.type("/chat last", ": last")
        assert re.findall(r"\[chat\].*: (\w+)", ada.output) == ["before", "mine", "during", "last"]


def test_a_draw_offer_outlasts_a_restart_and_can_be_withdrawn(server):
    other = server.open_match()
    with Plain("join", server.address, other.code, "--name", "ada") as ada:
        ada.expect("Your move")
        ada.type("/withdraw", "you have offered no draw")
        ada.type("/draw", "ada offers a draw")
        server.crash_and_restart()
        ada.expect("Connected again")
        ada.expect("ada offers a draw")
        ada.type("/withdraw", "ada withdraws the offer")


def test_a_rematch_offer_comes_back_goes_with_its_maker_and_can_be_declined(server):
    other = server.open_match()
    seated = other.seated
    with Proxy(server) as proxy, Plain("join", proxy.address, other.code, "--name", "ada") as ada:
        ada.expect("Your move")
        ada.type("resign", "The log is saved")
        ask_for_rematch(other, seated)
        ada.expect("bob asks for a rematch")
        proxy.cut()
        ada.expect("bob asks for a rematch")
        other.send("leave")
        ada.expect("bob is no longer waiting")
        ask_for_rematch(other, seated)
        ada.expect("bob asks for a rematch")
        ada.type("/decline", "ada declines the rematch")
        assert other.until("error")[-1]["match_gone"]


def test_a_watcher_follows_the_players_into_their_rematch(server):
    players = server.match()
    seats = [each.seated for each in players]
    with Terminal([CLIENT, "watch", server.address, players[0].code]) as terminal:
        terminal.wait("move 0/")
        players[0].send("resign")
        terminal.wait("bob wins")
        for player, seated in zip(players, seats):
            ask_for_rematch(player, seated)
        terminal.click("Watch it")
        terminal.wait("bob (guest) vs ada (guest)")


def test_both_front_ends_warn_of_max_wait_and_say_what_leaving_costs(start_server):
    server = start_server("--max-wait", 8, "--grace", 45)
    with Terminal([CLIENT, "join", server.address, server.open_match().code]) as terminal, \
            Plain("join", server.address, server.open_match().code) as plain:
        plain.expect("Your move")
        plain.type("/quit", "unless you continue it within 0:45")
        terminal.wait("Time is running out")
        plain.expect("You lose the match unless you move within 0:0")


def test_a_lost_connection_shows_how_long_is_left(server):
    with Plain("join", server.address, server.open_match().code) as ada:
        ada.expect("Your move")
        server.stop()
        ada.expect("you have 1:00 to get back")


def test_the_lobby_marks_an_absent_creator_and_calls_them_back(server):
    with Plain("join", server.address, "--game", "laserwars", "--name", "ada") as ada:
        code = ada.expect(r"Match (\w+) on")[1]
        ada.process.kill()
    with Terminal([CLIENT, "join", server.address, "--name", "ada"]) as terminal:
        terminal.wait("ada (guest) [away]")
        server.client("bob").ask("join", "seated", match=code)
        terminal.wait(f"Your match {code} has started")
        terminal.keys("o")
        terminal.match(r"(your|their) move, \d:\d\d left")
        terminal.keys("Enter")
        terminal.wait("move 0/")


def test_it_says_beforehand_whether_a_match_is_rated(server):
    run(CLIENT, "players", "add", "ada", "--server", server.address)
    server.open_match(max_moves=4)
    with Plain("join", server.address, "--lobby", "--name", "ada") as ada:
        ada.expect("not rated; move limit 4")
        ada.type("/create laserwars bombs=1", "Not rated, because")
        ada.type("/create laserwars move_seconds=30", "Rated, if")
        ada.type("/bot easy", "This match is rated")


def test_no_name_or_chat_can_reorder_the_output_or_a_log(server):
    other = server.open_match(name="b\u202eob\u2028")
    with Plain("join", server.address, other.code) as ada:
        ada.expect("Your move")
        other.send("chat", text="\u2066hi")
        ada.expect("hi$")
        path = ada.type("resign", "saved in (.*)")[1]
    with open(path, encoding="utf-8") as file:
        log = file.read()
    assert not re.search("[\u202e\u2028\u2066]", ada.output + log)
    assert json.loads(log.splitlines()[0])["players"][1]["name"] == "b\u202eob\u2028"


def test_saved_logs_are_listed_before_hosted_ones_are_exported(start, home):
    """The export waits here for a lock on the database, as it would for a long match."""
    run(CLIENT, "play", input="resign\n")
    data = home / "data/highwave"
    (data / "solo").rename(data / "server")
    with open(data / "server/highwave.db", "r+b") as database:
        fcntl.lockf(database, fcntl.LOCK_EX)
        listing = start(CLIENT, "replay")
        assert "won (resigned)" in read_line(listing.stdout.buffer.raw)
        assert listing.poll() is None
