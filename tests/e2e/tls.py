"""TLS for the tests: certificates, a client, and the key of a running server."""
import base64
import contextlib
import hashlib
import socket
import sqlite3
import ssl
import subprocess
import tempfile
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
    with tempfile.TemporaryDirectory() as folder:
        both = Path(folder, "both.pem")
        both.write_text(f"{certificate_at(server.port)}-----BEGIN {label}{digits}\n-----END {label}")
        return serving_context(both)


def begins_tls(accepted):
    return accepted.recv(1, socket.MSG_PEEK) == b"\x16"


def tls_client(server, name="ada", context=None, source=None, **hello):
    client = Client(server.port, source=source)
    client.lines.close()
    client.socket = (context or trusting_context()).wrap_socket(client.socket)
    client.lines = client.socket.makefile("rb")
    server.clients.append(client)
    client.welcome = client.ask("hello", "welcome", protocol=1, name=name, **hello)
    return client
