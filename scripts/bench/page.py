"""page.py BUILD: how long the page takes to open on a slow link, for docs/figures.md."""
import importlib
import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests/e2e"))
os.environ["HIGHWAVE_BIN"] = str(Path(sys.argv[1]).resolve() / "bin")

# Neither has type information.
browser, harness = map(importlib.import_module, ("browser", "harness"))

LATENCY_MS, BYTES_PER_SECOND, ROUNDS = 150, 1_600_000 // 8, 5

# Notes when each of these first appears, counted from the start of the navigation.
WATCH = """
window.shownAt = {};
new MutationObserver(() => {
  for (const sign of ['[name=name]', '.games'])
    if (document.querySelector(sign)) shownAt[sign] ??= performance.now();
}).observe(document, {subtree: true, childList: true});
"""


def open_ms(page: Any, server: Any, sign: str, is_cold: bool) -> float:
    page.driver.get("about:blank")
    if is_cold:
        page.command("Network.clearBrowserCache")
    page.visit(server)
    return float(harness.wait_until(lambda: page.script("return shownAt[arguments[0]]", sign)))


def measure(page: Any, server: Any) -> None:
    def report(what: str, sign: str, is_cold: bool) -> None:
        median = statistics.median(open_ms(page, server, sign, is_cold) for _ in range(ROUNDS))
        sent = page.script("return performance.getEntriesByType('navigation')[0].transferSize")
        print(f"page: {what}: {median:.0f} ms, {sent / 1000:.1f} kB")

    page.command("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    page.command("Network.enable")
    page.command("Network.emulateNetworkConditions", offline=False, latency=LATENCY_MS,
                 downloadThroughput=BYTES_PER_SECOND, uploadThroughput=BYTES_PER_SECOND)
    report("a first visit, to the question of a name", "[name=name]", True)
    page.submit("name", "ada")
    page.wait_for("Games on")
    report("with a name and an empty cache, to the lobby", ".games", True)
    report("with the page in the cache, to the lobby", ".games", False)


def main() -> None:
    if not browser.find_programs():
        sys.exit("page: this needs chromium and chromedriver on PATH")
    with tempfile.TemporaryDirectory() as folder:
        server = harness.Server(folder, "--http-name", browser.HOST, web=True).start()
        page = browser.Chromium(folder)
        try:
            measure(page, server)
        finally:
            page.driver.quit()
            server.stop()


if __name__ == "__main__":
    main()
