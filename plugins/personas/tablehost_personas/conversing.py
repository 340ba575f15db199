"""A turn in which a persona replies to people or speaks up, and what it remembers of that."""

import time
from functools import partial
from typing import Any

from tablehost import Answer, Audience, Lang, PersonaTurn, Text, View
from tablehost_personas.attention import AROUND_ENDED, may_wake, spoken, unheard
from tablehost_personas.game import among, flowing, whispers
from tablehost_personas.memory import Memory, News, key, number
from tablehost_personas.prompt import APOLOGY
from tablehost_personas.quoting import quoted
from tablehost_personas.stages.act import told
from tablehost_personas.taking import account, attempt

DROPS = 2
"""How often a reply may be overtaken before it goes out anyway, so that a busy room still gets one."""
BURST_SECONDS = 0.3
"""The least time that a reply takes, in which the rest of a burst can overtake it."""
SEALED_LIPS = "🤐"

_RESUME = Text("Give your reply now.", "现在给出你的回应。")
_REWRITE = Text(
    "Your last try at this line gave away a secret, and nobody saw it. Reply without any part of the secret.",
    "你刚才写的那句话会泄露秘密，没有发出去。请重新回应，不要带出秘密的任何部分。",
)
_UNDONE = Text("That could not be done.", "这件事没能办成。")
_YOUR_GO = Text("A go-around is waiting for your answer to: {question}", "轮流发言正等你回答：{question}")


def converse(turn: PersonaTurn, memory: Memory) -> bool:
    """Attend to one audience. Returns whether there was anything to attend to."""
    view, lang, lines = turn.view, turn.view.lang, unheard(turn.view, memory)
    audiences = {key(line.audience): line.audience for line in view.stream} | {"": None}
    resumed = memory.unfinished in audiences
    name = str(memory.unfinished) if resumed else next(iter(lines), "")
    turn.heard, turn.audience = lines.get(name, []), audiences[name]
    woken = False
    if not turn.audience:
        # The answers in a go-around are people's lines, so the reply to them is not unprompted.
        gathered = turn.heard and AROUND_ENDED[lang] in memory.occasions and not view.around
        woken = bool(gathered or may_wake(turn.chair, view, memory))
        turn.occasions = list(memory.occasions) if woken else []
        if view.around and view.you in view.around.waiting and whispers(view):
            return turn.send({"do": "pass"}).ok
        if view.around and view.you in view.around.waiting:
            turn.occasions.append(_YOUR_GO.format(question=quoted(view.around.question, lang))[lang])
        elif view.around and not resumed:
            return False  # Its lines stay unheard until it ends.
    overheard = whispers(view) and not turn.audience
    if overheard and not turn.heard:
        return False
    if resumed and not turn.occasions:
        turn.occasions.append(_RESUME[lang])
    if not (turn.heard or turn.occasions):
        return False
    busy = flowing(view) or (view.around and not turn.audience)
    turn.may_act = bool(turn.heard or memory.leads) and not (busy or resumed or overheard)
    turn.news = [news.text for news in memory.news if _is_for(news, turn.audience)]
    exchange = _Exchange(turn, memory, woken=woken, resumed=resumed)
    if overheard:
        # It attends to the room, and answers in the ear of whoever spoke last.
        turn.audience = among(view, [str(turn.heard[-1].seat)])
    exchange.take()
    return True


