"""A real browser, driven as a player would: by what is on the page, with real taps."""
import os
import re
import shutil

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from harness import wait_until

# Unlike 127.0.0.1, a name is not a secure context, and neither is an address on a LAN.
HOST = "games.test"
PHONE, DESKTOP = (360, 700), (1280, 760)
# Red wins with a backslash mirror on D2, or by stepping to C3.
GRID = {"size": 5, "ships": [{"at": "B2", "facing": "E"}, {"at": "D3", "facing": "W"}],
        "bombs": ["E5"]}

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--mute-audio",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--no-proxy-server", "--disable-extensions",
         "--disable-features=SpareRendererForSitePerProcess,BackForwardCache,RenderDocument",
         f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"]

# The middle of the first usable thing that matches, once it is in view with nothing over it,
# and has been there long enough for the page to take a tap on it.
FIND = """
const [selector, label] = arguments;
const found = [...([...document.querySelectorAll('dialog[open]')].at(-1) ?? document)
  .querySelectorAll(selector)]
  .find((e) => e.checkVisibility() && !e.disabled &&
               (!label || (e.getAttribute('aria-label') ?? e.textContent).includes(label)));
if (!found || found.closest('[data-fresh]')) return null;
window.hasClicked = false;
addEventListener('click', () => (window.hasClicked = true), {once: true, capture: true});
for (const block of ['nearest', 'center']) {
  found.scrollIntoView({block});
  const {x, y, width, height} = found.getBoundingClientRect();
  const middle = {x: x + width / 2, y: y + height / 2};
  if (found.contains(document.elementFromPoint(middle.x, middle.y))) return middle;
}
"""

# Taps one thing, and at once the same spot again, when what the first tap led to has appeared.
DOUBLE_TAP = """
const [{x, y}, sign, done] = arguments;
const tap = () => document.elementFromPoint(x, y)
  .dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 1}));
const tapAgain = () => {
  if (!document.querySelector(sign)) return;
  observer.disconnect();
  tap();
  done();
};
const observer = new MutationObserver(tapAgain);
observer.observe(document.body, {subtree: true, childList: true, attributes: true});
tap();
tapAgain();
"""

# Stands between the page and its connection. See Chromium.intercept().
INTERCEPT = """
const {Session: {prototype}, Refusal} = modules['net/session.js'];
const {dispatch, askOnce} = prototype;
Object.assign(window, {asked: [], refusals: {}, holds: {}, sounds: 0});
prototype.dispatch = function (message) { dispatch.call(window.session = this, message); };
prototype.askOnce = function (type, fields) {
  const ask = () => askOnce.call(this, type, fields);
  asked.push({type, ...fields});
  if (refusals[type]-- > 0) return Promise.reject(new Refusal('rate_limited', 'slow down'));
  return holds[type]?.then(ask) ?? ask();
};
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };
const {setTimeout} = window;
window.setTimeout = (run, ms) => setTimeout(run, ms === 1000 ? 10 : ms);
"""


def find_programs():
    """Chromium and its driver, or None."""
    programs = shutil.which("chromium") or shutil.which("chromium-browser"), \
        shutil.which("chromedriver")
    return programs if all(programs) else None


def environment_at(home):
    inherited = {name: value for name, value in os.environ.items() if "XDG_" not in name}
    return inherited | {"HOME": str(home)}


