import contextlib
import os
import shutil
import subprocess
import threading

import pytest

pytest.register_assert_rewrite("harness")
from browser import HOST, PHONE, Chromium, find_programs  # noqa: E402
from harness import Server  # noqa: E402
from lan import IP, Lan  # noqa: E402
from web_relay import Relay  # noqa: E402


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


@pytest.fixture
def site(start_server):
    """A server with the page."""
    return start_server("--http-name", HOST, web=True)


@pytest.fixture
def relay(site):
    """A way to that server's page which can be cut."""
    with Relay(site) as started:
        threading.Thread(target=started.serve_forever, args=(0.02,), daemon=True).start()
        yield started
        started.shutdown()


@pytest.fixture
def start():
    """start(*command) gives a process, which is killed afterwards if it still runs."""
    processes = []

    def start(*command, **options):
        processes.append(subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE,
                                          stderr=subprocess.PIPE, text=True, **options))
        return processes[-1]
    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def lan():
    if not (IP and shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("network namespaces cannot be made without ip, unshare and nsenter")
    with contextlib.ExitStack() as stack:
        yield Lan(stack)


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not find_programs():
        assert os.environ.get("CI") != "true", "chromium and chromedriver must be on PATH"
        pytest.skip("the browser tests need chromium and chromedriver on PATH")
    browser = Chromium(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium, start_server):
    """A phone that has never been here. No exception may reach its console."""
    chromium.resize(PHONE)
    chromium.prefer()
    yield chromium
    errors = chromium.errors()
    chromium.forget_everything()
    chromium.driver.get("about:blank")
    assert errors == []
