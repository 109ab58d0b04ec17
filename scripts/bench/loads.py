"""What bench.py keeps its server busy with. Each runs in a process of its own until ended."""
import collections
import contextlib
import os
import selectors
import socket
import ssl
import time

from rig import ANY_KEY, HARMLESS_GRID, Client, Process, line_of


def handshake_flood(port: int, source: str) -> None:
    """Sixty sockets that each ask for a handshake, and hang up on its answer."""
    os.nice(19)
    outgoing = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        ANY_KEY.wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    hello = outgoing.read()
    selector = selectors.DefaultSelector()
    while True:
        while len(selector.get_map()) < 60:
            pest = socket.create_connection(("127.0.0.1", port), None, (source, 0))
            pest.sendall(hello)
            selector.register(pest, selectors.EVENT_READ)
        del pest
        for key, _ in selector.select():
            selector.unregister(key.fd)  # which closes it, once nothing else holds it


def flood(port: int, source: str, first: bytes, repeated: bytes) -> None:
    """Sixty sockets that send all that the server takes, discard the answers, and reconnect."""
    os.nice(19)
    selector = selectors.DefaultSelector()
    block = repeated * (1 + 16384 // len(repeated))
    while True:
        while len(selector.get_map()) < 60:
            pest = socket.create_connection(("127.0.0.1", port), None, (source, 0))
            pest.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
            selector.register(pest, selectors.EVENT_READ | selectors.EVENT_WRITE, bytearray(first))
        for key, ready in selector.select():
            try:
                if ready & selectors.EVENT_READ:
                    os.read(key.fd, 1 << 20)
                if ready & selectors.EVENT_WRITE:
                    key.data.extend(b"" if key.data else block)
                    del key.data[:os.write(key.fd, key.data[:4096])]
            except ConnectionError:
                selector.unregister(key.fd)  # which closes it, since nothing else holds it


def play_at_full_speed(server: Process, source: str) -> None:
    """Thirty ordinary matches, whose seats answer at once."""
    selector = selectors.DefaultSelector()
    move = line_of(type="act", action="rotate left")
    for _ in range(30):
        seats = Client(server, source), Client(server, source)
        code = seats[0].ask("seated", type="create", game="laserwars", seat=0, private=True,
                            settings={"grid": HARMLESS_GRID, "max_moves": 5000})["match"]
        seats[1].socket.sendall(line_of(type="join", match=code))
        for seat in seats:
            selector.register(seat.socket, selectors.EVENT_READ)
        time.sleep(0.05)  # to stay within the address's rate of requests
    while True:
        for key, _ in selector.select():
            if b'"legal"' in os.read(key.fd, 1 << 20):
                os.write(key.fd, move)


def play_in_tournament(server: Process, code: str, think_s: float) -> None:
    """200 bots. Twice a second, one that has finished a match fetches the whole tournament."""
    selector = selectors.DefaultSelector()
    move, look = line_of(type="act", action="rotate left"), line_of(type="get_tournament",
                                                                    tournament=code)
    enter, looked_at = line_of(type="enter_tournament", tournament=code), 0.0
    for bot in [Client(server) for _ in range(200)]:
        bot.socket.sendall(enter)
        selector.register(bot.socket, selectors.EVENT_READ)
    thinking: collections.deque[tuple[float, int]] = collections.deque()
    while True:
        for key, _ in selector.select(0.001):
            got = os.read(key.fd, 1 << 20)
            if b'"legal"' in got:
                thinking.append((time.monotonic() + think_s, key.fd))
            if b'"type":"over"' in got:
                looks = time.monotonic() > looked_at + 0.5
                looked_at = time.monotonic() if looks else looked_at
                os.write(key.fd, look * looks + enter)
        while thinking and thinking[0][0] <= time.monotonic():
            os.write(thinking.popleft()[1], move)
