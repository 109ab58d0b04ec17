"""highwave.run(), as a script on a real server."""
import json
import shutil
import socket
import sys

import pytest

import tls
from harness import BOT, CLIENT, PATIENCE, ROOT, output_of, read_line, run, wait_until
from package import environment, highwave
from proxy import Proxy

SHORT = {"max_moves": 4}
FIRST = "def choose(seat): return seat['legal'][0]"
# It says what it knows, and thinks until the test gives it an action.
PUPPET = """
def choose(seat):
    seat.memory["calls"] = seat.memory.get("calls", 0) + 1
    print("ply", seat.ply, "call", seat.memory["calls"], seat.ms_left is not None, flush=True)
    return eval(input())
"""
# Pings after one tick of 50 ms, and repeats a request at once.
HASTE = """
from highwave._net import link
link.TICK, link.TICKS_TO_PING, link.TICKS_TO_DROP, link.RESEND_SECONDS = 0.05, 1, 1200, 0
"""


def command(source, address, *flags):
    script = f"import highwave\n{source}\nhighwave.run(choose, name='py')"
    return [sys.executable, "-c", script, "--connect", address, *flags]


def play(address, *flags, source=FIRST, **more):
    return run(*command(source, address, *flags), env=environment(**more))


def quickly(address, *flags, **more):
    """Gets as far as its first move, and stops."""
    return play(address, "--game", "blindsearch", "--against", "random", *flags,
                source="def choose(seat): print('seated'); raise SystemExit", **more)


@pytest.fixture
def bot(start):
    def begin(address, *flags, source=PUPPET):
        return start(*command(source, address, *flags), env=environment(), stdin=-1)
    return begin


def says(process, beginning):
    while not (line := read_line(process.stdout.buffer.raw)).startswith(beginning):
        assert line, process.stderr.read()
    return line.strip()


def answer(process, expression="seat.legal()[0]"):
    print(expression, file=process.stdin, flush=True)


def open_match(server, **settings):
    """The bot will move first."""
    return server.open_match(name="ada", **SHORT | settings)


def pins(home):
    return json.loads((home / "data/highwave/pins.json").read_text())["pins"]


def test_a_recorded_bot_gets_a_rating_and_keeps_its_name(server, home):
    flags = ["--record", "--game", "laserwars", "--against", "random"]
    first = play(server.address, *flags, "--games", "2", source="choose = highwave.Level('medium')")
    assert first.stdout.count(": beat admiral") == 2, first.stdout + first.stderr
    assert first.stdout.endswith("py is rated 1202 at laserwars: won 2, drew 0, lost 0\n")
    secret = home / "data/highwave/bot.key"
    assert secret.stat().st_mode & 0o777 == 0o600
    secret.write_text(secret.read_text() + "\r\n", "utf-16")
    assert "seated" in quickly(server.address, "--record", "--name", "PY").stdout
    stranger = quickly(server.address, "--record", XDG_DATA_HOME=str(home / "other"))
    assert stranger.returncode == 1 and "is someone else's" in stranger.stderr


def test_a_script_is_a_resident_with_the_same_record_and_can_be_fed(server, start, tmp_path):
    assert "recorded py" in quickly(server.address, "--record").stdout
    entrant = f"py={sys.executable} {ROOT}/docs/examples/tracker.py --seed 1"
    resident = start(BOT, "serve", "--connect", server.address, "--game", "blindsearch",
                     "--move-ms", "60000", entrant, env=environment())
    says(resident, "py is available")
    ada = server.client("ada")
    [player] = ada.ask("list_available", "available_players")["players"]
    ada.ask("challenge", "seated", player=player["player"], game="blindsearch", settings=SHORT)
    assert ada.play_out()["reason"] == "move_limit"
    (tmp_path / "log").write_text("\n".join(json.dumps(each) for each in ada.log_of(ada.code)))
    fed = run(BOT, "feed", tmp_path / "log", entrant, env=environment())
    assert fed.returncode == 0 and fed.stdout.count("the same") == 2, fed.stdout + fed.stderr


def test_it_thinks_on_through_a_restart_and_remembers(server, bot):
    host = open_match(server, move_seconds=600)
    puppet = bot(server.address, "--match", host.code.lower())
    assert says(puppet, "ply") == "ply 0 call 1 True"
    server.crash_and_restart()
    again = server.client("ada")
    again.resume(host.seated)
    lobby = server.client()
    wait_until(lambda: lobby.ask("status", "status")["connections"] == 3, "the bot to come back")
    answer(puppet)
    while (state := again.until("state")[-1])["ply"] < 1:
        pass
    again.send("act", action=state["legal"][0])
    assert says(puppet, "ply") == "ply 2 call 2 True"
    again.send("offer_draw")
    assert again.until("draw_declined")
    again.send("resign")
    says(puppet, f"{host.code}: beat ada after 2 moves (resigned)")
    answer(puppet)
    assert output_of(puppet) == ""


