"""The page in Firefox and WebKitGTK, and under axe-core. Only `make test-browsers` runs this."""
import glob
import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable
from selenium.webdriver.remote.file_detector import UselessFileDetector

import web_tour
from browser import DESKTOP, GRID, PHONE, Browser, environment_at
from harness import wait_until
from web_hunt import hunt


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    return [os.environ["GECKODRIVER"], "--websocket-port=0"], options


def webkit():
    options = webdriver.WebKitGTKOptions()
    [options.binary_location] = glob.glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")
    options.add_argument("--automation")
    del options.capabilities["platform"], options.capabilities["version"]  # not in W3C's protocol
    return ["WebKitWebDriver"], options


@pytest.fixture(params=[firefox, webkit])
def other(request, home):
    command, options = request.param()
    options.ignore_local_proxy_environment_variables()
    environment = {name: value for name, value in environment_at(home).items()
                   if "proxy" not in name.lower()} | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    port = free_port()
    with subprocess.Popen([*command, f"--port={port}"], env=environment) as server:
        try:
            wait_until(lambda: is_connectable(port), command[0])
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options,
                                  file_detector=UselessFileDetector()) as driver:
                yield Browser(driver)
        finally:
            server.terminate()


def assert_the_board_is_square_and_in_sight(page):
    board, width, height = page.script(
        "return [document.querySelector('.board').getBoundingClientRect().toJSON(),"
        "        innerWidth, innerHeight]")
    assert board["width"] == pytest.approx(board["height"], abs=1) and board["width"] > 240
    assert board["right"] <= width and board["bottom"] <= height


def test_a_match_of_laserwars(other, site):
    rival = other.sit_down(site, game="laserwars", settings={"grid": GRID})
    other.place_mirror("A5")
    rival.expect("state")
    rival.ask("act", "state", action="mirror A4 slash")
    other.wait_for("Move 3", ".status")
    other.driver.refresh()
    other.press("Backslash mirror")
    assert_the_board_is_square_and_in_sight(other)
    other.pick("D2")
    other.wait_for("you would win", ".hint")
    other.pick("D2")
    assert rival.until("over")[-1]["winner"] == 0
    other.wait_for("You win", ".status")
    other.press("Back a move")
    other.wait_for("2 of 3", ".status")


def test_a_match_of_blindsearch(other, site):
    rival = other.sit_down(site, game="blindsearch")
    other.press("Sonar off")
    wait_until(lambda: other.squares_with("sonar"))
    assert_the_board_is_square_and_in_sight(other)
    while rival.state["turn"] is not None:
        other.wait_for(f"Move {rival.state['ply'] + 1}", ".status[data-kind=yours]")
        hunt(other, rival)
    assert rival.expect("over")["winner"] == 0
    other.wait_for("You win", ".status")


@pytest.mark.parametrize("part", [*web_tour.PARTS, web_tour.big_screen])
def test_axe_finds_nothing_on_any_screen(page, site, part):
    faults = []
    for screen in part(page, site):
        if not page.script("return 'axe' in window"):
            page.command("Runtime.evaluate", expression=Path(os.environ["AXE"]).read_text())
        for size, scheme in ((DESKTOP, "dark"), (PHONE, "light")):
            page.resize(size)
            page.prefer(scheme)
            found = page.script("return axe.run({preload: false, resultTypes: ['violations']})"
                                ".then((result) => result.violations)")
            faults += [f"{screen}, {scheme}: {rule['id']}: {node['html'][:100]}"
                       for rule in found for node in rule["nodes"]]
    assert not faults, "\n".join(faults)
