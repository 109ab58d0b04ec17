"""The terminal client never loses a key, and never claims one that has stopped working."""
import json

from harness import CLIENT, PATIENCE, run
from plain import Plain, user_at
from proxy import Proxy
from terminal import Terminal


def players(server, *words, **options):
    return run(CLIENT, "players", *words, "--server", server.address, **options)


def as_host(server, *words, **options):
    return players(server, *words, "--host-key", server.data / "host.key", **options)


def is_recorded(server, name):
    """Does a match that is joined under that name count for it?"""
    other = server.client("bob")
    other.ask("create", "seated", game="blindsearch", seat=1)
    run(CLIENT, "join", server.address, other.code, "--name", name, input="resign\n")
    return other.expect("start")["players"][0].get("recorded", False)


def test_two_clients_that_add_one_name_at_once_keep_its_key(server, start):
    for name in map(str, range(8)):
        both = [start(CLIENT, "players", "add", name, "--server", server.address) for _ in "ab"]
        assert sorted(each.wait(PATIENCE) for each in both) == [0, 1]
        assert is_recorded(server, name)


def test_a_key_whose_answer_was_lost_still_works(server):
    with Proxy(server) as proxy:
        proxy.cut_at("player_added")
        assert players(proxy, "add", "mo").returncode == 1
        assert is_recorded(server, "mo")
        proxy.cut_at("key_changed")
        assert players(proxy, "redeem", server.code_for("mo"), "mo").returncode == 1
        assert is_recorded(server, "mo")


def test_a_redeem_that_never_arrives_leaves_the_good_key(server):
    players(server, "add", "mo")
    with Proxy(server) as proxy:
        proxy.cut_at("redeem_code")
        assert players(proxy, "redeem", "ABCDEFGHJK", "mo").returncode == 1
    assert is_recorded(server, "mo")


def test_a_key_outlasts_a_server_that_forgets_it_for_a_while(server, tmp_path):
    players(server, "add", "mo")
    server.back_up(tmp_path / "copy.db")
    assert as_host(server, "delete", "mo", env=user_at(tmp_path / "host")).returncode == 0
    assert not is_recorded(server, "mo")
    server.restore(tmp_path / "copy.db")
    assert is_recorded(server, "mo")


def test_the_key_that_release_one_set_aside_is_tried(server, home):
    players(server, "add", "mo")
    stored = json.loads((path := home / "data/highwave/keys.json").read_text())
    stored["keys"][0] |= {"previous": stored["keys"][0]["key"], "key": "x" * 32}
    path.write_text(json.dumps(stored))
    assert is_recorded(server, "mo")


def test_the_lobby_stops_calling_a_name_recorded_once_it_has_another_key(server, tmp_path):
    players(server, "add", "mo")
    with Terminal([CLIENT, "join", server.address, "--name", "mo"]) as terminal:
        assert "mo (guest)" not in terminal.wait("Nobody is waiting")
        players(server, "redeem", server.code_for("mo"), "mo", env=user_at(tmp_path / "other"))
        terminal.wait("you are mo (guest)")


def test_a_player_is_told_when_their_record_goes_during_a_match(server, tmp_path):
    players(server, "add", "mo")
    with Plain("join", server.address, "--game", "blindsearch", "--name", "mo") as mo:
        mo.expect("is waiting")
        as_host(server, "delete", "mo", env=user_at(tmp_path / "host"))
        mo.expect("later matches are played as a guest")


def test_unfinished_matches_follow_the_key_to_another_device(server, tmp_path):
    laptop = user_at(tmp_path / "laptop")
    players(server, "add", "mo")
    run(CLIENT, "players", "export", "mo", tmp_path / "mo.keys")
    run(CLIENT, "players", "import", tmp_path / "mo.keys", env=laptop)
    other = server.client("bob")
    other.ask("create", "seated", game="blindsearch", seat=1, private=True)
    run(CLIENT, "join", server.address, other.code, "--name", "mo", input="")

    listed = run(CLIENT, "continue", "--list", "--server", server.address, env=laptop).stdout
    assert listed.startswith(f"{other.code}  your move, ") and " left: " in listed
    assert "bob" in listed
    run(CLIENT, "play", "--plain", env=laptop)  # a newer match, which is not on that server
    assert "you resigned" in run(CLIENT, "continue", "--server", server.address, input="resign\n",
                                 env=laptop).stdout
    assert run(CLIENT, "continue", "--list").stdout == "You have no unfinished match.\n"
