"""TLS for the tests: certificates, a client, and the key of a running server."""
import base64
import contextlib
import hashlib
import select
import socket
import sqlite3
import ssl
import subprocess
import tempfile
import threading
from pathlib import Path

from harness import PATIENCE, Client

ED25519_KEY_HEADER = bytes.fromhex("302e020100300506032b657004220420")


def openssl(*arguments, given=None):
    return subprocess.run(["openssl", *map(str, arguments)], input=given, capture_output=True,
                          check=True).stdout


def make_certificate(path, name="nobody.test", issuer=None):
    """A new key and its certificate for that name, together in one file."""
    signed = ["-CA", issuer, "-CAkey", issuer] if issuer else []
    kind = "IP" if name[0].isdigit() else "DNS"
    path.write_bytes(openssl("req", "-x509", "-newkey", "ec", "-pkeyopt", "group:P-256", "-noenc",
                             "-keyout", "-", "-subj", f"/CN={path.stem}", "-addext",
                             f"subjectAltName={kind}:{name}", *signed))
    return path


def fingerprint_of(certificate):
    """Worked out apart from the programs, from a certificate in PEM."""
    public_key = openssl("x509", "-pubkey", "-noout", given=certificate.encode())
    return hashlib.sha256(base64.b64decode(b"".join(public_key.splitlines()[1:-1]))).hexdigest()


def certificate_at(port):
    return ssl.get_server_certificate(("127.0.0.1", port), timeout=PATIENCE)


def trusting_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def serving_context(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return context


def context_of(server):
    """To answer as that server does, with the key from its database. None if it has no key."""
    with contextlib.closing(sqlite3.connect(server.data / "highwave.db")) as database:
        try:
            [key] = database.execute("SELECT tls_key FROM server").fetchone()
        except sqlite3.OperationalError:
            return None
    digits = base64.b64encode(ED25519_KEY_HEADER + bytes.fromhex(key)).decode()
    label = "PRIVATE KEY-----\n"
    private_key = f"-----BEGIN {label}{digits}\n-----END {label}"
    with tempfile.TemporaryDirectory() as folder:
        both = Path(folder, "both.pem")
        both.write_text(certificate_at(server.port) + private_key)
        return serving_context(both)


def pump(first, second, seen=None):
    """Carries bytes both ways until either end closes. The bytearray `seen` gets them all."""
    with first, second, contextlib.suppress(OSError):
        while True:
            for source in select.select([first, second], [], [])[0]:
                if not (data := source.recv(1 << 16)):
                    return
                if seen is not None:
                    seen += data
                (second if source is first else first).sendall(data)


def unwrapped(accepted, context):
    """A plain socket with the client's lines, whether or not it began TLS. With no context, a
    handshake is answered as release 0.1 does, and then there are no lines."""
    near, far = socket.socketpair()

    def carry():
        with accepted, far, contextlib.suppress(OSError):
            if accepted.recv(1, socket.MSG_PEEK) != b"\x16":
                pump(accepted, far)
            elif context:
                pump(context.wrap_socket(accepted, server_side=True), far)
            else:
                accepted.recv(1 << 16)
                accepted.sendall(b'{"type":"error","code":"bad_json","message":"not JSON"}\n')
    accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=carry, daemon=True).start()
    return near


def tls_client(server, name="ada", context=None, source=None, **hello):
    client = Client(server.port, source=source)
    client.lines.close()
    client.socket = (context or trusting_context()).wrap_socket(client.socket)
    client.lines = client.socket.makefile("rb")
    server.clients.append(client)
    client.welcome = client.ask("hello", "welcome", protocol=1, name=name, **hello)
    return client