def test_it_pings_while_it_thinks_and_outlasts_faults(server, bot):
    host = open_match(server)
    with Proxy(server) as proxy:
        proxy.refuse("add_player", "rate_limited")
        proxy.cut_at("player_added")
        proxy.cut_at("seated")
        proxy.refuse("act", "storage_failed")
        proxy.cut_at("act")
        proxy.refuse("resume", "rate_limited")
        proxy.cut_at("over")
        puppet = bot(proxy.address, "--record", "--match", host.code, source=HASTE + PUPPET)
        assert says(puppet, "ply") == "ply 0 call 1 False"
        del proxy.requests[:]
        wait_until(lambda: {"type": "ping"} in proxy.requests, "a ping")
        answer(puppet)
        answer(puppet)
        assert host.play_out()["reason"] == "move_limit"
        assert "ply 2 call 2 False\n" + f"{host.code}: drew with ada" in output_of(puppet)
        assert proxy.faults == []


@pytest.mark.parametrize("body, words", [
    ("1 / 0", 'in choose\nZeroDivisionError'),
    ("None", "choose() must return one of seat.legal(), not None"),
    ("'fire raft A1 1'", "choose() returned 'fire raft A1 1': 'raft' is not a ship")])
def test_a_fault_in_choose_is_shown_and_resigns(server, body, words):
    host = open_match(server)
    result = play(server.address, "--game", "blindsearch", "--games", "3",
                  source=f"def choose(seat): return {body}")
    assert result.returncode == 1 and words in result.stderr
    assert host.until("over")[-1]["reason"] == "resigned"


def test_the_example_plays_in_the_arena_and_a_crash_is_a_forfeit(tmp_path):
    (tmp_path / "crash.py").write_text("import highwave\nhighwave.run(lambda seat: 1 / 0)\n")
    result = run(BOT, "arena", "--game", "blindsearch", "--games", "2", "--set", "max_moves=6",
                 "--json", "--logs", tmp_path / "logs", "--move-ms", "30000",
                 f"tracker={sys.executable} {ROOT}/docs/examples/tracker.py",
                 f"crash={sys.executable} {tmp_path}/crash.py", env=environment())
    entrants = json.loads(result.stdout)["entrants"]
    assert [(each["name"], each["forfeits"]) for each in entrants] == [("tracker", 0), ("crash", 2)]


def test_it_plays_a_tournament_through_a_restart(server, bot):
    organizer = server.client("org")
    made = organizer.ask("create_tournament", "tournament_created", game="laserwars", games=2,
                         format="round_robin", settings=SHORT)
    own = {key: made[key] for key in ("tournament", "token")}
    bots = [bot(server.address, "--tournament", own["tournament"], "--name", name, source=source)
            for name, source in (("steady", FIRST), ("slow", PUPPET))]
    for each in bots:
        says(each, f"{own['tournament']}: entered")
    organizer.ask("start_tournament", "tournament", **own)
    says(bots[1], "ply")
    server.crash_and_restart()
    for _ in range(4):
        answer(bots[1])
    for each in bots:
        assert output_of(each).endswith("the tournament is over\n")
    matches = server.client().ask("get_tournament", "tournament", **own)["matches"]
    assert len(matches) == 2 and {each["reason"] for each in matches} <= {"move_limit", "destroyed"}


def test_it_stays_available_for_challenges(server, bot):
    resident = bot(server.address, "--available", "--games", "2", source=FIRST)
    for game in highwave.games():
        says(resident, "py is available for blindsearch and laserwars")
        ada = server.client("\u202eada")
        [player] = wait_until(lambda: ada.ask("list_available", "available_players")["players"])
        ada.ask("challenge", "seated", player=player["player"], game=game, settings=SHORT)
        ada.play_out()
        assert "?ada after" in says(resident, f"{ada.code}: ") + says(resident, f"{ada.code}: ")
        if game == "blindsearch":
            server.crash_and_restart()
    assert output_of(resident) == ""