class _Exchange:
    def __init__(self, turn: PersonaTurn, memory: Memory, *, woken: bool, resumed: bool) -> None:
        self._turn, self._memory, self._woken, self._resumed = turn, memory, woken, resumed
        self._view, self._audience, self._news = turn.view, turn.audience, list(turn.news)
        self._began = time.monotonic()
        self._told: int | None = None
        """Once its line is settled, how much of the turn's news that line was written from."""
        self._over = False
        turn.overtaken, turn.memory = self._overtaken, lambda turn: self._remembered(turn).stored()

    def take(self) -> None:
        turn, lang, audience = self._turn, self._view.lang, self._audience
        cause = attempt(turn, self._send)
        if turn.end == "overtaken":
            self._memory.drops += 1
            account(turn, self._memory, None, public=False)
            return
        if turn.end == "screened" and not self._resumed:
            turn.news.append(_REWRITE[lang])
        elif turn.end == "screened":
            self._over, self._told = True, len(turn.news)
            turn.send(_say(turn, SEALED_LIPS))
        elif turn.end or cause:
            self._over = True
        if cause and audience and all(channel.name != audience.name for channel in turn.view.channels):
            turn.send(_say(turn, APOLOGY + cause[lang]))
        if self._over and not audience and (around := turn.view.around) and turn.view.you in around.waiting:
            turn.send({"do": "pass"})
        account(turn, self._remembered(turn), cause, public=audience is None)

    def _send(self, turn: PersonaTurn) -> None:
        while turn.heard and (left := self._began + BURST_SECONDS - time.monotonic()) > 0:
            if self._overtaken(turn) or not turn.chair.wait(left):
                break
        if self._overtaken(turn):
            turn.end = "overtaken"
            return
        known = len(turn.news)
        for move in turn.moves:
            turn.send(move, partial(_if_refused, move, turn.view.lang))
        refused = len(turn.news) > known
        if refused and not self._resumed:
            return  # The line may announce what did not happen, so it is written again.
        self._over, self._told = True, known
        if refused:
            causes = (a.message for move, a in turn.sent if not a.ok and a.message and move["do"] != "react")
            turn.send(_say(turn, APOLOGY + next(causes, _UNDONE)[turn.view.lang]))
        elif turn.line:
            turn.send(_say(turn, turn.line))

    def _overtaken(self, turn: PersonaTurn) -> bool:
        """A turn that has made a move has to explain it, so nothing overtakes that."""
        if turn.sent or self._resumed or self._memory.drops >= DROPS:
            return False
        now, then = turn.chair.view(), self._view
        if any(request.owed and request.directive for request in now.requests):
            return True  # A game's moment does not wait for chat.
        if not self._audience and (flowing(now) > flowing(then) or bool(now.around) > bool(then.around)):
            return True
        return _newest(now, self._audience) > _newest(then, self._audience)

    def _remembered(self, turn: PersonaTurn) -> Memory:
        """The memory that is right if the server stops here."""
        memory, audience = Memory.read(self._memory.stored()), self._audience
        if self._told is not None:
            memory.news = [
                news for news in memory.news if not (news.text in self._news and _is_for(news, audience))
            ]
        fresh = turn.news[len(self._news) if self._told is None else self._told :]
        memory.news += [News(text, audience.seats if audience else None) for text in fresh]
        if any(move["do"] == "go_around" and answer.ok for move, answer in turn.sent):
            memory.opener = turn.view.you
        # Its line is written from a table that already shows what its own moves finished.
        handles = {answer.handle or move.get("target") for move, answer in turn.sent if answer.ok}
        new = [line for line in turn.view.stream if line.card and line not in self._view.stream]
        memory.own = [line.id for line in new if line.card and line.card["handle"] in handles]
        memory.unfinished = None if self._over else key(audience)
        if self._over:
            memory.drops = 0
            if turn.heard:
                memory.heard[key(audience)], memory.unanswered = number(turn.heard[-1]), 0
            if self._woken:
                memory.occasions, memory.leads = [], False
            if self._woken and not turn.heard:
                memory.woke.append(turn.chair.now())
                memory.unanswered += 1
        return memory


def _is_for(news: News, audience: Audience | None) -> bool:
    """An outcome is told once, so it waits for a turn that speaks to all whom it concerns."""
    return set(news.seats or ()) == set(audience.seats if audience else ())


def _if_refused(move: dict[str, Any], lang: Lang, answer: Answer) -> str | None:
    """A lost reaction is not worth writing the line again."""
    return None if answer.ok or move["do"] == "react" else told(move, lang, answer)


def _say(turn: PersonaTurn, text: str) -> dict[str, Any]:
    move: dict[str, Any] = {"do": "say", "text": text}
    if turn.audience is None:
        return move
    if any(channel.name == turn.audience.name for channel in turn.view.channels):
        return move | {"channel": turn.audience.name}
    return move | {"to": [seat.id for seat in turn.view.seats if seat.id in turn.audience.seats]}


def _newest(view: View, audience: Audience | None) -> int:
    return max((number(line) for line in spoken(view) if key(line.audience) == key(audience)), default=0)
