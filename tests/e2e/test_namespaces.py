"""Discovery and a whole evening, between network namespaces that reach nothing else."""
import json
import os
import re
import signal

import pytest

from harness import CLIENT, SERVER, children_of, run
from plain import Plain, user_at


def test_require_tls_tells_a_plain_peer_why_and_lets_our_client_in(lan, tmp_path):
    lan.add("guest", "attic")
    lan.cable("attic", "guest", "10.1.0")
    assert lan.start(*lan.inside("attic"), SERVER, "--data", tmp_path / "attic", "--require-tls")
    plain = run(*lan.inside("guest"), "bash", "-c",
                """exec 3<>/dev/tcp/10.1.0.1/7455; echo '{"type":"ping"}' >&3; cat <&3""")
    [refusal] = map(json.loads, plain.stdout.splitlines())
    assert refusal["code"] == "unsupported_protocol" and "TLS" in refusal["message"]
    players = (*lan.inside("guest"), CLIENT, "players", "list", "--server", "10.1.0.1")
    assert run(*players).returncode == 0

    # Off loopback, even a client with no secret to send stops at another key.
    lan.ip("attic", "address add 10.1.0.3/24 dev lan0")
    assert lan.start(*lan.inside("attic"), SERVER, "--temporary", "--listen=10.1.0.3:7000")
    pins = next(tmp_path.glob("home/data/highwave/pins.json"))
    pins.write_text(pins.read_text().replace("10.1.0.1:7455", "10.1.0.3:7000"))
    assert "pins forget 10.1.0.3:7000" in run(*players[:-1], "10.1.0.3:7000").stderr


def test_a_host_that_requires_tls_offers_no_link_that_it_would_refuse(lan):
    lan.add("guest", "attic")
    lan.cable("attic", "guest", "10.1.0")
    with Plain("host", "--require-tls", prefix=lan.inside("attic")) as host:
        host.expect("browsers need an https link")
        host.type("/qr", "browsers need an https link")
        host.type("/create blindsearch", "To join it")
        assert "http://" not in host.output


def test_the_machines_of_an_ipv6_lan_have_limits_of_their_own(lan):
    lan.add("attic")
    for number in (1, 2):
        lan.ip("attic", f"address add 2001:db8::{number}/64 dev lo nodad")
    assert lan.start(*lan.inside("attic"), SERVER, "--temporary", "--no-discovery")
    ended = run(*lan.inside("attic"), "bash", "-c", """
        for each in {1..64}; do exec {held}<>/dev/tcp/2001:db8::1/7455; done
        for host in 1 2; do
            exec 3<>/dev/tcp/2001:db8::$host/7455
            echo '{"type":"hello","protocol":1,"name":"mo"}' >&3; head -n 1 <&3
        done""")
    assert [json.loads(line)["type"] for line in ended.stdout.splitlines()] == ["error", "welcome"]


def test_each_server_is_listed_once_whichever_interfaces_reach_it(lan, tmp_path):
    lan.add("guest", "attic", "cellar")
    assert "no IPv4 network" in run(*lan.inside("guest"), CLIENT, "join").stderr
    lan.cable("attic", "guest", "10.1.0")
    lan.cable("attic", "guest", "10.2.0")
    lan.cable("cellar", "guest", "192.168.3")
    complaint = run(*lan.inside("guest"), CLIENT, "join").stderr
    assert "no server on the LAN" in complaint and "own firewall" in complaint

    (password := tmp_path / "password").write_text("sesame\n")
    for name, *more in (["attic"], ["cellar", "--password-file", password]):
        options = ["--name", name, "--data", tmp_path / name, *more]
        assert lan.start(*lan.inside(name), SERVER, *options)
    found = run(*lan.inside("guest"), CLIENT, "join")
    assert found.returncode == 1 and "there are 2 servers" in found.stderr
    attic, cellar = sorted(line[3:] for line in found.stdout.splitlines())
    assert re.fullmatch(r"attic at 10\.[12]\.0\.1:7455: 0 open matches", attic)
    assert cellar == "cellar at 192.168.3.1:7455: 0 open matches, needs a password"


@pytest.mark.parametrize("gateway, first", [("192.168.1.2", "192.168.1.1"),
                                            ("198.51.100.2", "198.51.100.1"),
                                            ("10.9.0.2", "10.8.0.1")])
def test_the_link_has_the_default_routes_address_unless_a_vpn_took_that(lan, gateway, first):
    lan.add("host", "router")
    vpn = lan.cable("host", "router", "10.9.0")
    for words in (f"{vpn} down", f"{vpn} name tap0", "tap0 up"):
        lan.ip("host", f"link set {words}")
    for subnet in ("10.8.0", "192.168.1", "198.51.100"):
        lan.cable("host", "router", subnet)
    lan.ip("host", f"route add default via {gateway}")
    with Plain("host", prefix=lan.inside("host")) as host:
        assert host.expect(r"In a browser: +http://(.*):7456/")[1] == first


def test_an_evening_survives_a_lost_link_and_a_killed_server(lan, tmp_path):
    lan.add("host", "guest", "watcher")
    lan.cable("host", "watcher", "198.51.100")
    guests_cable = lan.cable("host", "guest", "192.168.1")

    def at(machine, *arguments):
        return lan.stack.enter_context(
            Plain(*arguments, env=user_at(tmp_path / machine), prefix=lan.inside(machine)))

    (grid := tmp_path / "grid.json").write_text(
        '{"size": 5, "ships": [{"at": "A3", "facing": "N"}, {"at": "D3", "facing": "E"}]}')
    host = at("host", "host", "laserwars", "--grid", grid, "--seat", "0", "--name", "ada",
              "--server-name", "attic")
    host.expect(r"Friends type: .* join 192\.168\.1\.1\nOther addresses: .* join 198\.51\.100\.1$")
    host.expect("is waiting")

    guest = at("guest", "join", "--lobby", "--name", "bob")
    guest.expect(r"attic at 192\.168\.1\.1:7455: 1 open match$")
    code = guest.expect(r"(\w+) .* Laserwars +ada \(guest\) vs \(open seat\)")[1]
    guest.type("/players add bob", "bob is a player on attic")
    guest.type(f"/join {code}", r"ada \(guest\) vs bob;")
    host.expect("Your move")
    host.type("rotate left")
    guest.expect(r"Your move \(2 ")
    guest.type("rotate left")
    host.expect(r"Your move \(3 ")

    lan.ip("guest", f"link set {guests_cable} down")
    host.type("rotate left", "3. You turn")
    guest.expect("The connection is lost")
    host.expect("bob is away")
    lan.ip("guest", f"link set {guests_cable} up")
    guest.expect(r"3. ada turns left to face south\.[\s\S]*Your move \(4 ")

    os.kill(*children_of(host.process.pid), signal.SIGKILL)
    host.expect("Connected again")
    guest.expect(r"Connected again[\s\S]*Your move \(4 ")

    watcher = at("watcher", "join", "--lobby")
    watcher.type("/lobby running", code)
    watcher.type(f"/watch {code}", "3. ada turns")
    guest.type("rotate left", "You win")
    host.expect("bob wins")
    watcher.expect("bob wins")
    guest.type("/players laserwars", r"\d+ +1 +0 +0 +W1 +4  bob$")
    log = watcher.expect("The log is saved in (.*)")[1]
    assert "4 moves by the rules. bob wins" in run(CLIENT, "replay", log, "--verify").stdout