def test_a_password_goes_only_to_the_pinned_key(start_server, tmp_path, home):
    (tmp_path / "password").write_text("sesame\n")
    (tmp_path / "typed").write_text("sesame\r\n", "utf-8-sig")
    server = start_server("--password-file", tmp_path / "password", "--require-tls")
    password = ["--password-file", tmp_path / "typed"]
    fingerprint = tls.fingerprint_of(tls.certificate_at(server.port))
    assert "give it with --password-file" in quickly(server.address).stderr
    wrong = quickly(server.address, *password, "--fingerprint", "0" * 32)
    assert "not the server of the invitation" in wrong.stderr
    assert "seated" in quickly(server.address, *password, "--fingerprint", fingerprint[:32]).stdout
    [pin] = pins(home)
    assert (pin["fingerprint"], pin["addresses"]) == (fingerprint, [server.address])

    shutil.rmtree(home / "data")
    run(BOT, "--connect", server.address, *password, "--match", "NOSUCH")
    assert pins(home) == [pin]

    with Proxy(server) as impostor:
        other_key = tls.serving_context(tls.make_certificate(tmp_path / "other.pem"))
        for impostor.context in other_key, None:
            result = quickly(impostor.address, *password, "--record")
            assert result.returncode == 1 and "may be an impostor" in result.stderr
        assert {each["type"] for each in impostor.requests} == {"hello"}
        assert "sesame" not in json.dumps(impostor.requests)
    assert pins(home) == [pin]


def test_no_spelling_of_a_pinned_id_gets_its_key(start, tmp_path, home):
    """Nor can a server spoil the pins for the other programs."""
    def key_sent(in_python, certificate, **welcome):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(PATIENCE)
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            program = (command(FIRST, address, "--available", "--record") if in_python else
                       [BOT, "serve", "--connect", address, "--game", "laserwars", "easy"])
            process = start(*program, "--name", "PÝ" if in_python else "pÝ", env=environment())
            with tls.unwrapped(listener.accept()[0], tls.serving_context(certificate)) as peer:
                lines = peer.makefile("rb")
                reply = json.loads(lines.readline()) | {"type": "welcome"} | welcome
                peer.sendall(json.dumps(reply).encode() + b"\n")
                request = json.loads(lines.readline() or "{}")
                process.kill()
                return request.get("key")

    real, other = (tls.make_certificate(tmp_path / name) for name in ("real.pem", "other.pem"))
    pinned = "abcdef01" * 4
    keys = {claim: {key_sent(in_python, real if claim == pinned else other, server_id=claim)
                    for in_python in (False, True)}
            for claim in (pinned, pinned.upper(), pinned + "0")}
    [right], [capitals], [longer] = keys.values()
    assert right and capitals not in (right, None) and longer is None
    assert key_sent(True, other, server_id="\ud800", server_name="\0" * 9999, admission=["\0"])
    assert run(CLIENT, "pins").returncode == 0 and len(pins(home)[-1]["server_name"]) == 128


def test_a_certificate_that_the_system_trusts_may_be_renewed(start_server, tmp_path, home):
    authority = tls.make_certificate(tmp_path / "authority.pem")
    own = tls.make_certificate(tmp_path / "own.pem", "127.0.0.1", authority)
    server = start_server("--tls-cert", own, "--tls-key", own)
    assert "seated" in quickly(server.address).stdout
    server.stop()
    tls.make_certificate(own, "127.0.0.1", authority)
    server.start()
    assert "lacks the key" in quickly(server.address).stderr
    assert "seated" in quickly(server.address, SSL_CERT_FILE=str(authority)).stdout
    assert pins(home)[0]["fingerprint"] == tls.fingerprint_of(own.read_text())


def test_a_link_names_the_server_and_the_match(site, bot, home):
    host = open_match(site)
    link = f"<http://127.0.0.1:{site.web_port}/#{host.code}>."
    player = bot(link, source=FIRST)
    assert host.play_out()["reason"] == "move_limit" and "drew with ada" in output_of(player)
    assert pins(home)[0]["addresses"] == [f"http://127.0.0.1:{site.web_port}/", site.address]


def test_a_server_with_no_tls_is_played_in_plain_text(server, home):
    with Proxy(server) as old:
        old.context = None
        result = quickly(old.address)
        assert "seated" in result.stdout and result.stderr.count("Not encrypted") == 1
    assert not (home / "data/highwave/pins.json").exists()


@pytest.mark.parametrize("flags, words", [
    ([], "give --game"), (["--match", "A B!?"], "not a code"),
    (["--match", "ABCDEF", "--games", "2"], "just one"),
    (["--available", "--connect", "a:b"], "not an address"),
    (["--available", "--name", "\x1b"], "control characters"),
    (["--available", "--fingerprint", "abc"], "not a fingerprint"),
    (["--available", "--password-file", "/"], "cannot read /")])
def test_bad_flags_are_refused_before_connecting(capsys, monkeypatch, flags, words):
    monkeypatch.delattr("socket.create_connection")
    with pytest.raises(SystemExit) as stop:
        highwave.run(highwave.Level(), flags)
    assert stop.value.code == 2 and words in capsys.readouterr().err
