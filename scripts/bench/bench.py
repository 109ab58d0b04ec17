"""bench.py BUILD [PART ...]: for docs/figures.md. main() lists the parts."""
import contextlib
import functools
import itertools
import multiprocessing
import os
import pty
import resource
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from loads import flood, handshake_flood, play_at_full_speed, play_in_tournament
from rig import (BUILD, HARMLESS_GRID, SERVER, Client, Match, Message, Process, line_of, running,
                 scratch, server_on)

IDLE_MATCHES = 4000


def times_ms(job: Callable[[], object], count: int) -> list[float]:
    times = []
    for _ in range(count):
        began = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - began))
    return sorted(times)


def mean_move_ms(server: Process, match: Match) -> tuple[float, float]:
    """The wait, and the server's CPU time during it, of a move every 10 ms for three seconds."""
    waits, cpu_ms = [], []
    for _ in range(300):
        time.sleep(0.01)
        before = server.exact_cpu_ms()
        waits += times_ms(match.move, 1)
        cpu_ms.append(server.exact_cpu_ms() - before)
    return statistics.mean(waits), statistics.mean(cpu_ms)


def beside(server: Process, name: str, nuisance: Callable[[], None], after: float = 0) -> None:
    match = Match(server)
    quiet = mean_move_ms(server, match)
    server.longest_pass_ms()
    pest = multiprocessing.Process(target=nuisance, daemon=True)
    pest.start()
    time.sleep(after)
    busy = mean_move_ms(server, match)
    assert pest.is_alive()
    pest.terminate()
    pest.join()
    print(f"  {name}: longest pass {server.longest_pass_ms():.1f} ms of CPU; a move takes "
          f"{busy[1] / quiet[1]:.1f} times the quiet {quiet[1]:.2f} ms of CPU, and "
          f"{busy[0] / quiet[0]:.1f} times the quiet {quiet[0]:.2f} ms of waiting")


def cpu_per_move(process: Process, *options: str) -> float:
    before = process.cpu_us()
    moves = process.load("--seconds=4", *options)
    return (process.cpu_us() - before) / moves


def cpu() -> None:
    rounds = []
    for _ in range(3):
        with scratch() as data, server_on(data) as server, running(BUILD / "bench/relay") as relay:
            rounds.append((cpu_per_move(server), cpu_per_move(relay, "--relay")))
    ours, floor = sorted(rounds, key=lambda pair: pair[0] / pair[1])[1]
    print(f"CPU for a move: {ours:.0f} us, {ours / floor:.1f} times the relay's {floor:.1f}")


def idle() -> None:
    with scratch() as data, server_on(data) as server:
        empty = server.memory_kb()
        matches = [Match(server, ("blindsearch", "laserwars")[i % 2]) for i in range(IDLE_MATCHES)]
        for match in matches:
            match.move()
        each = (server.memory_kb() - empty) / len(matches)
        waits = times_ms(Match(server).move, 4000)
    print(f"among {len(matches)} idle matches: {each:.1f} kB each; a move waits "
          f"{statistics.median(waits):.2f} ms, p99 {waits[len(waits) * 99 // 100]:.2f} ms")


def connection_cost(encrypted: bool) -> tuple[float, float]:
    """The memory in kB of one that is idle, and the CPU time in microseconds to open it."""
    with scratch() as data, server_on(data) as server:
        clients = [Client(server, tls=encrypted) for _ in range(100)]
        memory, cpu_us = server.memory_kb(), server.cpu_us()
        clients += [Client(server, tls=encrypted) for _ in range(2000)]
        return (server.memory_kb() - memory) / 2000, (server.cpu_us() - cpu_us) / 2000


def https_flood() -> None:
    """With an RSA key, which is the costliest that is usual."""
    with scratch() as data:
        both = f"{data}/both.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj",
                        "/CN=bench", "-keyout", both, "-out", both], check=True,
                       capture_output=True)
        with server_on(data, "--limit-loopback", "--https=127.0.0.1:0", "--tls-cert", both,
                       "--tls-key", both, timed=True) as server:
            port = server.read_port()
            beside(server, "HTTPS handshakes", lambda: handshake_flood(port, "127.0.0.2"))


def tls() -> None:
    rounds = []
    for _ in range(3):
        with scratch() as one, server_on(one) as first, scratch() as two, server_on(two) as second:
            rounds.append((cpu_per_move(first, "--tls"), cpu_per_move(second)))
    ours, plain = sorted(rounds, key=lambda pair: pair[0] / pair[1])[1]
    print(f"CPU for a move with TLS: {ours:.0f} us, {ours / plain:.2f} times the plain {plain:.0f}")
    for name, encrypted in (("with TLS", True), ("in plain text", False)):
        memory, cpu_us = connection_cost(encrypted)
        print(f"a connection {name}: {memory:.1f} kB when idle, {cpu_us:.0f} us to open and greet")
    with scratch() as data, server_on(data, "--limit-loopback", timed=True) as server:
        print("with 60 sockets of one address sending:")
        beside(server, "handshakes", lambda: handshake_flood(server.port, "127.0.0.2"))
    https_flood()


