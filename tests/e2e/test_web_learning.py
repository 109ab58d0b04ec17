"""Learning on the page: lessons, puzzles, threats, hints, taking back, the review, and grids."""
import json

import pytest

from browser import GRID
from harness import move, wait_until
from web_learner import (OPEN_GRID, OVERHEAR, TITLES, course_of, make_move, open_from_lobby,
                         play_the_computer, puzzle_on_show, solve, win_by_hints)

pytestmark = pytest.mark.page_only


def wait_for_another_match(page, code):
    wait_until(lambda: page.code() != code and page.has(".status[data-kind=yours]"), "the fork")


@pytest.mark.parametrize("game", TITLES)
def test_a_newcomer_goes_through_the_course_to_a_win_a_review_a_retry_and_puzzles(page, site, game):
    page.arrive(site, "ada")
    page.press(f"Learn {TITLES[game]}")
    for number, lesson in enumerate(course_of(game)):
        if number:
            page.press("Next lesson")
        page.wait_for(lesson["text"], ".task")
        solve(page, lesson)
    page.press("Play the computer")
    play_the_computer(page, "Random")
    win_by_hints(page)

    won = page.code()
    page.press("Review")
    page.spot(".tools button", "Done")
    while "Reviewing" in (progress := page.text(".status h1")):
        wait_until(lambda: page.text(".status h1") != progress, "the review to go on")
    page.press("Try again")
    wait_for_another_match(page, won)

    page.press("the lobby")
    page.press("Leave")
    page.script(OVERHEAR)
    open_from_lobby(page, game, "Puzzles")
    for streak in (1, 2, 3):
        solve(page, puzzle_on_show(page))
        page.wait_for(f"Streak {streak}", ".titles")
        page.press("Next puzzle")
    page.spot(".cell[data-live]")
    assert game != "laserwars" or "Win in two" in page.text(".titles")
    page.press("Show the solution")
    page.wait_for("The solution: ", ".task")
    assert page.has(".advised") and "Streak 0 · best 3" in page.text(".titles")


def test_a_lesson_answers_a_mistake_and_the_course_is_remembered(page, site):
    first, second, *_ = course_of("laserwars")
    page.arrive(site, "ada")
    page.press("Skip the lessons")
    open_from_lobby(page, "laserwars", "Lessons")
    make_move(page, "move A4")
    page.wait_for(first["mistakes"]["move A4"], ".task")
    page.press("Try again")
    page.wait_for(first["text"], ".task")
    site.crash_and_restart()
    solve(page, first)
    page.visit(site)
    page.wait_for("Games on")
    assert "New here" not in page.text()
    open_from_lobby(page, "laserwars", "Lessons")
    page.wait_for(second["text"], ".task")


def test_the_daily_puzzle_is_everyones_and_leaves_the_streak_alone(page, site):
    other = site.client()
    other.ask("get_puzzle", "job_started", game="blindsearch", daily=True)
    daily = other.expect("puzzle")
    page.arrive(site, "ada", "#/puzzles/blindsearch/daily")
    solve(page, daily["exercise"])
    page.wait_for(f"{daily['day']} · solved", ".titles")
    page.press("More puzzles")
    page.wait_for("Streak 0", ".titles")


def test_threats_start_off_between_people_and_a_loss_is_explained_reviewed_and_retried(page, site):
    rival = page.sit_down(site, game="laserwars", settings={"grid": OPEN_GRID})
    page.pick("G1")
    page.wait_for("your beam ends", ".hint")
    assert not page.has(".way-in, .threat")
    page.from_menu("Turn threats on")
    page.wait_for("After this, green can hit you next move", ".hint")
    page.pick("C4")
    page.wait_for("your beam ends", ".hint")
    assert page.has(".way-in") and not page.has(".threat")
    page.pick("B6")
    page.wait_for("Green can hit you next move", ".hint")
    assert page.has(".beam.threat")

    page.place_mirror("G1")
    rival.expect("state")
    rival.ask("act", "state", action="mirror A4 slash")
    page.wait_for("reached your ship via the mirror on A4", ".status")
    assert page.has(".beam.fatal")
    page.press("Review")
    page.wait_for("The turning point", ".status")
    assert "This left your ship open" in page.text(".status") and page.has(".advised")
    page.press("Try again")
    wait_for_another_match(page, rival.code)
    assert page.squares()["G1"] == "empty"
    page.wait_for("Green can hit you next move", ".hint")


def test_a_rated_match_asks_before_a_hint_and_before_taking_back(page, site):
    page.visit(site)
    page.type("name", "ada")
    for label in ("Keep my record", "Continue", "Done"):
        page.press(label)
    open_from_lobby(page, "blindsearch", "Computer")
    play_the_computer(page, "Easy")
    page.press("Hint")
    page.press("Show the hint")
    page.wait_for("can no longer raise your rating", ".notes")
    [at] = page.squares_with("your cruiser,")
    make_move(page, f"fire cruiser {at} 1")
    page.wait_for("Move 3", ".status[data-kind=yours]")

    rated, visits = page.code(), page.script("return history.length")
    page.press("Take back")
    page.press("Resign and take back")
    wait_for_another_match(page, rated)
    assert "Move 1" in page.text(".status") and page.squares_with("your cruiser,") == [at]
    assert "wins" not in page.text("#spoken") and page.script("return history.length") == visits
    assert site.client().log_of(rated)[-1]["reason"] == "resigned"


def test_a_visitor_plays_on_from_a_move_of_a_replay_as_either_seat(page, site):
    players = site.match("laserwars", settings={"grid": OPEN_GRID})
    move(players, "mirror G1 slash")
    move(players, "mirror A4 slash")
    page.arrive(site, "eve", f"#{players[0].code}")
    for label in ("On a move", "Play from here", "Green, to move"):
        page.press(label)
    wait_for_another_match(page, f"{players[0].code}/watch")
    make_move(page, "mirror A4 slash")
    page.wait_for("You win", ".status")


def test_a_preset_and_a_sample_grid_make_the_match(page, site):
    page.arrive(site, "ada")
    open_from_lobby(page, "laserwars", "Set up a match")
    page.press("Bombs")
    page.press("Gentle")
    page.field("start").send_keys("Duel")
    page.press("Start")
    settings = site.client().ask("join", "seated", match=page.code())["settings"]
    assert (settings["mirror_energy"], settings["bombs"], settings["size"]) == (1, 0, 7)


def test_the_editor_says_why_a_grid_is_unplayable_and_downloads_or_plays_it(page, site, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text(json.dumps(GRID | {"description": "mine", "bombs": ["e-5"]}))
    page.arrive(site, "ada")
    page.press("Grid editor")
    page.press("Open")
    page.field("grid").send_keys(str(file))
    page.wait_for("5 × 5", ".titles")
    page.press("Zoom in")  # the grid that was opened, and not the one before it
    page.press("Show the whole grid")
    page.press("Bomb")
    page.pick("D2")
    page.wait_for("cannot be played", ".task")
    assert "bomb" in page.text(".task")
    page.press("Undo")
    for square in ("E5", "A5"):
        page.pick(square)
    page.driver.refresh()
    page.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.press("Download")
    [saved] = wait_until(lambda: list(tmp_path.glob("*.json")))
    assert json.loads(saved.read_text()) == GRID | {
        "version": 1, "description": "mine", "mirrors": [], "bombs": ["A5"], "blocks": []}

    page.press("Play it")
    play_the_computer(page, "Easy")
    assert page.squares_with("bomb") == ["A5"]
