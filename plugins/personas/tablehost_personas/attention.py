"""What a persona notices between turns: people's lines, outcomes, and occasions to speak unprompted."""

from tablehost import Chair, LineView, Text, View, limits
from tablehost_personas.game import flowing, parts, personas, under_way, voices, whispers
from tablehost_personas.memory import Memory, News, key, number
from tablehost_personas.quoting import quoted
from tablehost_personas.table import outcome

WAKES_A_MINUTE = 4
MOST_UNANSWERED = 10
NUDGE_SECONDS = 60

_OPENING = Text(
    "You have just taken your seat. Greet the room briefly, in a way that fits what it is doing.",
    "你刚刚入座。结合房间里正在发生的事，简短地打个招呼。",
)
_PART = Text(
    "The scene has just begun. Open it in your part, as your brief describes.",
    "场景刚刚开始。按你的要点，以所扮演的身份开场。",
)
_FINISHED = Text(
    "A card has just finished. Respond to its result, and carry on if you are running something.",
    "有卡片刚刚结束。回应它的结果；如果你正在带一个活动，就接着往下带。",
)
AROUND_ENDED = Text(
    "The go-around is over. Respond once to the answers as a whole, then move things on.",
    "轮流发言结束了。把大家的回答合起来回应一次，然后往下推进。",
)
_STRAGGLER = Text(
    "Card {handle} has been waiting a while. Nudge whoever it awaits, once and kindly.",
    "卡片 {handle} 已经等了一阵子。友好地提醒一下还没回应的人。",
)
_RESULT = Text("Result of {handle}: {result}", "{handle} 的结果：{result}")


def spoken(view: View) -> list[LineView]:
    """Only people's lines call for a reply, so personas cannot set each other off."""
    people = {seat.id for seat in (*view.seats, *view.former) if not seat.mind}
    return [line for line in view.stream if line.kind == "say" and line.seat in people]


def unheard(view: View, memory: Memory) -> dict[str, list[LineView]]:
    """By audience, the public one last."""
    found: dict[str, list[LineView]] = {}
    for line in spoken(view):
        if number(line) > memory.heard.get(key(line.audience), 0) and line.id not in memory.taken:
            found.setdefault(key(line.audience), []).append(line)
    return dict(sorted(found.items(), key=lambda item: not item[0]))


def notice(chair: Chair, view: View, memory: Memory) -> None:
    """Take in what has happened since it last looked. What its `own` moves caused is no occasion."""
    if not memory.noticed:
        _arrive(view, memory)
    _watch_game(view, memory)
    had_part, memory.part = memory.part, view.you in parts(view)
    if memory.part and not had_part:
        memory.occasions = [_PART[view.lang]]
    for line in view.stream:
        stream = "private" if line.audience else "public"
        if number(line) <= memory.noticed[stream]:
            continue
        memory.noticed[stream] = number(line)
        if (card := line.card) and not card.get("directed") and line.id not in memory.own:
            result = _RESULT.format(handle=card["handle"], result=outcome(card, view))
            memory.news.append(News(result[view.lang], line.audience.seats if line.audience else None))
            if (watched := memory.watched.get(card["handle"])) and line.at < watched[1]:
                memory.unanswered = 0  # It ended early, and not by this persona's hand.
            if not line.audience and _attends(view, card["creator"]):
                _occasion(view, memory, _FINISHED, leads=card["creator"] == view.you)
        elif line.topic == "around" and not view.around:
            if _attends(view, memory.opener):
                _occasion(view, memory, AROUND_ENDED, leads=memory.opener == view.you)
            else:
                memory.heard[""] = max(memory.heard.get("", 0), number(line))
    memory.opener = view.around.opener if view.around else None
    audiences = {"", *(key(line.audience) for line in view.stream)}
    memory.heard = {audience: last for audience, last in memory.heard.items() if audience in audiences}
    _watch_taps(chair, view, memory)
    _watch_stragglers(chair, view, memory)


