from e2e.conftest import chromium, home, page, start, start_server  # noqa: F401
