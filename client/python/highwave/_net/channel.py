"""One connection: lines over TLS, or over plain TCP if the server has no TLS."""
from __future__ import annotations

import contextlib
import functools
import hashlib
import http.client
import ipaddress
import json
import socket
import ssl
from dataclasses import dataclass
from typing import Callable

from .._seat import Json
from .address import GAME_PORT, Address
from .problems import Failed, Lost

PATIENCE = 10  # seconds
LINE_MAX = 1 << 20
TLS_RECORDS = (b"\x15", b"\x16")  # an alert, and a handshake
FOREIGN = "what answers there does not speak highwave's protocol; check the port"


@dataclass(frozen=True)
class Identity:
    fingerprint: str = ""  # empty without TLS
    is_certified: bool = False  # the system trusts its certificate for the host that was dialled


class NoTls(Exception):
    """The server answered the handshake in plain text."""


class HungUp(NoTls):
    """It did not answer at all, which may also be a fault of the moment."""


@functools.cache
def context_for(verified: bool) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    if verified:
        context.load_default_certs()
    else:  # the pin does the checking
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def elements(der: bytes) -> list[tuple[bytes, bytes]]:
    """Each whole element in a run of DER, and its contents."""
    found = []
    while len(der) >= 2:
        start = 2 + (der[1] & 0x7f if der[1] & 0x80 else 0)
        end = start + (int.from_bytes(der[2:start], "big") if der[1] & 0x80 else der[1])
        found.append((der[:end], der[start:end]))
        der = der[end:]
    return found


def fingerprint_of(certificate: bytes) -> str:
    """The public key is the sixth field after the version, which may be left out."""
    try:
        fields = elements(elements(elements(certificate)[0][1])[0][1])
        return hashlib.sha256(fields[6 if fields[0][0][0] == 0xa0 else 5][0]).hexdigest()
    except IndexError:
        raise Lost("the server showed no key") from None


def might_name(certificate: bytes, host: str) -> bool:
    """A quick test that spares most servers a second handshake."""
    try:
        return ipaddress.ip_address(host).packed in certificate
    except ValueError:
        name = host.encode("idna")
        return any(each in certificate.lower() for each in (name, b"*." + name.partition(b".")[2]))


class Channel:
    def __init__(self, address: Address) -> None:
        self.socket = socket.create_connection((address.host, address.port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address, self.identity, self.certificate = address, Identity(), b""
        self.is_loopback = ipaddress.ip_address(self.socket.getpeername()[0]).is_loopback
        self._tls: ssl.SSLObject | None = None
        self._in, self._out, self._partial = ssl.MemoryBIO(), ssl.MemoryBIO(), b""

    def close(self) -> None:
        self.socket.close()

    def start_tls(self, verified: bool) -> Channel:
        """It goes through buffers, so that a reply in plain text can be read as that."""
        tls = context_for(verified).wrap_bio(self._in, self._out, server_hostname=self.address.host)
        with contextlib.ExitStack() as undo:
            undo.callback(self.close)
            is_first = True
            while not self._shake(tls):
                self.socket.sendall(self._out.read())
                self._in.write(self._first_reply() if is_first else self._receive())
                is_first = False
            self.socket.sendall(self._out.read())
            self._tls, self.certificate = tls, tls.getpeercert(True) or b""
            self.identity = Identity(fingerprint_of(self.certificate), verified)
            undo.pop_all()
        return self

    def _first_reply(self) -> bytes:
        try:
            reply = self._receive()
        except (Lost, ConnectionError):
            raise HungUp from None
        if not reply.startswith(TLS_RECORDS):
            raise Lost("the server is full") if b'"server_full"' in reply else NoTls()
        return reply

    @staticmethod
    def _shake(tls: ssl.SSLObject) -> bool:
        try:
            tls.do_handshake()
        except ssl.SSLWantReadError:
            return False
        return True

    def _receive(self) -> bytes:
        if not (data := self.socket.recv(65536)):
            raise Lost("the server closed the connection")
        return data

    def send(self, message: Json) -> None:
        data = json.dumps(message).encode() + b"\n"
        if self._tls:
            self._tls.write(data)
            data = self._out.read()
        self.socket.sendall(data)

    def read(self) -> list[Json]:
        """The messages that one read of the socket completes."""
        data = self._receive()
        if self._tls:
            self._in.write(data)
            data = b""
            with contextlib.suppress(ssl.SSLWantReadError, ssl.SSLZeroReturnError):
                while more := self._tls.read(65536):
                    data += more
        *lines, self._partial = (self._partial + data).split(b"\n")
        try:
            messages = [json.loads(line) for line in lines if line.strip()]
        except (ValueError, RecursionError):
            raise Failed(FOREIGN) from None
        if len(self._partial) > LINE_MAX or not all(
                isinstance(each, dict) and "type" in each for each in messages):
            raise Failed(FOREIGN)
        return messages


def game_address(address: Address) -> Address:
    if not address.is_web:
        return address
    web = http.client.HTTPConnection(address.host, address.port, PATIENCE)
    with contextlib.closing(web):
        try:
            web.request("HEAD", "/")
            port = int(web.getresponse().getheader("Highwave-Port", str(GAME_PORT)))
        except (http.client.HTTPException, ValueError):
            port = GAME_PORT
    return Address(address.host, port if 0 < port < 65536 else GAME_PORT)


def dial(address: Address, expects_tls: Callable[[Channel], bool]) -> Channel:
    address = game_address(address)
    channel = Channel(address)
    try:
        channel.start_tls(verified=False)
    except NoTls as error:
        if isinstance(error, HungUp) and expects_tls(channel):
            raise Lost("the server closed the connection before it showed its key") from None
        return Channel(address)
    if not might_name(channel.certificate, address.host):
        return channel
    try:
        certified = Channel(address).start_tls(verified=True)
    except (ssl.SSLCertVerificationError, NoTls):
        return channel
    channel.close()
    return certified
