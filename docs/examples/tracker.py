#!/usr/bin/env python3
"""A BlindSearch bot that tracks the fleets that are still possible, and beats `greedy`."""
from collections import Counter

import highwave


def chances(seat: highwave.Seat, whose: int) -> dict[highwave.Ship, float]:
    """How likely each ship is to be on each square with each life, from a sample of the fleets."""
    fleets = seat.fleets(whose)
    sample = seat.random.sample(fleets, min(200, len(fleets)))
    counts = Counter(ship for fleet in sample for ship in fleet)
    return {ship: count / len(sample) for ship, count in counts.items()}


def in_reach(one: str, other: str) -> bool:
    return all(abs(ord(a) - ord(b)) <= 1 for a, b in zip(one, other))


def choose(seat: highwave.Seat) -> str:
    enemy, exposed = chances(seat, 1 - seat.number), chances(seat, seat.number)
    own = {ship["ship"]: ship for ship in seat.view()["fleets"][seat.number]}

    def damage(at: str, power: int) -> float:
        """What a shot is expected to take, with 2 more for a sinking."""
        return sum(chance * (power if power < ship.life else ship.life + 2)
                   for ship, chance in enemy.items() if ship.at == at)

    def danger(name: str, at: str) -> float:
        """The firepower that can reach a square, times how sure the enemy is of that ship."""
        sure = sum(chance for ship, chance in exposed.items()
                   if (ship.name, ship.at) == (name, own[name]["at"]))
        return sure * sum(chance * min(int(own[ship.name]["power"]), int(own[name]["life"]))
                          for ship, chance in enemy.items() if in_reach(ship.at, at))

    def score(action: str) -> float:
        verb, name, at, *power = action.split()
        if verb == "fire":
            return damage(at, int(power[0]))
        return danger(name, own[name]["at"]) - danger(name, at) + seat.random.random() / 100

    return max(seat.legal(), key=score)


if __name__ == "__main__":
    highwave.run(choose, game="blindsearch")
