"""Winning BlindSearch by taps, against a TCP client in seat 1 that does not fight back."""


def own_ships(client):
    return [ship for ship in client.state["view"]["fleets"][1] if ship["afloat"]]


def distance(a, b):
    return max(abs(ord(a[0]) - ord(b[0])), abs(ord(a[1]) - ord(b[1])))


def attack(page, rival):
    """One move by taps: the battleship sails at the rival's nearest ship, and fires in range."""
    [here] = page.squares_with("your battleship")
    prey = min((ship["at"] for ship in own_ships(rival)), key=lambda at: distance(at, here))
    page.pick(here)
    page.wait_for("Move the battleship", ".hint")
    if distance(prey, here) > 1:
        page.pick(min(page.squares_with("move here"), key=lambda at: (
            distance(at, prey), abs(ord(at[0]) - ord(prey[0])) + abs(int(at[1]) - int(prey[1])))))
        return
    page.pick(here)
    page.wait_for("Fire the battleship, power 3", ".hint")
    if "your" in page.squares()[prey].replace("your shot", ""):
        page.press("Under")
    page.pick(prey)


def harmless(state, page):
    """A move that leaves the rival's ships where they are, and the page's battleship whole."""
    [battleship] = page.squares_with("your battleship")
    return next(action for action in state["legal"]
                if action.startswith("fire") and action.endswith("1") and battleship not in action)


def hunt(page, rival):
    """The page's move, and the rival's unless the match is over."""
    attack(page, rival)
    if "legal" in rival.expect("state"):
        rival.ask("act", "state", action=harmless(rival.state, page))
