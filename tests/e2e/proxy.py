"""A relay on loopback in front of a server, which loses or replaces the lines that a test picks.
It has the server's key, so a client takes it for that server."""
import json
import socket
import threading

from tls import context_of, unwrapped


class Proxy:
    """Use it in a `with`. `requests` has all that clients sent, whether or not it was passed on."""

    def __init__(self, server):
        self.server, self.requests = server, []
        self.context = context_of(server)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.faults, self.sockets = [], []
        self.gate = None  # a semaphore, which each new connection waits for
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()

    def cut_at(self, kind, after=0):
        """A message of this type, in either direction, is lost with its connection."""
        self.faults += [(kind, "pass")] * after + [(kind, "cut")]

    def refuse(self, kind, code):
        """The next request of this type gets that error, and does not reach the server."""
        self.faults.append((kind, code))

    def cut(self):
        while self.sockets:
            self.hang_up(self.sockets.pop())

    @staticmethod
    def hang_up(*ends):
        for end in ends:
            try:
                end.shutdown(socket.SHUT_RDWR)
            except OSError:
                pass

    def accept(self):
        while True:
            try:
                client = self.listener.accept()[0]
            except OSError:
                return
            if self.gate:
                self.gate.acquire()
            client = unwrapped(client, self.context)
            upstream = socket.create_connection(("127.0.0.1", self.server.port))
            self.sockets += [client, upstream]
            for ends in ((client, upstream, self.requests), (upstream, client, [])):
                threading.Thread(target=self.relay, args=ends, daemon=True).start()

    def relay(self, source, sink, seen):
        try:
            for line in source.makefile("rb"):
                seen.append(message := json.loads(line))
                is_due = self.faults and self.faults[0][0] == message["type"]
                if (fate := self.faults.pop(0)[1] if is_due else "pass") == "cut":
                    break
                if fate == "pass":
                    sink.sendall(line)
                else:
                    error = {"type": "error", "code": fate, "message": fate, "id": message["id"]}
                    source.sendall(json.dumps(error).encode() + b"\n")
        except OSError:
            pass
        self.hang_up(source, sink)
