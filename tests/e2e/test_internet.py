"""A standing server on the internet: proxies, HTTPS, a path prefix and the health route."""
import http.client
import json
import os
import resource
import shutil
import signal
import socket
import ssl
from types import SimpleNamespace

import pytest

from browser import GRID, HOST
from harness import PATIENCE, ROOT, SERVER, move, run, wait_until
from plain import Plain
from test_web_transport import HELLO, JSON, PING, WebClient, dial, fetch, is_closed
from tls import make_certificate, trusting_context

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
BEHIND_PROXY = ("--trusted-proxy", "127.0.0.1")


def logged_address(server, *hops):
    """Who the server takes a request with these headers to be from, or the status of a refusal."""
    body = f'{HELLO}\n{{"type":"create","game":"blindsearch"}}'
    headers = "".join(f"x-forwarded-for: {hop}\r\n" for hop in hops)
    peer = dial(server)
    peer.sendall(f"POST /api/connect HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Type: "
                 f"application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    with peer.makefile("rb") as lines:
        if (status := int(lines.readline().split()[1])) != 200:
            return status
        assert any(b'"seated"' in line for line in lines)
    return server.log.read_text().rpartition("(")[2].partition(")")[0]


def test_a_request_is_from_the_last_hop_that_is_no_trusted_proxy(start_server):
    server = start_server(*BEHIND_PROXY, "--trusted-proxy", "10.0.0.0/9", "--trusted-proxy",
                          "fd00::/8", web=True)
    for hops, expected in [
            ((), "127.0.0.1"), (("192.0.2.1",), "192.0.2.1"),
            (("198.51.100.9, 192.0.2.1 ,10.127.0.1, fd12::1",), "192.0.2.1"),
            (("192.0.2.1, 10.128.0.1",), "10.128.0.1"), (("10.0.0.2, 10.0.0.1",), "10.0.0.2"),
            (("junk, 192.0.2.1:4711",), "192.0.2.1"), (("::ffff:192.0.2.1",), "192.0.2.1"),
            (("[2001:DB8:0::1]:80",), "2001:db8::1"), (("2001:db8::2",), "2001:db8::2"),
            (("junk", "192.0.2.2"), "192.0.2.2"), (("192.0.2.3", "10.0.0.1"), "192.0.2.3"),
            (("192.0.2.1, unknown",), 400), (("",), 400), (("192.0.2.1,",), 400),
            (("192.0.2.1", "192.0.2"), 400), (("1" * 900,), 400), (("localhost",), 400)]:
        assert logged_address(server, *hops) == expected, hops

    wary = start_server("--trusted-proxy", "127.0.0.2", web=True)
    assert [logged_address(wary, hop) for hop in ("192.0.2.1", "junk")] == ["127.0.0.1"] * 2
    assert wary.log.read_text().count("--trusted-proxy") == 1


def test_limits_fall_on_the_forwarded_address_and_not_on_the_proxy(start_server):
    server = start_server(*BEHIND_PROXY, "--limit-loopback", web=True)
    held = [dial(server) for _ in range(100)]
    shared = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=PATIENCE)

    def status(hop, body=None, **more):
        shared.request("POST" if body else "GET", "/api/send" if body else "/icon.svg", body,
                       JSON | {"X-Forwarded-For": hop} | more)
        with shared.getresponse() as response:
            response.read()
            return response.status
    player = WebClient(server, headers={"X-Forwarded-For": "192.0.2.1"})
    session = {"Highwave-Session": player.session}
    assert any(status("192.0.2.1", " " * 60000) == 429 for _ in range(1000))
    assert status("192.0.2.1", PING, **session) == 204 and status("192.0.2.2") == 200
    assert not any(map(is_closed, held))

    server = start_server(*BEHIND_PROXY, web=True)
    answers = [WebClient(server, headers={"X-Forwarded-For": hop}).receive()
               for hop in ["127.0.0.1"] * 65 + ["192.0.2.1"]]
    assert [answer.get("code") for answer in answers] == [None] * 64 + ["server_full", None]
    for prefix, last in (("2001:db8:0:1::", "server_full"), ("fd00::", None)):
        answers = [WebClient(server, headers={"X-Forwarded-For": f"{prefix}{number}"}).receive()
                   for number in range(65)]
        assert [answer.get("code") for answer in answers] == [None] * 64 + [last]


def test_a_ban_falls_on_the_forwarded_address(start_server):
    server = start_server(*BEHIND_PROXY, web=True)
    host, key = server.client("host"), (server.data / "host.key").read_text().strip()

    def answer(hop):
        return WebClient(server, headers={"X-Forwarded-For": hop}).receive()
    answer("192.0.2.1")
    listed = host.ask("list_connections", "connections", host_key=key)["connections"]
    [pest] = [each for each in listed if each["address"] == "192.0.2.1"]
    host.ask("kick", "kicked", host_key=key, connection=pest["connection"], ban_minutes=5)
    assert answer("192.0.2.9, 192.0.2.1")["code"] == "removed"
    assert answer("192.0.2.1, 192.0.2.9")["type"] == "welcome"