def may_wake(chair: Chair, view: View, memory: Memory) -> bool:
    """Whether its occasions may be spoken to now. Those that only come too soon are kept for later."""
    if not view.wake or flowing(view) or whispers(view) or memory.unanswered >= MOST_UNANSWERED:
        memory.occasions, memory.leads = [], False
    if not memory.occasions or view.around:
        return False
    memory.woke = [at for at in memory.woke if at + 60 > chair.now()]
    if len(memory.woke) >= WAKES_A_MINUTE:
        chair.alarm(memory.woke[0] + 60)
        return False
    return True


def _arrive(view: View, memory: Memory) -> None:
    """What was said before the notice of its arrival is history, and calls for no reply."""
    name = view.names[str(view.you)]
    notices = (line for line in view.stream if line.kind == "notice" and not line.audience)
    arrived = max((number(line) for line in notices if line.text and name in line.text.en), default=0)
    memory.noticed = {"public": arrived, "private": 0}
    memory.heard[""] = arrived
    _occasion(view, memory, _OPENING)


def _attends(view: View, owner: str | None) -> bool:
    """A persona attends to what it began, and the longest-seated one to everything else."""
    cast = voices(view)
    return view.you == (owner if owner in cast else next(iter(cast), None))


def _occasion(view: View, memory: Memory, why: Text, *, leads: bool = False) -> None:
    memory.leads |= leads
    if why[view.lang] not in memory.occasions:
        memory.occasions.append(why[view.lang])


def _watch_game(view: View, memory: Memory) -> None:
    """A line that the game was waiting for is a move, which the host answers in a moment and not in chat."""
    game = view.game or {}
    if game.get("host") != view.you:
        return
    awaited = list(game.get("awaiting", ())) if under_way(view) else []
    facts = quoted([request.facts for request in view.requests if request.facts], view.lang)
    served = set(memory.awaited) - set(awaited)
    waiting = unheard(view, memory).get("", [])
    for line in waiting:
        new = number(line) > memory.noticed["public"]
        if (new and line.seat in served) or quoted(line.text, view.lang) in facts:
            memory.taken.append(line.id)
            served.discard(str(line.seat))
    memory.awaited = awaited
    memory.taken = [
        line.id for line in view.stream if line.id in memory.taken and number(line) > memory.heard.get("", 0)
    ]


def _watch_taps(chair: Chair, view: View, memory: Memory) -> None:
    """An answer on a card is a sign of life, as a line is. A view shows only how many are still awaited."""
    cast, watched = personas(view), {}
    for card in view.cards:
        if not (awaited := card.get("awaited")) or card.get("audience"):
            continue
        # Any persona may be among those whom an anonymous card awaits.
        people = awaited - sum(seat in cast for seat in card.get("awaiting", cast))
        # The card may have been down a while when it is first seen.
        due = card.get("deadline") or chair.now() + limits.SILENCE.most / 2
        first, due = memory.watched.get(card["handle"], (people, due))
        if (people if "awaiting" in card else awaited) < first:
            memory.unanswered = 0
        if first > 0:
            watched[card["handle"]] = (first, due)
    memory.watched = watched


def _watch_stragglers(chair: Chair, view: View, memory: Memory) -> None:
    waiting = [
        card["handle"]
        for card in view.cards
        if card.get("awaited") and not (card.get("audience") or card.get("directed"))
        if card["creator"] == view.you and card.get("awaiting") != [view.you]
    ]
    memory.nudges = {handle: memory.nudges.get(handle, chair.now() + NUDGE_SECONDS) for handle in waiting}
    for handle, due in memory.nudges.items():
        if due is not None and due <= chair.now():
            memory.nudges[handle] = None
            _occasion(view, memory, _STRAGGLER.format(handle=quoted(handle, view.lang)))
        elif due is not None:
            chair.alarm(due)