class Browser:
    """What any WebDriver can do."""

    def __init__(self, driver):
        self.driver = driver

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def click_at(self, spot):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(int(spot["x"]), int(spot["y"])).click()
        actions.perform()

    def insert(self, text):
        self.keys(text)

    def errors(self):
        return []

    def visit(self, server, fragment=""):
        self.driver.get(f"http://{HOST}:{server.web_port}/{fragment}")

    def arrive(self, server, name, fragment=""):
        self.visit(server, fragment)
        self.type("name", name)
        self.press("Continue")

    def register(self, server, name):
        """Arrives as a new recorded player, and returns the key."""
        self.visit(server)
        self.press("Keep my record")
        self.submit("name", name)
        self.wait_for("Save your key")
        key = self.text(".copyable")
        self.press("Done")
        return key

    def say(self, text):
        self.press("Moves and chat")
        self.submit("chat", text)
        self.press("Close")

    def forget_everything(self):
        self.script("localStorage.clear(); sessionStorage.clear()")

    def text(self, selector="main"):
        """Without the marks that fence a name's direction in."""
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
            ".join('\\n').replace(/[\\u2068\\u2069]/g, '')", selector)

    def wait_for(self, text, selector="main"):
        try:
            wait_until(lambda: text in self.text(selector), repr(text))
        except AssertionError as error:
            raise AssertionError(f"{error} in:\n{self.text('body')}\n{self.errors()}") from None

    def spot(self, selector, label=""):
        return wait_until(lambda: self.script(FIND, selector, label), f"{selector} {label}")

    def tap(self, selector, label=""):
        self.click_at(self.spot(selector, label))

    def double_tap(self, selector, label="", until="body"):
        """Made inside the page, so that a loaded machine cannot slow it down."""
        self.driver.execute_async_script(DOUBLE_TAP, self.spot(selector, label), until)

    def has(self, selector):
        return self.script("return document.querySelector(arguments[0]) !== null", selector)

    def from_menu(self, label):
        self.press("Menu")
        self.press(label)

    def answer(self, label):
        self.tap(".notes", "Answer")
        self.press(label)

    def place_mirror(self, square):
        self.pick(square)
        self.tap(".prompt button", "Play")

    def sit_down(self, server, rival_name="bob", name="ada", **create):
        """The page follows a link into seat 0. Returns the TCP client in seat 1."""
        rival = server.client(rival_name)
        rival.ask("create", "seated", seat=1, **create)
        if name:
            self.arrive(server, name, f"#{rival.code.lower()}")
        else:  # it has been here before
            self.driver.get("about:blank")
            self.visit(server, f"#{rival.code}")
        self.wait_for("Your move", ".status")
        rival.until("state")
        return rival

    def press(self, label):
        self.tap("button, a, summary, label.check", label)

    def pick(self, square):
        self.tap(f"[data-square={square}]")

    def field(self, name):
        selector = f"[name={name}]"
        wait_until(lambda: self.script(FIND, selector, ""), selector)
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def type(self, name, text):
        self.script("arguments[0].focus(); arguments[0].select()", self.field(name))
        self.insert(text)

    def submit(self, name, text):
        self.type(name, text)
        self.keys(Keys.ENTER)

    def keys(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def squares(self):
        """What a screen reader is told of each."""
        labels = self.script("return [...document.querySelectorAll('[role=gridcell]')]"
                             ".map((cell) => cell.getAttribute('aria-label'))")
        return dict(label.split(": ", 1) for label in labels)

    def squares_with(self, words):
        return [square for square, label in self.squares().items() if words in label]

    def code(self):
        return wait_until(lambda: self.script("return location.hash.slice(1)"), "a match's link")

    def fits_across(self):
        return self.script("return document.documentElement.scrollWidth") <= \
            self.script("return document.documentElement.clientWidth")


class Chromium(Browser):
    """Headless, and able to pass for a phone."""

    def __init__(self, home):
        options = webdriver.ChromeOptions()
        options.binary_location, driver = find_programs()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        options.ignore_local_proxy_environment_variables()
        service = Service(driver, env=environment_at(home))
        super().__init__(webdriver.Chrome(service=service, options=options))
        self.touch = False

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def resize(self, size, scale=1):
        self.touch = min(size) < 600
        self.command("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                     deviceScaleFactor=scale, mobile=self.touch)
        self.command("Emulation.setTouchEmulationEnabled", enabled=self.touch)
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def prefer(self, scheme="light", motion="reduce"):
        self.command("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": motion}])

    def click_at(self, spot):
        """With a finger on a phone, and else with the mouse."""
        if self.touch:
            self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[spot])
            self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            wait_until(lambda: self.script("return hasClicked"), "the tap to count")
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.command("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                             **spot)

    def insert(self, text):
        self.command("Input.insertText", text=text)

    def intercept(self):
        """Until the next load, scripts have `asked` (the requests), `sounds` (a count) and
        `session`, and can set `refusals[type]` (how many get `rate_limited`) and `holds[type]` (a
        promise to wait for). The page's pause before it asks again is cut short."""
        self.script(INTERCEPT)

    def inject(self, **message):
        """As if the server had sent it."""
        self.script("session.dispatch(arguments[0])", message)

    def errors(self):
        """Since the last call: exceptions and breaches of the policy, but not lost connections."""
        try:
            entries = self.driver.get_log("browser")
        except WebDriverException as error:
            return [error.msg]
        # Chromium fetches icons and the manifest late, even after the page or its server has gone.
        lost = re.compile(r"/api/|^about:blank .*/icon|/(icon|manifest)[-.].*net::ERR_")
        return [entry["message"] for entry in entries if not lost.search(entry["message"])]
