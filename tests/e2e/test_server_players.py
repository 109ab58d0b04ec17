"""Recorded players."""
from harness import move

KEYS = {"ada": "a" * 32, "bob": "b" * 32}


def signed_in(server, name):
    client = server.client("someone")
    client.ask("add_player", "player_added", name=name, key=KEYS[name])
    assert client.ask("sign_in", "signed_in", name=name.upper(), key=KEYS[name])["name"] == name
    return client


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
    ada, bob = signed_in(server, "ada"), signed_in(server, "bob")
    win(server, ada, bob, moves=2)
    win(server, ada, bob, moves=4)
    server.crash_and_restart()
    assert standings(server) == {
        "ada": {"wins": 2, "losses": 0, "draws": 0, "streak": 2, "mean_moves": 3, "rating": 1231},
        "bob": {"wins": 0, "losses": 2, "draws": 0, "streak": -2, "mean_moves": 3, "rating": 1169}}
    assert standings(server, "laserwars")["ada"]["wins"] == 0


def test_a_guest_cannot_pass_for_a_player_or_feed_a_rating(server):
    ada, guest = signed_in(server, "ada"), server.client("ada")
    guest.refused("sign_in", "unauthorized", name="ada", key=KEYS["bob"])
    guest.refused("add_player", "name_taken", name="Ada", key=KEYS["bob"])
    win(server, ada, guest)
    assert [player.get("recorded") for player in ada.start["players"]] == [True, None]
    record = standings(server)["ada"]
    assert (record["wins"], record["losses"], record["rating"]) == (1, 0, 1200)


def test_a_players_private_matches_are_listed_only_to_them(server):
    ada = signed_in(server, "ada")
    win(server, ada, server.client(), private=True)
    win(server, ada, server.client())
    win(server, server.client(), server.client())
    asked = {"status": "finished", "player": "ada"}
    assert len(ada.ask("list_matches", "matches", **asked)["matches"]) == 2
    assert len(server.client().ask("list_matches", "matches", **asked)["matches"]) == 1


def test_only_the_owner_or_the_host_deletes_and_the_matches_still_replay(server):
    ada, bob = signed_in(server, "ada"), signed_in(server, "bob")
    win(server, ada, bob)
    bob.refused("delete_player", "unauthorized", name="ada", key=KEYS["bob"])
    bob.refused("delete_player", "unauthorized", name="ada", host_key="")
    bob.ask("delete_player", "player_deleted", name="bob", key=KEYS["bob"])
    bob.ask("delete_player", "player_deleted", name="ada",
            host_key=(server.data / "host.key").read_text().strip())
    assert standings(server) == {}
    assert bob.log_of(ada.code)[0] == ada.start
    signed_in(server, "ada")
    win(server, ada, bob)  # the old connection is a guest's now
    assert standings(server)["ada"]["wins"] == 0


def test_a_lost_key_is_replaced_with_a_code_that_works_once(server):
    signed_in(server, "ada")
    client, new_key = server.client(), "n" * 40
    client.refused("redeem_code", "unauthorized", name="ada", code="", key=new_key)
    client.refused("issue_code", "unauthorized", name="ada", host_key="guess")
    code = client.ask("issue_code", "code_issued", name="ada",
                      host_key=(server.data / "host.key").read_text().strip())["code"]
    client.ask("redeem_code", "key_changed", name="ada", code=code.lower(), key=new_key)
    client.refused("redeem_code", "unauthorized", name="ada", code=code, key=KEYS["bob"])
    client.refused("sign_in", "unauthorized", name="ada", key=KEYS["ada"])
    client.ask("sign_in", "signed_in", name="ada", key=new_key)
    stored = b"".join(path.read_bytes() for path in [*server.data.iterdir(), server.log])
    assert not any(secret.encode() in stored for secret in (new_key, KEYS["ada"], code))