def test_the_public_url_is_a_name_an_origin_and_a_prefix(start_server):
    server = start_server("--public-url", " HTTPS://Example.org:443/games", web=True)
    assert server.client().welcome["public_url"] == "https://example.org/games/"
    for path, status in [("/", 200), ("/games", 200), ("/games/", 200), ("/games/health", 200),
                         ("/games/icon.svg", 200), ("/gamesicon.svg", 404), ("/other/", 404)]:
        assert fetch(server, path=path, headers={"Host": "example.org"}).status == status, path
    for origin, status in [("https://example.org", 200), ("http://example.org", 403), ("", 403),
                           ("https://example.org:444", 403)]:
        with fetch(server, "POST", "/games/api/connect", PING, JSON | {"Origin": origin}) as answer:
            assert answer.status == status, origin
    with Plain("host", "laserwars", "--watch", "--listen", "127.0.0.1:0", "--public-url",
               "http://[2001:db8::1]:81") as host:
        host.expect(r"To join it: .* http://\[2001:db8::1\]:81/\S*#\w+")


def test_wrong_options_are_named():
    for flag, *values in [
            ("--trusted-proxy", "proxy.test", "10.0.0.0/33", "10.0.0.0/", "::/129", ""),
            ("--public-url", "example.org", "ftp://a/", "https://", "https://a/?b", "https://a/#b",
             "https://me@a/", "https://a/b c", "https://a:0/", "https://a/" + "b" * 200),
            ("--https", "127.0.0.1:0")]:
        for value in values:
            result = run(SERVER, "--listen", "127.0.0.1:0", "--no-discovery", flag, value)
            assert result.returncode == 2 and flag in result.stderr, value


def test_health_says_whether_the_store_can_be_written(start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")

    def health(server):
        response = fetch(server, path="/health", headers={"Host": "balancer.test"})
        return response.status, response.read()
    well, full, gone = (start_server("--password-file", tmp_path / "password", web=True)
                        for _ in range(3))
    resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
    (gone.data / "highwave.db").unlink()
    assert health(well) == (200, b"ok\n") and health(full) == health(gone) == (503, b"failing\n")


def test_a_reload_does_not_stop_a_service_that_has_no_certificate(start_server):
    server = start_server(prefix=["setsid"])
    server.process.send_signal(signal.SIGHUP)
    assert server.client().is_quiet()


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path / "site.pem", HOST)


def start_https(start_server, certificate, *options):
    server = start_server("--https", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key",
                          certificate, *options)
    server.web_port = server.read_port(r"web on https://127\.0\.0\.1:(\d+)/\n")
    return server


def test_https_with_the_servers_own_certificate(start_server, certificate):
    server = start_https(start_server, certificate, "--require-tls", "--limit-loopback")
    assert b"https://" in fetch(server).read()
    stalled = [dial(server) for _ in range(10)]
    for peer in stalled:
        peer.sendall(b"\x16\x03\x01\x01")

    def served():
        return ssl.get_server_certificate(("127.0.0.1", server.web_port), timeout=PATIENCE)
    server.context = trusting_context()
    assert fetch(server).read().endswith(b"</html>\n") and served() in certificate.read_text()
    players = [WebClient(server) for _ in range(2)]
    assert all(player.expect("welcome") for player in players)
    server.match(players=players)
    move(players)
    renewed = make_certificate(certificate, HOST).read_text()
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: served() in renewed)
    move(players)
    players[0].close()
    assert players[1].expect("presence")["present"] is False


def test_the_server_stops_cleanly_while_it_answers_over_https(start_server, certificate):
    server = start_https(start_server, certificate)
    peers = [trusting_context().wrap_socket(dial(server)) for _ in range(10)]
    server.clients += peers
    for peer in peers:
        peer.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
    assert peers[-1].recv(12) == b"HTTP/1.1 200"
    server.stop()


def test_require_tls_refuses_plain_http_from_another_machine():
    """The other machine is an address of a network namespace's own."""
    script = f"""
        ip link set lo up; ip address add 192.0.2.1/32 dev lo; ip address add 192.0.2.2/32 dev lo
        exec 3< <(exec "{SERVER}" --temporary --no-discovery --http '*:7456' --require-tls \
                  --trusted-proxy 192.0.2.2)
        read -r <&3
        for host in 192.0.2.1 192.0.2.2 127.0.0.1; do
            exec 4<>/dev/tcp/$host/7456
            printf 'HEAD / HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&4
            tr -d '\\r' <&4 | grep -E '^HTTP|^Highwave-Port' | cut -d ' ' -f 2
        done
        kill $!"""
    if run("unshare", "-rn", "true").returncode != 0:
        pytest.skip("network namespaces are not allowed here")
    result = run("unshare", "-rn", "bash", "-c", script)
    assert result.stdout.split() == ["403", "7455", "200", "7455", "200", "7455"], result.stderr


