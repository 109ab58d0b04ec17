"""TLS on the game's port, and the server's key."""
import contextlib
import os
import signal
import socket
import ssl
import subprocess

import pytest
from harness import CLIENT, PATIENCE, SERVER, children_of, move, read_line, run, wait_until
from plain import Plain
from tls import certificate_at, fingerprint_of, make_certificate, tls_client, trusting_context


def announced(server):
    return read_line(server.process.stdout).removeprefix("fingerprint ").strip()


def client_hello():
    outgoing = ssl.MemoryBIO()
    with pytest.raises(ssl.SSLWantReadError):
        trusting_context().wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    return outgoing.read()


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_a_match_between_tls_and_plain_text_on_one_port(server, version):
    context = trusting_context()
    context.maximum_version = version
    players = server.match("laserwars", (tls_client(server, context=context), server.client()),
                           settings={"size": 26})
    for _ in range(4):
        move(players, "rotate left")
    players[0].ask("resign", "over")

    # More than one write holds, and the end of the input does not cut the answers short.
    reader = tls_client(server, context=context)
    reader.socket.sendall(b'{"type":"list_games"}\n' * 100 + b'{"type":"ping"}')
    socket.socket.shutdown(reader.socket, socket.SHUT_WR)
    assert len(reader.until("pong")) == 101 and reader.receive() is None

    rude = tls_client(server, context=context)
    rude.socket.sendall(b"x" * 70000)
    assert rude.expect("error")["code"] == "too_large" and rude.receive() is None


def test_a_slow_reader_gets_every_answer_after_a_half_close(server):
    """The answers are more than the sockets' buffers hold, so they are full at the close."""
    reader = tls_client(server)
    reader.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
    bystander = server.client()
    reader.send("list_games")
    count = (6 << 20) // len(reader.lines.readline())
    reader.socket.sendall(b'{"type":"list_games"}\n' * count)
    socket.socket.shutdown(reader.socket, socket.SHUT_WR)
    for _ in range(count):
        assert reader.lines.readline().endswith(b"}\n") and bystander.is_quiet()
    assert reader.receive() is None


def test_its_own_key_outlives_a_restart_and_is_in_the_backup(start_server, tmp_path):
    server = start_server()
    fingerprint = announced(server)
    assert fingerprint == fingerprint_of(certificate_at(server.port))
    server.crash_and_restart()
    assert announced(server) == fingerprint
    server.back_up(tmp_path / "copy.db")
    other = start_server()
    assert announced(other) != fingerprint
    other.restore(tmp_path / "copy.db")
    assert fingerprint_of(certificate_at(other.port)) == fingerprint


def test_a_certificate_from_files_is_read_again_on_sighup(start_server, tmp_path):
    both = make_certificate(tmp_path / "both.pem")
    first = fingerprint_of(both.read_text())
    server = start_server("--tls-cert", both, "--tls-key", both)
    assert announced(server) == first
    earlier = tls_client(server)

    both.write_text(both.read_text()[:-200])
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: f"keeping the old certificate: {both}" in server.log.read_text())
    assert fingerprint_of(certificate_at(server.port)) == first

    second = fingerprint_of(make_certificate(both).read_text())
    both.write_bytes(b"\xef\xbb\xbf" + both.read_bytes().replace(b"\n", b"\r\n"))
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: second in server.log.read_text())
    assert fingerprint_of(certificate_at(server.port)) == second and earlier.is_quiet()
    assert run(CLIENT, "admin", "who", "--data", server.data).returncode == 0


def test_a_host_follows_its_own_servers_new_key(tmp_path):
    both = make_certificate(tmp_path / "both.pem")
    with Plain("host", "--listen=127.0.0.1:0", "--no-discovery", "--tls-cert", both, "--tls-key",
               both) as host:
        host.expect("Firewall ports")
        [child] = children_of(host.process.pid)
        renewed = fingerprint_of(make_certificate(both).read_text())
        os.kill(child, signal.SIGHUP)
        wait_until(lambda: renewed in next(tmp_path.rglob("host.log")).read_text())
        host.type("/create blindsearch", "To join it")
        host.type("/invite", f"Fingerprint: +{renewed}")


def test_unusable_files_are_named(tmp_path):
    one, two = make_certificate(tmp_path / "one.pem"), make_certificate(tmp_path / "two.pem")
    (text := tmp_path / "text").write_text("hello\n")
    for flags, cause in [((one, "--tls-key", two), "two.pem is not the key of"),
                         ((text, "--tls-key", two), "text holds no certificate"),
                         ((one, "--tls-key", text), "text holds no private key"),
                         ((tmp_path / "gone", "--tls-key", one), "gone"),
                         ((one,), "go together")]:
        ended = run(SERVER, "--listen=127.0.0.1:0", "--no-discovery", "--temporary", "--tls-cert",
                    *flags)
        assert ended.returncode != 0 and cause in ended.stderr


def test_require_tls_spares_loopback(start_server):
    assert start_server("--require-tls", "--limit-loopback").client().is_quiet()


def test_unfinished_handshakes_count_as_connections_and_hold_up_no_move(start_server):
    server = start_server("--limit-loopback")
    players = server.match(players=(tls_client(server), tls_client(server)))
    hello = client_hello()
    for number in range(64):
        server.connect("127.0.0.2").socket.sendall(hello[:1 + number * 9])
    refused = server.connect("127.0.0.2")
    refused.socket.sendall(hello)
    assert refused.expect("error")["code"] == "server_full"
    assert move(players)["ply"] == 1


def test_endless_records_with_no_data_end_the_connection(start_server, tmp_path):
    both = make_certificate(tmp_path / "both.pem")
    server = start_server("--https=127.0.0.1:0", "--tls-cert", both, "--tls-key", both)
    hello = client_hello()[5:]
    for port in (server.port, server.read_port(r"web on https://127\.0\.0\.1:(\d+)/\n")):
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as pest:
            pest.sendall(b"".join(b"\x16\x03\x01\x00\x01" + bytes([byte]) for byte in hello))
            with contextlib.suppress(ConnectionResetError):
                assert pest.recv(1) != b"\x16"
    assert tls_client(server).is_quiet()


def test_renegotiation_is_refused(server):
    with subprocess.Popen(["openssl", "s_client", "-tls1_2", "-connect", server.address],
                          stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, bufsize=0) as asker:
        asker.stdin.write(b"R\n")
        asker.wait(PATIENCE)
        assert b"no renegotiation" in asker.stderr.read()
