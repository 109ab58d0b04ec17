"""The web port without a browser: the protocol over HTTP, and the guards around it."""
import functools
import gzip
import http.client
import json
import re
import select
import socket

import pytest

from harness import PATIENCE, SERVER, Client, move, run, wait_until

JSON = {"Content-Type": "application/json"}
HELLO = json.dumps({"type": "hello", "protocol": 1, "name": "ada"})
PING = '{"type":"ping"}'


def fetch(server, method="GET", path="/", body=None, headers=None):
    """Over HTTPS if the server has been given a `context`."""
    kind = functools.partial(http.client.HTTPSConnection, context=server.context) \
        if hasattr(server, "context") else http.client.HTTPConnection
    connection = kind("127.0.0.1", server.web_port, timeout=PATIENCE)
    connection.request(method, path, body, headers or {})
    return connection.getresponse()


def dial(server):
    server.clients.append(socket.create_connection(("127.0.0.1", server.web_port), PATIENCE))
    return server.clients[-1]


def is_closed(peer):
    """Throws away what has come so far."""
    try:
        while select.select([peer], [], [], 0)[0]:
            if not peer.recv(1 << 20):
                return True
    except ConnectionError:
        return True
    return False


def send_until_closed(peer, piece):
    with pytest.raises(ConnectionError):
        for _ in range((64 << 20) // len(piece)):
            peer.sendall(piece)


class WebClient(Client):
    """The same client, over HTTP."""

    def __init__(self, server, first=HELLO, headers=None):
        self.server, self.lines = server, self
        self.stream = fetch(server, "POST", "/api/connect", first, JSON | (headers or {}))
        self.session = self.stream.headers["Highwave-Session"]
        self.seated = self.start = self.state = None
        server.clients.append(self)

    def close(self):
        self.stream.close()

    def readline(self):
        while (line := self.stream.readline()) and not line.startswith(b"data: "):
            assert line in (b"\n", b":\n")
        return line.removeprefix(b"data: ")

    def post(self, body):
        headers = JSON | {"Highwave-Session": self.session}
        with fetch(self.server, "POST", "/api/send", body, headers) as response:
            return response.status

    def send(self, kind, **fields):
        assert self.post(json.dumps({"type": kind, **fields})) == 204


def greeted(server):
    client = WebClient(server)
    client.expect("welcome")
    return client


@pytest.fixture
def server(start_server):
    return start_server("--http-name", "games.example.org", web=True)


def test_the_page_is_one_small_file_under_a_strict_policy(server):
    plain = fetch(server, path="/?from=qr", headers={"Accept-Encoding": "br, gzip; q=0"})
    packed = fetch(server, headers={"Accept-Encoding": "gzip, br"})
    page, sent = plain.read(), packed.read()
    assert gzip.decompress(sent) == page and packed.headers["Content-Encoding"] == "gzip"
    assert len(sent) < 140_000  # 0.7 s at 1.6 Mbit/s
    assert not re.search(rb"<script[^>]* src=|stylesheet|@import|\bimport\(", page)
    assert plain.headers["X-Content-Type-Options"] == "nosniff"
    policy = plain.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and not re.search(r"unsafe|\*|data:", policy)


def test_a_browser_keeps_its_copy_only_while_that_is_right(server):
    first = fetch(server, headers={"Accept-Encoding": "gzip"}).headers
    assert (first["Cache-Control"], first["Vary"]) == ("no-cache", "Accept-Encoding")
    own = first["ETag"]
    for tag, coding, status in ((own, "gzip", 304), (f'"a", W/{own}', "gzip", 304),
                                ('"older"', "gzip", 200), (own, "identity", 200)):
        again = fetch(server, headers={"Accept-Encoding": coding, "If-None-Match": tag})
        assert again.status == status and bool(again.read()) == (status == 200)
        assert again.headers["Content-Security-Policy"] == first["Content-Security-Policy"]


def test_other_paths_and_methods_are_refused(server):
    for path in ("/nothing", "/games", "/../Makefile", "/%2e%2e/Makefile", "/main.js%00", "*"):
        assert fetch(server, path=path).status == 404, path
    assert fetch(server, "GET", "/api/connect").status == 405
    assert fetch(server, "POST", "/", "{}", JSON).status == 405
    preflight = fetch(server, "OPTIONS", "/api/send")
    assert preflight.status == 501 and "Access-Control-Allow-Origin" not in preflight.headers


def test_head_has_no_body(server):
    peer = dial(server)
    peer.sendall(b"HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n")
    reply = peer.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.0 200") and reply.endswith(b"\r\n\r\n")


def test_it_answers_only_to_its_own_names(server):
    machine = socket.gethostname()
    for host in ("192.0.2.7:7456", "[2001:db8::1]:80", "LocalHost", machine, f"{machine}.:1",
                 f"{machine.partition('.')[0]}.local:7456", "Games.Example.org:443"):
        assert fetch(server, headers={"Host": host}).status == 200, host
    for host in ("example.org", "127.0.0.1.example.org", "localhost.example.org", ".", "", "[",
                 "x.games.example.org", "localhost:80@example.org"):
        response = fetch(server, headers={"Host": host})
        assert response.status == 403 and b"--http-name" in response.read(), host
    assert fetch(server, path="http://localhost/", headers={"Host": "example.org"}).status == 403
    nameless = dial(server)
    nameless.sendall(b"GET / HTTP/1.0\r\n\r\n")
    assert nameless.recv(100).startswith(b"HTTP/1.0 403")


@pytest.mark.parametrize("path, accepted", [("/api/connect", 200), ("/api/send", 204)])
def test_another_sites_page_cannot_post(server, path, accepted):
    own, session = f"127.0.0.1:{server.web_port}", {"Highwave-Session": greeted(server).session}

    def status(headers):
        with fetch(server, "POST", path, PING, session | headers) as response:
            return response.status
    for origin in ("http://example.org", "null", "http://127.0.0.1:1", f"http://{own}.example.org"):
        assert status(JSON | {"Origin": origin}) == 403, origin
    for kind in ("text/plain", "application/jsonp", "text/plain; application/json"):
        assert status({"Content-Type": kind}) == 415, kind
    assert status({}) == 415
    for origin in (f"http://{own}", f"https://{own}"):
        assert status({"Content-Type": "Application/JSON; charset=utf-8", "Origin": origin}) == \
            accepted


def test_a_web_player_gets_the_very_stream_of_a_tcp_player(server):
    web = greeted(server)
    players = server.match(players=(web, server.client("bob")))
    assert all("at" not in ship for ship in web.state["view"]["fleets"][1])
    for _ in range(6):
        move(players)
    assert "action" not in web.state
    web.ask("resign", "over")

    streams = []
    for client in (web, server.client()):
        client.resume(web.seated)
        streams.append(client.until("over"))
    assert streams[0] == streams[1] and len(streams[0]) == 9
    log = server.log.read_text()
    assert web.session not in log and web.seated["token"] not in log


def test_a_closed_stream_is_an_absent_player_at_once(server):
    web, other = server.match(players=(greeted(server), server.client("bob")))
    web.close()
    assert other.expect("presence")["present"] is False
    assert web.post(PING) == 410


def test_last_words_arrive_before_the_stream_ends(start_server, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start_server("--password-file", tmp_path / "password", "--max-connections", 1,
                          web=True)
    guest = WebClient(server)
    assert guest.expect("error")["code"] == "unauthorized" and guest.receive() is None
    server.client(password="sesame")
    late = WebClient(server)
    assert late.expect("error")["code"] == "server_full" and late.receive() is None


def test_a_body_is_lines_however_they_were_saved(server):
    client = WebClient(server, f"\ufeff{HELLO}\r\n\r\n{PING}\n{{".encode())
    assert [client.receive()["type"] for _ in range(3)] == ["welcome", "pong", "error"]
    assert client.post("") == 204 and client.is_quiet()


def test_a_session_takes_its_own_secret_only(server):
    client = greeted(server)
    right = client.session
    for client.session in ("", right[:-1], right + "0", greeted(server).session[::-1]):
        assert client.post(PING) == 410
    assert fetch(server, "POST", "/api/send", PING, JSON).status == 410


def test_the_longest_line_passes_and_no_more(server):
    client = greeted(server)
    assert client.post(PING.ljust(65536)) == 204 and client.expect("pong")
    assert client.post(PING.ljust(65537)) == 204
    assert client.expect("error")["code"] == "too_large" and client.receive() is None

    peer = dial(server)
    peer.sendall(b"POST /api/connect HTTP/1.1\r\nHost: localhost\r\nContent-Length: 65545\r\n\r\n")
    assert peer.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("head, piece", [
    ("GET /", "a"),
    ("GET / HTTP/1.1\r\n", "Name: value\r\n"),
    ("POST /api/send HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", "0"),
    ("POST /api/send HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", "1\r\na\r\n"),
    ("", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
    ("POST /api/connect HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
     "Content-Length: 0\r\n\r\n", "more"),
], ids=["path", "headers", "chunk size", "chunks", "unread answers", "into a stream"])
def test_input_without_end_is_cut_off(server, head, piece):
    peer = dial(server)
    peer.sendall(head.encode())
    send_until_closed(peer, piece.encode() * 1000)
    assert greeted(server).is_quiet()


def test_a_client_that_does_not_read_has_to_wait_and_loses_nothing(server):
    client, sent = greeted(server), 0
    batch = '{"type":"list_games"}\n' * 1000
    while (status := client.post(batch)) == 204:
        sent += 1000
        assert sent < 100000
    assert status == 429 and greeted(server).is_quiet()
    assert all(client.readline().startswith(b'{"type":"games"') for _ in range(sent))
    assert client.is_quiet()


def test_silent_and_trickling_sockets_go_but_a_quiet_stream_stays(server):
    client, silent, trickling = greeted(server), dial(server), dial(server)
    trickling.sendall(b"GET /")

    def has_been_cut_off():
        try:
            trickling.sendall(b"a")
        except ConnectionError:
            return True
        return False
    wait_until(has_been_cut_off)
    wait_until(lambda: is_closed(silent))
    assert [client.stream.readline() for _ in range(2)] == [b"\n", b":\n"]
    assert client.is_quiet()


def test_sockets_held_open_make_way_for_newcomers(server):
    client = greeted(server)
    held = [dial(server) for _ in range(300)]
    assert fetch(server).status == 200
    assert all(map(is_closed, held[:300 - 256]))
    assert client.is_quiet()


def test_one_address_has_only_so_many_sockets_and_streams(start_server):
    server = start_server("--limit-loopback", web=True)
    held = [dial(server) for _ in range(64)]
    with fetch(server) as refusal:
        assert refusal.status == 503 and b"too many connections" in refusal.read()
    for peer in held:
        peer.close()
    wait_until(lambda: fetch(server).status == 200)

    for _ in range(32):
        server.client()
        greeted(server)
    assert WebClient(server).expect("error")["code"] == "server_full"


def test_sockets_kept_open_after_use_do_not_shut_their_address_out(start_server):
    server = start_server("--limit-loopback", web=True)
    kept = []
    for _ in range(100):
        kept.append(dial(server))
        kept[-1].sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert kept[-1].recv(4096).startswith(b"HTTP/1.1 200")
    assert all(map(is_closed, kept[:100 - 64]))


def test_requests_are_rationed_as_over_tcp(start_server):
    client = greeted(start_server("--limit-loopback", web=True))
    assert client.post(f"{PING}\n" * 2000) == 204
    assert any(client.receive().get("code") == "rate_limited" for _ in range(2000))


def test_a_move_gets_through_while_its_address_is_read_slowly(start_server):
    server = start_server("--limit-loopback", web=True)
    players = server.match(players=(greeted(server), greeted(server)))
    for _ in range(80):  # more than the address's whole allowance
        assert fetch(server, headers={"Padding": "x" * 8000}).status == 200
    for _ in range(4):
        move(players)


def test_a_taken_web_port_leaves_the_data_folder_alone(server, tmp_path):
    result = run(SERVER, "--listen", "127.0.0.1:0", "--no-discovery", "--data", tmp_path / "new",
                 "--http", f"127.0.0.1:{server.web_port}")
    assert result.returncode == 1 and f"port {server.web_port} is in use" in result.stderr
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("options", [
    [], ["--http", "127.0.0.1:0", "--http-name", "http://games.example.org"]])
def test_a_misused_name_is_a_wrong_call(options):
    result = run(SERVER, "--listen", "127.0.0.1:0", "--http-name", "games", *options)
    assert result.returncode == 2 and "--http-name" in result.stderr


def test_a_comment_follows_each_burst_before_the_next_message(server):
    client = greeted(server)
    client.stream.fp.raw._sock.settimeout(5)  # half the wait for an idle stream's comment
    for _ in range(2):
        assert [client.stream.readline() for _ in range(3)] == [b"\n", b":\n", b"\n"]
        client.ask("ping", "pong")