def start_nginx(start, folder, address, certificate, prefixes):
    """The manual's recipe, with its `location` once for each prefix."""
    recipe = (ROOT / "docs/examples/nginx.conf").read_text()
    head, location, end = recipe.partition(recipe[recipe.index("    location"):-len("}\n")])
    for old, new in [("    listen [::]:443 ssl http2;\n", ""),
                     ("listen 443", "listen %s:%d" % address),
                     ("/etc/letsencrypt/live/example.org/fullchain.pem", certificate),
                     ("/etc/letsencrypt/live/example.org/privkey.pem", certificate)]:
        assert old in head
        head = head.replace(old, str(new))
    locations = "".join(location.replace("/games/", prefix).replace("7456", str(server.web_port))
                        for prefix, server in prefixes.items())
    paths = "".join(f"{kind}_temp_path {folder}/{kind};"
                    for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {paths}\n{head}{locations}{end}}}")
    nginx = start(NGINX, "-e", "stderr", "-c", folder / "nginx.conf")
    wait_until(lambda: (folder / "pid").exists() or nginx.poll() is not None, "nginx to listen")
    assert nginx.poll() is None, nginx.stderr.read()


@pytest.fixture
def proxied(start, start_server, tmp_path, certificate):
    """Two servers behind nginx. The one at /club/ is not told its public address."""
    if not NGINX:
        assert os.environ.get("CI") != "true", "nginx must be installed"
        pytest.skip("this test needs nginx")
    with socket.socket() as reserved:  # nginx may share the port, since this never listens
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        origin = f"https://{HOST}:{reserved.getsockname()[1]}"
        games = start_server(*BEHIND_PROXY, "--public-url", f"{origin}/games/", web=True)
        club = start_server(*BEHIND_PROXY, "--http-name", HOST, web=True)
        start_nginx(start, tmp_path, reserved.getsockname(), certificate,
                    {"/games/": games, "/club/": club})
    return SimpleNamespace(origin=origin, games=games, club=club)


def test_a_browser_plays_through_the_manuals_nginx(proxied, page):
    page.command("Security.setIgnoreCertificateErrors", ignore=True)
    rival = proxied.games.client("bob")
    rival.ask("create", "seated", game="laserwars", seat=1, settings={"grid": GRID})
    page.driver.get(f"{proxied.origin}/games#{rival.code}")
    page.submit("name", "ada")
    page.wait_for("Your move", ".status")
    page.press("Backslash mirror")
    page.place_mirror("D2")
    assert rival.until("over")[-1]["winner"] == 0
    page.wait_for("You win", ".status")
    loaded = page.script("return performance.getEntriesByType('resource').map((r) => r.name)")
    assert all(name.startswith(f"{proxied.origin}/games/") for name in loaded)
    assert not [name for name in loaded if name.endswith((".js", ".css", "wording.json"))]

    found = page.command("Page.getAppManifest")
    assert found["errors"] == [] and found["url"] == f"{proxied.origin}/games/manifest.json"
    for icon in json.loads(found["data"])["icons"]:
        assert icon["sizes"] == page.script(
            "const image = new Image(); image.src = arguments[0];"
            "return image.decode().then(() => `${image.width}x${image.height}`)", icon["src"])

    page.driver.get(f"{proxied.origin}/club/")
    page.press("Keep my record")
    page.submit("name", "cy")
    page.press("Done")
    assert link_of_new_match(page) == f"{proxied.origin}/club/#{page.code()}"
    page.driver.get(f"{proxied.origin}/games/")
    page.spot("#bar button", "ada")
    assert page.script("return modules['storage.js'].keys.names()") == []


def link_of_new_match(page):
    page.tap("[aria-label=BlindSearch] button", "Set up a match")
    page.press("Start")
    page.wait_for("#", ".copyable")
    return page.text(".copyable")


def test_a_prefix_without_its_slash_opens_what_release_0_1_stored(start_server, page):
    server = start_server("--public-url", "https://example.org/games/", "--http-name", HOST,
                          web=True)
    page.visit(server, "health")
    page.script("localStorage['highwave.identity'] = arguments[0]",
                json.dumps({"version": 1, "value": {"name": "old", "recorded": False}}))
    page.visit(server, "games?from=qr")
    page.spot("#bar button", "old")
    assert page.driver.current_url.endswith("/games/?from=qr")
    assert link_of_new_match(page) == f"https://example.org/games/#{page.code()}"

    page.forget_everything()
    page.arrive(server, "root")
    page.spot("#bar button", "root")
    page.visit(server, "games/")
    page.wait_for("Come and play")
