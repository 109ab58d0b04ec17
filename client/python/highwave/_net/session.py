"""Finding matches and playing them, across connections."""
from __future__ import annotations

import contextlib
import secrets
import time

from .._match import games
from .._seat import Json
from . import keys
from .channel import dial
from .link import TICK, Link, cause
from .options import Options
from .problems import Failed, Lost, say, warn
from .thinker import Thinker, Turn
from .trust import Trust

GIVE_UP_SECONDS = 30 * 60
FIRST_BACK_OFF, BACK_OFF_MAX = 0.1, 3.0
FLEETING = ("id", "legal", "ms_left", "clocks")


class Session:
    def __init__(self, options: Options, thinker: Thinker) -> None:
        self.options, self.thinker = options, thinker
        self.trust = Trust(options.address, options.fingerprint, options.password is not None)
        self.name, self.last_game = options.name, ""
        self.played, self.has_failed = 0, False
        self.once = secrets.token_hex(16)  # makes the next request for a place safe to repeat
        self.entry: str | None = None      # the token for the tournament
        self.challenges: list[str] = []
        self.seated: Json | None = None
        self.turn: Turn | None = None

    def run(self) -> None:
        """The first connection must succeed; later ones are tried for as long as makes sense."""
        back_off, down_since, was_up = 0.0, None, False
        while not self.thinker.is_stopped:
            began = time.monotonic()
            try:
                with contextlib.closing(self.connect()) as link:
                    if was_up:
                        warn("connected again")
                    was_up, down_since = True, None
                    return self.work(link)
            except (Lost, OSError) as error:
                why = f"{self.options.address}: {getattr(error, 'strerror', None) or error}"
            now = time.monotonic()
            if down_since is None and was_up:
                warn(f"{why}; trying again")
                down_since, back_off = now, back_off if now - began < TICK else 0
            if down_since is None or (now - down_since > GIVE_UP_SECONDS and
                                      not self.options.available):
                raise Failed(why)
            time.sleep(back_off)
            back_off = min(BACK_OFF_MAX, 2 * back_off or FIRST_BACK_OFF)

    def connect(self) -> Link:
        """A server that is not known by its key must say who it is before it gets the password."""
        while True:
            with contextlib.ExitStack() as undo:
                channel = dial(self.options.address, self.trust.expects_tls)
                link = Link(channel, self.thinker.bell, self.notice)
                undo.callback(link.close)
                is_known = self.trust.meet(channel)
                answer = link.ask("hello", protocol=1, name=self.options.name, bot=True,
                                  **(self.trust.secrets(self.options.password) if is_known else {}))
                self.trust.hear(answer)
                if answer["type"] == "welcome":
                    link.welcome = answer
                    self.trust.remember(answer)
                    undo.pop_all()
                    return link
                if answer.get("code") != "unauthorized":
                    raise Failed(cause(answer))
                if is_known or not self.options.password:
                    raise Failed(cause(answer) + (
                        "" if self.options.password else "; give it with --password-file"))

    def notice(self, message: Json) -> None:
        if self.thinker.is_stopped:
            raise Failed("stopped")
        if message["type"] == "challenged":
            self.challenges.append(message["match"])
        elif message["type"] == "announcement":
            warn(f"the host says: {message['text']}")
        elif message["type"] == "signed_out":
            raise Failed(f"the player {self.name} was deleted, or has a new key")

    def work(self, link: Link) -> None:
        if self.options.record:
            self.name = keys.sign_in(link, self.trust.server_id or "", self.options.name)
        if self.options.available:
            offered = [self.options.game] if self.options.game else [
                game for game in link.welcome["games"] if game in games()]
            link.demand("be_available", games=offered)
            say(f"{self.name} is available for {' and '.join(offered)}")
        if self.seated:
            self.resume(link, self.seated)
        while self.options.games is None or self.played < self.options.games:
            if not (seated := self.find_match(link)):
                break
            self.seated, self.once = seated, secrets.token_hex(16)
            say(f"{seated['match']}: seat {seated['seat']} of {seated['game']}")
            self.play(link, seated)
        if self.options.record and self.last_game:
            self.tell_rating(link)

    def find_match(self, link: Link) -> Json | None:
        options = self.options
        if options.tournament:
            return self.await_pairing(link, options.tournament)
        if options.available:
            return self.await_challenge(link)
        if options.against:
            seated = link.demand("create", game=options.game, bots=[{"level": options.against}],
                                 once=self.once)
            if "revision" not in link.welcome:  # release 0.1 ignores `bots`
                link.demand("add_bot", level=options.against)
            return seated
        answer = link.ask("join", match=options.match, once=self.once,
                          game=None if options.match else options.game)
        if answer["type"] == "error":
            raise Failed("that is a tournament's code; give it with --tournament"
                         if answer.get("tournament") else cause(answer))
        return answer

    def await_pairing(self, link: Link, code: str) -> Json | None:
        message = link.demand("enter_tournament", tournament=code, token=self.entry,
                              once=None if self.entry else self.once)
        if message["type"] == "entered" and not self.entry:
            self.entry = message["token"]
            say(f"{code}: entered as {self.name}")
        while message["type"] not in ("seated", "tournament_over"):
            message = link.receive()
        if message["type"] == "seated":
            return message
        say(f"{code}: the tournament is over")
        return None

    def await_challenge(self, link: Link) -> Json:
        while True:
            while not self.challenges:
                link.receive()
            answer = link.ask("join", match=self.challenges[0], once=self.once)
            del self.challenges[0]
            if answer["type"] == "seated":
                return answer

    def resume(self, link: Link, seated: Json) -> None:
        answer = link.ask("resume", match=seated["match"], token=seated["token"])
        if answer["type"] == "error":
            self.give_up(seated, answer)
        else:
            link.send("ping", id="caught up")
            self.play(link, seated)

    def give_up(self, seated: Json, error: Json) -> None:
        self.seated = self.turn = None
        if self.options.match or error.get("code") == "damaged":
            raise Failed(cause(error))
        warn(f"{seated['match']}: {cause(error)}")

    def play(self, link: Link, seated: Json) -> None:
        stream: list[Json] = []
        asked: int | None = None  # the id of the request that answers self.turn
        is_due = False
        while (message := link.receive())["type"] not in ("over", "left"):
            kind = message["type"]
            if kind in ("start", "state"):
                lasting = {key: value for key, value in message.items() if key not in FLEETING}
                stream = [lasting] if kind == "start" else [*stream, lasting]
                link.desist()
                is_due = "legal" in message
                # After a reconnection, what is being thought about may still hold.
                if is_due and not (self.turn and self.turn.stream == stream):
                    self.turn = Turn(seated["seat"], stream, message, time.monotonic())
                    self.thinker.submit(self.turn)
            elif kind == "draw_offered" and message["seat"] != seated["seat"]:
                link.send("answer_draw", accept=False)
            elif kind == "pong" and "id" in message and not stream and self.options.takes_any:
                # Another bot may have opened a match meanwhile, and both would wait for ever.
                link.insist("leave")
            elif message.get("match_gone"):
                link.desist()
                return self.give_up(seated, message)
            elif message.get("code") == "illegal_action" and self.turn and (
                    message.get("id") == asked):
                warn(f"choose() returned {self.turn.action!r}: {cause(message)}")
                self.turn.has_failed = is_due = True
            if is_due and self.turn and (self.turn.has_failed or self.turn.action is not None):
                asked, is_due = self.answer(link, self.turn), False
        link.desist()
        if message["type"] == "over":
            self.finish(seated, stream, message)
        self.seated = self.turn = None

    def answer(self, link: Link, turn: Turn) -> int:
        if not turn.has_failed:
            return link.insist("act", action=turn.action and turn.action[:1000],
                               ply=turn.newest["ply"])
        self.has_failed = True
        if self.options.match:  # an arena must see a crash, and not a resignation
            raise Failed("choose() failed")
        return link.insist("resign")

    def finish(self, seated: Json, stream: list[Json], over: Json) -> None:
        winner, seat = over["winner"], seated["seat"]
        outcome = "drew with" if winner is None else "beat" if winner == seat else "lost to"
        moves = stream[-1]["ply"]
        say(f"{seated['match']}: {outcome} {stream[0]['players'][1 - seat]['name']} after {moves} "
            f"move{'' if moves == 1 else 's'} ({over['reason']})")
        self.played, self.last_game = self.played + 1, seated["game"]
        if self.has_failed and not (self.options.tournament or self.options.available):
            raise Failed("choose() failed, so the match was resigned")

    def tell_rating(self, link: Link) -> None:
        offset = 0
        while offset is not None:
            page = link.demand("list_players", game=self.last_game, offset=offset, limit=50)
            for player in page["players"]:
                if player["name"] == self.name:
                    say("{name} is rated {rating} at {game}: won {wins}, drew {draws}, lost "
                        "{losses}".format(**{**player, "game": self.last_game}))
                    return
            offset = page["next"]
