"""Recorded players."""
import pytest

from harness import key_of, move


def win(server, winner, loser, moves=0, **create):
    players = server.match(players=(winner, loser), **create)
    for _ in range(moves):
        move(players)
    loser.ask("resign", "over")
    winner.expect("over")


def standings(server, game="blindsearch"):
    return {player.pop("name"): player
            for player in server.client().ask("list_players", "players", game=game)["players"]}


def test_results_make_the_record_of_one_game(server):
    ada, bob = server.recorded("ada"), server.recorded("bob")
    win(server, ada, bob, moves=2)
    win(server, ada, bob, moves=4)
    server.crash_and_restart()
    assert standings(server) == {
        "ada": {"wins": 2, "losses": 0, "draws": 0, "streak": 2, "mean_moves": 3, "rating": 1231},
        "bob": {"wins": 0, "losses": 2, "draws": 0, "streak": -2, "mean_moves": 3, "rating": 1169}}
    assert standings(server, "laserwars")["ada"]["wins"] == 0


def test_a_guest_cannot_pass_for_a_player_or_feed_a_rating(server):
    ada, guest = server.recorded("ada"), server.client("ada")
    guest.refused("sign_in", "unauthorized", name="ada", key=key_of("bob"))
    guest.refused("add_player", "name_taken", name="Ada", key=key_of("bob"))
    assert server.client().ask("sign_in", "signed_in", name="ADA",
                               key=key_of("ada"))["name"] == "ada"
    win(server, ada, guest)
    assert [player.get("recorded") for player in ada.start["players"]] == [True, None]
    assert ada.start["rated"] is False
    record = standings(server)["ada"]
    assert (record["wins"], record["losses"], record["rating"]) == (1, 0, 1200)


GRID = {"size": 11, "ships": [{"at": "A1", "facing": "N"}, {"at": "I9", "facing": "S"}]}


@pytest.mark.parametrize("game, settings, standard", [
    ("blindsearch", {"move_seconds": 600}, True), ("laserwars", {"size": 11}, True),
    ("blindsearch", {"max_moves": 2}, False), ("laserwars", {"spawn_with_bots": True}, False),
    ("laserwars", {"grid": GRID}, False)])
def test_only_the_standard_rules_are_rated(server, game, settings, standard):
    ada, bob = server.recorded("ada"), server.recorded("bob")
    win(server, ada, bob, game=game, settings=settings)
    assert ada.seated["standard_rules"] == bob.start["rated"] == standard
    server.crash_and_restart()
    record = standings(server, game)["ada"]
    assert (record["wins"], record["rating"]) == (1, 1216 if standard else 1200)
    reader = server.client()
    assert reader.log_of(ada.code)[0] == ada.start
    [listed] = reader.ask("list_matches", "matches", status="finished")["matches"]
    assert listed["standard_rules"] == standard
    grid = {"grid": True} if "grid" in settings else {}
    assert listed["settings"] == ada.start["settings"] | grid


@pytest.mark.parametrize("bot, rated", [({}, True), ({"think_ms": 1}, False)])
def test_start_says_whether_the_computer_is_rated(server, bot, rated):
    ada = server.recorded("ada")
    ada.ask("create", "seated", game="blindsearch", seat=0)
    ada.ask("add_bot", "bot_added", level="easy", **bot)
    assert ada.expect("start")["rated"] == rated


def test_clocks_are_marked_among_the_settings(server):
    for game in server.client().ask("list_games", "games")["games"]:
        assert [each["name"] for each in game["settings"] if each.get("clock")] == [
            "move_seconds", "clock_seconds", "increment_seconds"]


def test_a_new_name_must_show_and_look_like_no_other(server):
    client, key = server.client(), key_of("ada")
    twins = {
        "mo": ["mo ", " m o", "m\u200bo", "m\u043e", "\u041c\u039f", "M0", "\uff4d\uff4f",
               "m\u00ado\ufe0f", "mo\u3164", "mo\u2800", "\U0001d5c6o"],
        "Zo\u00eb": ["ZO\u00cb", "Zoe\u0308", "Zo\u0451"], "Zoe": [],
        "Bill": ["BiII", "bi11", "B\u0131\u0307ll", "\u0412\u0456ll"],
        "nico": ["\u039dico", "ni\u03f2o"], "vico": ["\u03bdico"],
        "\u0412\u0435\u0440\u0430": ["\u0432\u0435\u0440\u0430", "Bepa"],
        "\u674e\u660e": [], "\U0001f680": []}
    for name in twins:
        client.ask("add_player", "player_added", name=name, key=key)
    for name in twins:
        for twin in twins[name]:
            assert name in client.refused("add_player", "name_taken", name=twin, key=key), twin
    for name in ("Admiral", "c\u0430ptain"):
        assert "computer" in client.refused("add_player", "name_taken", name=name, key=key)
    for name in (" ", "\u200b", "\u3164", "\u2800\u00a0", "\u0301", "\u202eom", "a\u2028b"):
        client.refused("add_player", "bad_request", name=name, key=key)


def test_a_players_private_matches_are_listed_only_to_them(server):
    ada = server.recorded("ada")
    win(server, ada, server.client(), private=True)
    win(server, ada, server.client())
    win(server, server.client(), server.client())
    asked = {"status": "finished", "player": "ada"}
    assert len(ada.ask("list_matches", "matches", **asked)["matches"]) == 2
    assert len(server.client().ask("list_matches", "matches", **asked)["matches"]) == 1


def test_only_the_owner_or_the_host_deletes_and_the_matches_still_replay(server):
    ada, bob = server.recorded("ada"), server.recorded("bob")
    win(server, ada, bob)
    bob.refused("delete_player", "unauthorized", name="ada", key=key_of("bob"))
    bob.refused("delete_player", "unauthorized", name="ada", host_key="")
    bob.ask("delete_player", "player_deleted", name="bob", key=key_of("bob"))
    bob.ask("delete_player", "player_deleted", name="ada",
            host_key=(server.data / "host.key").read_text().strip())
    assert standings(server) == {}
    assert bob.log_of(ada.code)[0] == ada.start
    assert ada.expect("signed_out")["name"] == "ada"
    server.recorded("ada")
    win(server, ada, bob)  # the old connection is a guest's now
    assert standings(server)["ada"]["wins"] == 0


def test_a_lost_key_is_replaced_with_a_code_that_works_once(server):
    old_device = server.recorded("ada")
    client, new_key = server.client(), "n" * 40
    client.refused("redeem_code", "unauthorized", name="ada", code="", key=new_key)
    client.refused("issue_code", "unauthorized", name="ada", host_key="guess")
    code = client.ask("issue_code", "code_issued", name="ada",
                      host_key=(server.data / "host.key").read_text().strip())["code"]
    client.ask("redeem_code", "key_changed", name="ada", code=code.lower(), key=new_key)
    assert old_device.expect("signed_out")["name"] == "ada"
    client.refused("redeem_code", "unauthorized", name="ada", code=code, key=key_of("bob"))
    client.refused("sign_in", "unauthorized", name="ada", key=key_of("ada"))
    client.ask("sign_in", "signed_in", name="ada", key=new_key)
    stored = b"".join(path.read_bytes() for path in [*server.data.iterdir(), server.log])
    assert not any(secret.encode() in stored for secret in (new_key, key_of("ada"), code))
