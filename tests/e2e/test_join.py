"""`highwave join`, `watch`, `host` and `players` on loopback, in plain text."""
import json
import os
import re
import resource
import signal
import socket
import subprocess

from harness import CLIENT, PATIENCE, Client, children_of, read_line, run
from plain import Plain, user_at

QUIET = {"mirrors": 0, "start_energy": 1}  # Laserwars in which turning harms nobody


def open_match(server, name="bob", game="laserwars"):
    return server.open_match(game, name, **QUIET if game == "laserwars" else {})


def answer_with_a_turn(other):
    while "legal" not in other.until("state")[-1]:
        pass
    other.ask("act", "state", action="rotate right")


def test_a_script_joins_whichever_game_is_waiting(server):
    other = open_match(server)
    played = run(CLIENT, "join", server.address, input="resign\n")
    assert played.returncode == 0 and f"Laserwars {other.code}" in played.stdout
    assert other.until("over")[-1]["winner"] == 1


def test_a_script_passes_over_a_match_whose_creator_is_away(server):
    gone = open_match(server, "gone", "blindsearch")
    gone.close()
    other = open_match(server)
    played = run(CLIENT, "join", server.address, input="resign\n")
    assert f"Laserwars {other.code}" in played.stdout


def test_it_follows_a_server_that_was_restored_from_a_backup(server, tmp_path):
    other = open_match(server)
    seated = other.seated
    with Plain("join", server.address, other.code) as ada:
        for ply in (1, 3, 5):
            ada.expect(rf"Your move \({ply} ")
            if ply == 3:
                server.back_up(tmp_path / "copy.db")
            ada.type("rotate left")
            answer_with_a_turn(other)
        ada.expect(r"Your move \(7 ")
        server.restore(tmp_path / "copy.db")
        ada.expect("The server has gone back to move 2")
        ada.expect(r"Your move \(3 ")
        server.client("bob").resume(seated)
        ada.type("rotate right", "3. You turn right")
        ada.type("resign", "The log is saved")


def test_chat_draws_and_a_rematch(server):
    other = open_match(server)
    with Plain("join", server.address, other.code.lower(), "--name", "ada") as ada:
        ada.expect("Your move")
        ada.type("/chat good luck", r"\[chat\] ada \(guest\): good luck")
        other.send("offer_draw")
        ada.expect("bob offers a draw")
        ada.type("/decline", "ada declines")
        ada.type("rotate left", "1. You turn left")
        ada.type("rotate left", "it is not your move")
        ada.type("/claim", "Sorry")
        ada.type("/draw", "ada offers a draw")
        other.send("answer_draw", accept=True)
        ada.expect("The log is saved")
        other.send("chat", text="again?")
        ada.expect(r"bob \(guest\): again\?")
        other.send("rematch", match=other.code, token=other.seated["token"])
        ada.expect("bob asks for a rematch")
        ada.type("/rematch", r"bob \(guest\) vs ada \(guest\)")
        ada.type("/quit", "Type /quit again")
        ada.type("/quit")
        assert ada.exit_status() == 1


def test_it_comes_back_after_a_crash_of_the_server_and_repeats_nothing(server):
    other = open_match(server)
    seated = other.seated
    with Plain("join", server.address, other.code) as ada:
        ada.expect("Your move")
        ada.type("rotate left")
        answer_with_a_turn(other)
        ada.expect(r"Your move \(3 ")
        server.crash_and_restart()
        ada.expect("The connection is lost")
        ada.expect(r"Your move \(3 ")
        ada.expect("bob is away, and has [01]:")
        ada.type("/board", "You can claim the win in")
        server.client("bob").resume(seated)
        ada.expect("bob is back")
        ada.type("rotate left", "3. You turn left to face west")
        assert ada.output.count("1. You turn") == 1


def test_a_move_that_is_lost_with_the_connection_is_sent_again(server):
    with Plain("join", server.address, open_match(server).code) as ada:
        ada.expect("Your move")
        server.process.send_signal(signal.SIGSTOP)
        ada.type("rotate left")
        ada.type("/name", "your next match")
        server.crash_and_restart()
        ada.expect("1. You turn left")
        assert ada.output.count("Your move") == 1


def test_a_resignation_waits_for_room_on_the_servers_disk(server):
    unlimited = resource.RLIM_INFINITY
    with Plain("join", server.address, open_match(server).code) as ada:
        ada.expect("Your move")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, unlimited))
        ada.type("resign", "could not write to its disk")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        ada.expect("you resigned")