def restarts(data: str) -> tuple[float, float]:
    """The median time to listen, and memory in MiB."""
    samples = []
    for _ in range(11):
        with server_on(data) as server:
            samples.append((server.start_ms, server.memory_kb() / 1024))
    times, sizes = zip(*samples)
    return statistics.median(times), statistics.median(sizes)


def start() -> None:
    with scratch() as data:
        with server_on(data) as server:
            first = server.start_ms
        again, memory = restarts(data)
    print(f"with no match: {memory:.1f} MiB; listens after {again:.0f} ms "
          f"({first:.0f} ms when it makes its folder)")


def first_board_ms(home: str) -> float:
    master, terminal = pty.openpty()
    began, screen = time.perf_counter(), b""
    with subprocess.Popen([BUILD / "bin/highwave", "play", "blindsearch"], stdin=terminal,
                          stdout=terminal, env={"HOME": home, "TERM": "xterm-256color"}) as client:
        while b"6/6" not in screen:  # the battleship's life
            screen += os.read(master, 65536)
        took = 1000 * (time.perf_counter() - began)
        client.terminate()
    os.close(master)
    os.close(terminal)
    return took


def play() -> None:
    with scratch() as home:
        times = [first_board_ms(home) for _ in range(11)]
    print(f"highwave play to the first board: {statistics.median(times):.0f} ms "
          f"({times[0]:.0f} ms for a new user)")


def everyday_jobs(server: Process) -> dict[str, Callable[[], object]]:
    client = Client(server)
    return {"move": Match(server).move,
            "lobby": lambda: client.ask("matches", type="list_matches", status="finished"),
            "records": lambda: client.ask("players", type="list_players", game="blindsearch"),
            "one player's matches": lambda: client.ask("matches", type="list_matches",
                                                       status="finished", player="p0")}


def compare_stores(small: str, large: str) -> None:
    """Alternates between the two, so that a change in the machine's speed affects both."""
    print("with 10,000 and 100,000 stored:")
    print(f"  start-up {restarts(small)[0]:.1f} and {restarts(large)[0]:.1f} ms")
    with server_on(small) as first, server_on(large) as second:
        jobs = everyday_jobs(first), everyday_jobs(second)
        for name in jobs[0]:
            turns = [[times_ms(side[name], 1)[0] for side in jobs] for _ in range(500)]
            few, many = map(statistics.median, zip(*turns))
            print(f"  {name} {few:.2f} and {many:.2f} ms")


def history() -> None:
    """One server plays them all, and a backup keeps its database as it was at 10,000."""
    with scratch() as large, scratch() as small:
        with server_on(large) as server:
            server.load("--recorded", "--max-moves=10", "--total=10000")
            early = server.memory_kb()
            subprocess.run([SERVER, "--data", large, "--backup", f"{small}/highwave.db"],
                           check=True, stdout=subprocess.DEVNULL)
            server.load("--recorded", "--max-moves=10", "--total=90000")
            print(f"memory after 10,000 matches {early / 1024:.1f} MiB, "
                  f"after 100,000 {server.memory_kb() / 1024:.1f} MiB")
        compare_stores(small, large)


def crowded_match(server: Process, number: int, plies: int) -> Message:
    """A finished match on the largest grid, full of mirrors. Returns the creator's `seated`."""
    grid = {"size": 26, "ships": [{"at": "A1", "facing": "N"}, {"at": "Z26", "facing": "S"}],
            "mirrors": [{"at": f"{column}{row}", "tilt": "backslash"}
                        for column in "BCDEFGHIJKLMNOPQRSTUVWXY" for row in range(2, 26)]}
    seats = [Client(server, f"127.0.{seat + 1}.{number}") for seat in range(2)]
    seated = seats[0].ask("seated", type="create", game="laserwars", seat=0,
                          settings={"grid": grid})
    seats[1].ask("state", type="join", match=seated["match"])
    seats[0].wait_for("state")
    for ply in range(plies):
        seats[ply % 2].ask("state", type="act", action="rotate left")
        seats[1 - ply % 2].wait_for("state")
    seats[0].ask("over", type="resign")
    return seated


