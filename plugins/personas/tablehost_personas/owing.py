"""A turn in which a persona answers a card or a game."""

import json

from tablehost import Failure, PersonaTurn, Request, Text, View
from tablehost_personas.game import among
from tablehost_personas.memory import Memory, number
from tablehost_personas.moments import LINE, in_the_open, is_ruling, is_turn_to_speak, is_voiced
from tablehost_personas.taking import account, attempt

ATTEMPTS = 3
ATTEMPT_SECONDS = 15

_REFUSED = Text("The room refused its answer.", "它的回答被房间拒绝了。")


def settle(turn: PersonaTurn, memory: Memory) -> bool:
    """Answer one thing that is owed. Returns whether there was one to try."""
    chair, owed = turn.chair, _owed(turn.view)
    memory.failed = {name: tries for name, tries in memory.failed.items() if name in owed}
    for name, requests in owed.items():
        failures, due = memory.failed.get(name, (0, 0))
        if failures >= ATTEMPTS:
            continue
        if due > chair.now():
            chair.alarm(due)
            continue
        turn.requests, turn.overtaken = requests, _has_passed
        public = in_the_open(turn.view, requests[0])
        if requests[0].audience is not None:
            turn.audience = among(turn.view, requests[0].audience)
        cause = attempt(turn, _send)
        if (cause or turn.end or not turn.sent) and not _has_passed(turn) and not _give_way(turn):
            memory.failed[name] = (failures + 1, chair.now() + ATTEMPT_SECONDS)
        if is_voiced(requests[0]) and (turn.view.game or {}).get("over"):
            # The last moment is the host's reply to the game's last lines.
            memory.heard[""] = max((number(n) for n in turn.view.stream if not n.audience), default=0)
        account(turn, memory, cause, public=public)
        return True
    return False


def _owed(view: View) -> dict[str, list[Request]]:
    """Each thing that is owed, with the ways of answering it."""
    owed: dict[str, list[Request]] = {}
    for request in view.requests:
        if request.owed:
            owed.setdefault(request.move.get("target") or json.dumps(request.move), []).append(request)
    return owed


def _has_passed(turn: PersonaTurn) -> bool:
    return all(request.move != turn.requests[0].move for request in turn.chair.view().requests)


def _send(turn: PersonaTurn) -> None:
    request = turn.requests[0]
    if _has_passed(turn):
        turn.end = "overtaken"
        return
    moves = list(turn.moves)
    if turn.line and is_ruling(request):
        moves = [move | {LINE: turn.line} if request.move.items() <= move.items() else move for move in moves]
    elif turn.line:
        moves.append(({"do": "say"} if is_turn_to_speak(request) else request.move) | {LINE: turn.line})
    for move in moves:
        if not turn.send(move).ok and not _has_passed(turn):
            raise Failure(_REFUSED)


def _give_way(turn: PersonaTurn) -> bool:
    """Let the game go on without its words, if the game allows that."""
    request = turn.requests[0]
    move = request.move if is_turn_to_speak(request) else request.move | {"skip": True}
    return any(offer.move == move for offer in turn.chair.view().requests) and turn.send(move).ok