def test_a_player_is_signed_in_again_once_after_each_reconnection(server):
    assert run(CLIENT, "players", "add", "ada", "--server", server.address).returncode == 0
    with Plain("join", server.address, open_match(server).code, "--name", "ada") as ada:
        ada.expect("Your move")
        server.crash_and_restart()
        ada.expect("Your move")
        ada.type("/chat back", r"\[chat\] ada: back")
        ada.type("resign", "The log is saved")
        server.stop()
        ada.expect("The connection is lost")
        ada.type("/rematch")
        ada.type("/name", "your next match")
        server.start()
        ada.expect("is waiting")
        ada.type("/bot random", " vs ada;")


def test_a_seat_outlasts_another_server_at_its_address(server, tmp_path):
    with Plain("join", server.address, open_match(server).code) as ada:
        ada.expect("Your move")
        own, server.data = server.data, tmp_path / "other"
        server.crash_and_restart()
        ada.expect("another server answers")
    server.data = own
    server.crash_and_restart()
    assert "you resigned" in run(CLIENT, "continue", input="resign\n").stdout


def test_a_password_that_has_changed_ends_the_reconnecting(start_server, tmp_path):
    server = start_server()
    with Plain("join", server.address, open_match(server).code) as ada:
        ada.expect("Your move")
        (password := tmp_path / "password").write_text("sesame")
        server.options = ["--password-file", password]
        server.crash_and_restart()
        ada.expect("needs a password")
    assert run(CLIENT, "continue", "--password-file", password, input="resign\n").returncode == 0


def test_a_script_outlives_its_terminal_under_nohup_and_fails_if_stopped(server):
    with subprocess.Popen(["nohup", CLIENT, "join", server.address], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, bufsize=0) as waiting:
        code = read_line(waiting.stdout).split()[1]
        waiting.send_signal(signal.SIGHUP)
        watcher = server.client()
        watcher.ask("watch", "watching", match=code)
        watcher.send("chat", text="still there?")
        heard = read_line(waiting.stdout)
        waiting.terminate()
        assert waiting.wait(PATIENCE) == 1 and "still there?" in heard


def test_a_hosts_password_may_come_from_a_pipe():
    def check(host):
        address = host.expect(r"join (\S+)")[1]
        host.expect("Your move")
        assert "needs a password" in run(CLIENT, "join", address, "--lobby").stderr
        assert run(CLIENT, "join", address, "--lobby", "--password-file", "/dev/stdin",
                   input="open sesame").returncode == 0

    with Plain("host", "blindsearch", "--listen", "127.0.0.1:0", "--level", "easy",
               prefix=["bash", "-c", 'exec "$@" --password-file <(echo open sesame)', "-"]) as host:
        check(host)
    with Plain("continue") as host:
        check(host)


def test_continue_keeps_the_password_and_brings_a_missed_result(start_server, tmp_path):
    (password := tmp_path / "password").write_text("open sesame\r\n")
    server = start_server("--password-file", password)
    other = server.client("bob", password="open sesame")
    other.ask("create", "seated", game="blindsearch", seat=1)
    refused = run(CLIENT, "join", server.address, other.code)
    assert refused.returncode == 1 and "password" in refused.stderr
    assert run(CLIENT, "join", server.address, other.code, "--password-file", password).returncode
    other.send("resign")
    other.until("over")
    continued = run(CLIENT, "continue")
    assert continued.returncode == 0 and "You win: bob resigned" in continued.stdout


def test_a_token_is_not_shown_to_another_server(server, start_server):
    run(CLIENT, "join", server.address, open_match(server).code)
    elsewhere = run(CLIENT, "continue", "--server", start_server().address)
    assert elsewhere.returncode == 1 and "another server" in elsewhere.stderr
    code = run(CLIENT, "continue", "--list").stdout.split()[0]
    assert run(CLIENT, "continue", code, "--forget").returncode == 0
    assert "no unfinished" in run(CLIENT, "continue", "--list").stdout


def test_a_seat_taken_up_elsewhere_is_not_fought_over(server):
    with Plain("join", server.address, open_match(server).code) as first:
        first.expect("Your move")
        assert run(CLIENT, "continue", input="resign\n").returncode == 0
        first.expect("resumed from another connection")


def test_the_lobby_is_live_and_paged_and_leads_to_a_bot_and_a_log(server):
    with Plain("join", server.address, "--lobby") as ada:
        ada.expect("No open matches")
        oldest = open_match(server).code
        ada.expect(rf"{oldest} .* Laserwars +\(open seat\) vs bob \(guest\); .*blue mirrors 0")
    for _ in range(20):
        open_match(server, game="blindsearch")
    assert run(CLIENT, "join", server.address, "--lobby").stdout.count("(open seat)") == 21
    with Plain("join", server.address, "--lobby") as ada:
        ada.expect("Type /more")
        ada.type("/more", oldest)
        ada.type("/create laserwars size=99", "from 5 to 26")
        code = ada.type("/create laserwars grid=duel", r"Match (\w+) .* is waiting")[1]
        ada.type("/bot random", r"\(computer, random\)")
        ada.type("/join blindsearch", "/resign or /leave it first")
        ada.type("/resign", "The log is saved")
        ada.type("/lobby finished", code)
    fetched = run(CLIENT, "watch", server.address, code)
    assert fetched.returncode == 0 and "The log is saved" in fetched.stdout


