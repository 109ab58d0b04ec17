#!/usr/bin/env python3
"""A highwave bot for both games. Make choose() cleverer, and it is yours."""
import argparse
import json
import random
import socket
from typing import Any


def choose(state: dict[str, Any]) -> str:
    """One of state["legal"]. state["view"] is the board, and state["events"] the last move."""
    actions: list[str] = state["legal"]
    return random.choice([action for action in actions if action.startswith("fire")] or actions)


def send(**message: object) -> None:
    server.sendall(json.dumps(message).encode() + b"\n")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--connect", default="localhost:7455", metavar="HOST:PORT")
parser.add_argument("--match", metavar="CODE", help="else any open match of --game")
parser.add_argument("--tournament", metavar="CODE", help="play until it is over")
parser.add_argument("--game", default="blindsearch")
parser.add_argument("--name", default="example")
args = parser.parse_args()
host, _, port = args.connect.rpartition(":") if ":" in args.connect else (args.connect, "", "")
server = socket.create_connection((host.strip("[]"), int(port or 7455)))
join = {"type": "join", **({"match": args.match} if args.match else {"game": args.game})}
entry = {"type": "enter_tournament", "tournament": args.tournament}
send(type="hello", protocol=1, name=args.name, bot=True)
send(**(entry if args.tournament else join))
for message in map(json.loads, server.makefile("rb")):
    kind = message["type"]
    if kind == "entered":
        entry["token"] = message["token"]
    elif kind == "seated":
        print("seat", message["seat"], "in match", message["match"], flush=True)
    elif kind == "state" and "legal" in message:
        send(type="act", action=choose(message), ply=message["ply"])
    elif kind == "error" and message["code"] != "stale_ply" and "out_of_place" not in message:
        raise SystemExit(message["message"])  # those two only mean that a move came too late
    elif kind == "over":
        print("winner:", message["winner"], "reason:", message["reason"])
    if kind == "over" and args.tournament:
        send(**entry)  # ready for the next match
    elif kind in ("over", "tournament_over"):
        raise SystemExit
raise SystemExit("the server closed the connection")
