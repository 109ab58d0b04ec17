"""What matters is in sight, and stays in its place, on every screen and at every size.

With HIGHWAVE_SCREENSHOTS=FOLDER, the first test also saves a picture of each."""
import os

import pytest

import web_tour
from browser import GRID, PHONE
from harness import wait_until

pytestmark = pytest.mark.page_only

SIZES = [(320, 568), (375, 553), (360, 640), (390, 750), (568, 320), (740, 330), (768, 1024),
         (1280, 760)]

FAULTS = """
const faults = [];
const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
const check = (selector, fault, isFine) => {
  for (const e of scope.querySelectorAll(selector))
    if (e.checkVisibility() && !isFine(e.getBoundingClientRect(), e))
      faults.push(`${fault}: ${e.ariaLabel || e.name || e.innerText.slice(0, 60)}`);
};
const isWhole = (_, e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1;
const [width, height] = arguments[0];

check('html', 'too wide', (_, e) => e.scrollWidth <= width);
check('button, a, select, summary, .check, input:not([type=checkbox]), .blindsearch .cell',
      'under 44 px', (box) => Math.min(box.width, box.height) >= 43.9);
check('button, .copyable, .status, .status > *, .titles, .panel > *, .in-match main',
      'cut off', isWhole);
check('.hint', 'too tall', (box) => box.height <= 44);
check('.match :is(.board, .status, .clock, button, input)', 'out of sight', (box, e) =>
  box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height &&
  e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)));
if (document.activeElement === document.body) faults.push('nothing has the focus');
return faults;
"""

PLACES = """return [...document.querySelectorAll(
    '.top, .notes, .status, .task, .surface, .upper, .tools')]
  .map((e) => e.getBoundingClientRect().toJSON())"""

IS_IN_VIEW = """const e = document.querySelector(arguments[0]);
const {x, y, width, height} = e.getBoundingClientRect();
return document.elementFromPoint(x + width / 2, y + height / 2) === e"""


@pytest.mark.parametrize("part", web_tour.PARTS)
def test_every_screen_fits_and_no_part_of_a_match_moves(page, site, part):
    faults, places = [], {}
    for screen in part(page, site):
        for size in SIZES:
            page.resize(size)
            found = page.script(FAULTS, size)
            if places.setdefault(size, page.script(PLACES)) != page.script(PLACES):
                found.append("a part has moved")
            faults += [f"{screen} at {size}: {fault}" for fault in found]
            if folder := os.environ.get("HIGHWAVE_SCREENSHOTS"):
                page.driver.save_screenshot(
                    f"{folder}/{size[0]}x{size[1]} {part.__name__} {screen}.png")
        page.resize(PHONE)
    assert not faults, "\n".join(faults)


def test_a_zoomed_grid_keeps_its_coordinates_and_follows_the_moves(page, site):
    rival = page.sit_down(site, game="laserwars", settings={"grid": GRID | {"size": 26}})
    page.press("Zoom in")
    page.place_mirror("A5")
    rival.expect("state")
    rival.ask("act", "state", action="mirror X24 slash")
    page.wait_for("Move 3", ".status")
    for selector in ("[data-square=X24]", ".columns :nth-child(24)", ".rows :nth-child(24)"):
        assert page.script(IS_IN_VIEW, selector), selector
    page.press("Turn left")
    assert page.script(IS_IN_VIEW, "[data-square=B2]")


def test_a_list_keeps_its_place_when_the_lobby_changes_and_on_back(page, site):
    def top_of(code):
        return page.script("return document.querySelector(arguments[0])"
                           "?.getBoundingClientRect().top", f"a[href^='#{code}']")

    oldest, *_ = [site.match()[0].code for _ in range(18)]
    page.arrive(site, "eve")
    for rows in (16, 18):
        page.press("Show more")
        wait_until(lambda: page.text().count("Watch") == rows)
    page.spot(f"a[href^='#{oldest}']")
    top = top_of(oldest)

    newest = site.match()[0].code
    wait_until(lambda: top_of(newest))
    assert top_of(oldest) == pytest.approx(top, abs=1)
    page.tap(f"a[href^='#{oldest}']")
    page.wait_for("You are watching")
    page.driver.back()
    assert wait_until(lambda: top_of(oldest)) == pytest.approx(top, abs=1)