def test_a_name_moves_to_another_computer_and_a_lost_key_is_replaced(server, tmp_path):
    def players(user, *words):
        return run(CLIENT, "players", *words, "--server", server.address,
                   env=user_at(tmp_path / user))

    assert players("desk", "add", "Zoë M").returncode == 0
    assert players("desk", "add", "Zoë M").returncode == 1
    assert players("stranger", "add", "zoë m").returncode == 1
    assert "owner or the host" in players("stranger", "delete", "Zoë M").stderr
    assert "host" in players("stranger", "code", "Zoë M").stderr

    assert players("desk", "export", "Zoë M", tmp_path / "key").returncode == 0
    assert players("laptop", "import", tmp_path / "key").returncode == 0
    assert players("laptop", "redeem", "WRONGCODE2", "Zoë M").returncode == 1
    join = [CLIENT, "join", server.address, "--name", "Zoë M"]
    played = run(*join, open_match(server).code, env=user_at(tmp_path / "laptop"), input="resign\n")
    assert "Zoë M vs bob (guest)" in played.stdout

    issued = players("host", "code", "Zoë M", "--host-key", server.data / "host.key")
    code = re.search(r"is (\w+)\.", issued.stdout)[1]
    assert players("new", "redeem", code, "Zoë M").returncode == 0
    played = run(*join, open_match(server).code, env=user_at(tmp_path / "desk"), input="resign\n")
    assert "Zoë M plays as a guest" in played.stdout
    assert players("new", "delete", "Zoë M").returncode == 0
    assert "Zoë" not in players("new", "list").stdout


def test_hosting_invites_warns_restarts_and_keeps_the_logs(tmp_path):
    with Plain("host", "laserwars", "--watch", "--listen", "127.0.0.1:0") as host:
        command, port = host.expect(r"Friends type: +(.*:(\d+))$").groups()
        host.expect(rf"Firewall ports: +TCP {port} and \d+, and UDP 7455")
        code = host.expect(r"To join it: .* http://127\.0\.0\.1:\d+/#(\w+)")[1]
        host.type("/qr", "[█#]{20}")
        assert "in use" in run(CLIENT, "host", "--listen", "127.0.0.1:0").stderr

        other = Client(int(port))
        other.ask("hello", "welcome", protocol=1, name="bob")
        other.ask("join", "seated", match=code)
        friend = user_at(tmp_path / "friend")
        with Plain(*command.split()[-2:], env=friend) as ada:
            ada.expect(f"Laserwars {code}")
            host.type("/leave", "You leave")
            host.type("/quit", "2 other people are still playing")
            other.close()
            os.kill(*children_of(host.process.pid), signal.SIGKILL)
            ada.expect("Connected again")
            ada.type("/resign", "The log is saved")
        host.type("/quit")
        assert host.exit_status() == 0
    assert "bob won (resigned)" in run(CLIENT, "replay").stdout


def test_continue_starts_the_hosts_server_again():
    with Plain("host", "blindsearch", "--listen", "127.0.0.1:0", "--level", "easy") as host:
        address = host.expect(r"join (\S+)")[1]
        host.expect("Your move")
    with Plain("continue") as host:
        host.expect(f"join {address}")
        host.expect("Your move")
    with Plain("host", "--listen", "127.0.0.1:0") as host:
        host.type(host.expect("unfinished match: (.*)")[1], "Your move")


def test_a_failed_connection_says_what_was_tried():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = "%s:%d" % unheard.getsockname()
        failed = run(CLIENT, "join", address)
    assert failed.returncode == 1 and address in failed.stderr and "firewall" in failed.stderr


def test_a_log_cannot_send_escape_codes_to_the_terminal(tmp_path):
    played = run(CLIENT, "play", "laserwars", input="resign\n").stdout
    with open(re.search(r"saved in (.*)", played)[1]) as log:
        start, state, over = map(json.loads, log)
    start["players"][0]["name"] = start["match"] = over["reason"] = "\x1b[2J\x9b\n"
    (path := tmp_path / "log").write_text("\n".join(map(json.dumps, (start, state, over))))
    shown = run(CLIENT, "replay", path)
    assert "?[2J??" in shown.stdout and not re.search("[\x1b\x9b]", shown.stdout + shown.stderr)
