"""The page's connection: through a silent cut, and among many tabs."""
from browser import GRID
from harness import wait_until


def test_a_move_made_in_a_silent_cut_is_shown_as_on_its_way_and_sent_again(page, relay):
    rival = page.sit_down(relay, game="laserwars", settings={"grid": GRID})
    page.pick("A5")
    page.wait_for("your beam ends", ".hint")
    relay.is_cut = True
    page.tap(".prompt button", "Play")
    page.wait_for("The connection is lost", ".notes")
    assert "Sending your move" in page.text(".status") and "on its way" in page.text(".hint")
    relay.is_cut = False
    assert rival.expect("state")["action"] == "mirror A5 slash"
    page.wait_for("bob to move", ".status")


def test_tabs_of_finished_matches_do_not_lock_out_a_new_one(page, site):
    first = page.driver.current_window_handle
    watcher = site.client()
    try:
        for number in range(7):
            rival = page.sit_down(site, name=None if number else "ada", game="blindsearch")
            rival.ask("resign", "over")
            rival.close()
            page.wait_for("You win", ".status")
            page.driver.switch_to.new_window("tab")
        wait_until(lambda: watcher.ask("status", "status")["connections"] <= 3)
    finally:
        for tab in set(page.driver.window_handles) - {first}:
            page.driver.switch_to.window(tab)
            page.driver.close()
        page.driver.switch_to.window(first)
    page.tap(".status")
    wait_until(lambda: "paused" not in page.text(".notes"))