def fair() -> None:
    """Each flood comes from an address of its own, with its allowances full."""
    with scratch() as data, server_on(data, "--limit-loopback", "--http=127.0.0.1:0",
                                      timed=True) as server:
        web_port = server.read_port()
        seated = [crowded_match(server, 1 + i, 0 if i else 200) for i in range(50)][0]
        hello = line_of(type="hello", protocol=1, name="pest")
        page = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
        floods = {
            "16 kB lines, no hello": (b"", line_of(type="ping", pad=[1] * 8000)),
            "64 kB lines, no hello": (b"", line_of(type="ping", pad=[{}] * 21000)),
            "blank lines": (hello, b"\n"),
            "pings": (hello, line_of(type="ping")),
            "pages of 50 full grids": (hello, line_of(type="list_matches", status="finished",
                                                      limit=50)),
            "a full grid's log": (hello, line_of(type="watch", match=seated["match"])),
            "its seat's stream": (hello, line_of(type="resume", match=seated["match"],
                                                 token=seated["token"])),
            "grids that cannot be made": (hello, line_of(type="create", game="laserwars", settings={
                "size": 26, "mirrors": 0, "bombs": 338, "start_energy": 100})),
            "HTTP requests": (b"", page + b"\r\n"),
            "HTTP headers": (b"", page + b"a:b\r\n" * 3000 + b"\r\n")}
        print("with 60 sockets of one address sending:")
        for number, (name, lines) in enumerate(floods.items()):
            port = web_port if name.startswith("HTTP") else server.port
            beside(server, name, functools.partial(flood, port, f"127.0.0.{number + 2}", *lines))
        beside(server, "moves", lambda: play_at_full_speed(server, "127.0.3.1"), after=2)


def tournament() -> None:
    for form, think_s in itertools.product(("round_robin", "timed"), (0.1, 0)):
        with scratch() as data, server_on(data, timed=True) as server:
            organizer = Client(server)
            own = organizer.ask("tournament_created", type="create_tournament", game="laserwars",
                                format=form, minutes=10,
                                settings={"grid": HARMLESS_GRID, "max_moves": 20})
            organizer.ask("tournament", **own | {"type": "start_tournament"})
            bots = functools.partial(play_in_tournament, server, own["tournament"], think_s)
            beside(server, f"200 bots that think {1000 * think_s:.0f} ms, {form}", bots, after=8)
            time.sleep(0.5)
            before = server.exact_cpu_ms()
            report = organizer.ask("tournament", **own | {"type": "get_tournament"})
            print(f"    then {len(report['standings'])} standings and {len(report['matches'])} of "
                  f"{len(report['matches']) + (report['next'] or 0)} matches take "
                  f"{server.exact_cpu_ms() - before:.1f} ms of CPU")


def store_finished_tournament(data: str, matches: int) -> str:
    """Of 200 entrants. The results are written straight to the database. Returns its code."""
    with server_on(data) as server:
        organizer = Client(server)
        own = organizer.ask("tournament_created", type="create_tournament", game="laserwars",
                            format="timed", minutes=10)
        code: str = own["tournament"]
        for _ in range(200):
            Client(server).ask("entered", type="enter_tournament", tournament=code)
    rows = [(code, i, i % 200, (i + 1 + i // 200 % 199) % 200, i % 3) for i in range(matches)]
    with contextlib.closing(sqlite3.connect(f"{data}/highwave.db")) as database, database:
        database.execute("UPDATE tournaments SET status = 2")
        database.executemany("INSERT INTO pairings VALUES (?, ?, ?, ?, NULL, ?, 'forfeit')", rows)
    return code


def first_read_ms(data: str, code: str) -> float:
    with server_on(data) as server:
        client, before = Client(server), server.exact_cpu_ms()
        client.ask("tournament", type="get_tournament", tournament=code)
        return server.exact_cpu_ms() - before


def finished() -> None:
    for matches in (2000, 100000):
        with scratch() as data:
            code = store_finished_tournament(data, matches)
            times = [first_read_ms(data, code) for _ in range(5)]
        print(f"a finished tournament of {matches} matches is read in "
              f"{statistics.median(times):.0f} ms of CPU")


def puzzle_ms(game: str, moves: int, seed: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([BUILD / "bin/highwave-bot", "puzzles", f"--game={game}", "--count=1",
                    f"--moves={moves}", f"--seed={seed}"], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def puzzles() -> None:
    for game, moves in itertools.product(("laserwars", "blindsearch"), (1, 2, 3)):
        times = [puzzle_ms(game, moves, seed) for seed in range(60)]
        print(f"a {game} puzzle with --moves {moves}: median {statistics.median(times):.0f} ms of "
              f"CPU, most {max(times):.0f}")


def main() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    for part in (cpu, idle, tls, start, play, history, fair, tournament, finished, puzzles):
        if part.__name__ in sys.argv[2:] or len(sys.argv) == 2:
            part()


if __name__ == "__main__":
    main()
