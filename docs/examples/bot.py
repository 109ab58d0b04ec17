#!/usr/bin/env python3
"""A highwave bot for both games. Make choose() cleverer, and it is yours."""
import argparse
import json
import random
import socket
import sys
from typing import Any


def choose(state: dict[str, Any]) -> str:
    """One of state["legal"]. state["view"] is the board, and state["events"] the last move."""
    actions: list[str] = state["legal"]
    return random.choice([action for action in actions if action.startswith("fire")] or actions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connect", default="localhost:7455", metavar="HOST:PORT")
    parser.add_argument("--match", metavar="CODE", help="else any open match of --game")
    parser.add_argument("--game", default="blindsearch")
    parser.add_argument("--name", default="example")
    args = parser.parse_args()
    host, _, port = args.connect.rpartition(":") if ":" in args.connect else (args.connect, "", "")

    with socket.create_connection((host.strip("[]"), int(port or 7455))) as server:
        def send(**message: object) -> None:
            server.sendall(json.dumps(message).encode() + b"\n")

        send(type="hello", protocol=1, name=args.name, bot=True)
        send(type="join", **({"match": args.match} if args.match else {"game": args.game}))
        for line in server.makefile("rb"):
            message = json.loads(line)
            if message["type"] == "seated":
                print("seat", message["seat"], "in match", message["match"], flush=True)
            elif message["type"] == "state" and "legal" in message:
                send(type="act", action=choose(message), ply=message["ply"])
            elif message["type"] == "error" and message["code"] != "stale_ply":
                sys.exit(message["message"])
            elif message["type"] == "over":
                print("winner:", message["winner"], "reason:", message["reason"])
                return
    sys.exit("the server closed the connection")


if __name__ == "__main__":
    main()
