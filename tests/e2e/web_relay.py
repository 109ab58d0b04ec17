"""A relay on loopback in front of a server's web port, which a test can cut."""
import contextlib
import socket
import socketserver
import threading

from harness import wait_until


class Relay(socketserver.ThreadingTCPServer):
    """It passes for the server. While `is_cut`, a socket that carries anything goes silent for
    good. While `is_down`, the page loads but cannot connect."""
    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), None)
        self.site, self.client, self.web_port = site, site.client, self.server_address[1]
        self.is_cut = self.is_down = False
        self.fatal, self.streams = None, set()

    def go_down(self):
        self.is_down = True
        self.fatal = None
        while self.streams:
            hang_up(self.streams.pop())

    @contextlib.contextmanager
    def losing(self, kind):
        """The block must lead to a message of this type, which is lost as the relay goes down."""
        self.fatal = f'"type":"{kind}"'.encode()
        yield
        wait_until(lambda: self.is_down, f"a {kind} to lose")

    def finish_request(self, near, _):
        with socket.create_connection(("127.0.0.1", self.site.web_port)) as far:
            threading.Thread(target=self.carry, args=(far, near), daemon=True).start()
            self.carry(near, far)

    def carry(self, source, sink):
        is_silent = False
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"POST /api/connect"):
                    self.streams.add(source)
                is_fatal = self.fatal and self.fatal in data
                if is_fatal:
                    self.go_down()
                if is_fatal or (self.is_down and data.startswith(b"POST /api/")):
                    break
                if not (is_silent := is_silent or self.is_cut):
                    sink.sendall(data)
        if not is_silent:
            hang_up(sink)


def hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
