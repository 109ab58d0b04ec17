import pytest

pytest.register_assert_rewrite("harness")
from harness import Server  # noqa: E402


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test is a new user, whose files go under this folder."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / kind.lower()))
    return folder


@pytest.fixture
def start_server(tmp_path):
    """start_server(*options, web=False) gives a running Server, which is stopped afterwards."""
    servers = []

    def start(*options, **more):
        servers.append(Server(tmp_path / f"server{len(servers)}", *options, **more))
        return servers[-1].start()
    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()
