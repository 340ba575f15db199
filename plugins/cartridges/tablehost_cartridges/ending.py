"""How a game stops: a declared ending, or an abort through one of its three doors."""

import ast
from contextlib import suppress

from msgspec.structs import replace

from tablehost import Refusal, Text, events
from tablehost_cartridges import bounds, moments, table
from tablehost_cartridges.expression import Expression, FlowError, items
from tablehost_cartridges.play import Play
from tablehost_cartridges.state import ABORTED, ENDED, LOBBY, Motion, Unmasked

BROKEN, FINISHED = "broken", "finished"
WHY = {
    "founder": Text("The founder stopped it.", "房主中止了本局。"),
    "cancelled": Text("It was called off.", "本局已取消。"),
    "table": Text("The table voted to stop.", "大家投票决定中止。"),
    "too_few": Text("Too few were taking part, so it has stopped.", "人数不足，本局已取消。"),
    "deserted": Text("Everyone in it has left, so it has stopped.", "参加者都已离开，本局结束。"),
    "uncast": Text("Its personas have left, so it has stopped.", "扮演角色的都已离开，本局结束。"),
    "idle": Text("Nobody acted for ten minutes, so it has stopped.", "十分钟无人操作，本局结束。"),
    "silent": Text("Two rounds passed in silence, so it has stopped.", "连续两轮无人参与，本局结束。"),
    BROKEN: Text(
        "The cartridge could not go on, so it has stopped. `tablehost dryrun` shows its author why.",
        "卡带无法继续运行，本局结束。作者可以用 `tablehost dryrun` 查找原因。",
    ),
}


def check_endings(play: Play) -> None:
    play.change(recheck=False)
    for name, ending in play.book.endings.items():
        if ending.when and play.holds(ending.when):
            end(play, name)
            return


def endings_decidable(play: Play) -> bool:
    """Whether the per-player facts that the endings read have been given out. Before a deal, they are not."""
    trees = (ending.when.tree for ending in play.book.endings.values() if ending.when and ending.when.tree)
    nodes = [node for tree in trees for node in ast.walk(tree)]
    read = {n.id for n in nodes if isinstance(n, ast.Name)} | {
        n.arg for n in nodes if isinstance(n, ast.keyword)
    }
    return all(
        any(value is not None for value in play.state.values[name].values())
        for name, fact in play.book.facts.items()
        if fact.per_player and name in read
    )


def end(play: Play, name: str) -> None:
    _hush(play)
    ending = play.book.endings[name]
    winners = items(play.value(ending.winners)) if ending.winners else []
    play.change(winner=name, winners=tuple(seat for seat in play.state.players if seat in winners))
    verdict = play.written(ending.verdict)
    scores = _scores(play, ending.scores) if ending.scores else dict.fromkeys(play.state.winners, 1)
    play.change(scores=scores)
    play.turn.note("ending", ending=name, winners=list(play.state.winners), scores=scores)
    _finish(play, ENDED, verdict)
    if scores:
        play.turn.emit(events.Scored({seat: scores.get(seat, 0) for seat in play.state.players}))
    # The game has its outcome, and a last line that fails must not give it a second one.
    with suppress(FlowError):
        if ending.moment:
            moments.cue(play, ending.moment)


def fold(play: Play, why: str, detail: str | None = None) -> None:
    _hush(play)
    play.turn.note("ending", ending=None, why=why, detail=detail)
    play.change(winner=None, winners=())
    _finish(play, ABORTED, WHY[why])


def abort(play: Play, seat: str, agree: bool) -> None:
    state = play.state
    if agree and not play.book.flow and seat in (state.founder, state.loader, *state.people):
        play.change(winner=FINISHED)
        play.turn.note("ending", ending=FINISHED, winners=[], scores={})
        _finish(play, ENDED, Text("{name} ended it.", "{name} 结束了本局。").format(name=play.name(seat)))
        return
    if agree and (seat == state.founder or (state.phase == LOBBY and seat == state.loader)):
        fold(play, "cancelled" if state.phase == LOBBY else "founder")
        return
    if seat not in state.people:
        message = Text("Only those taking part and the founder can stop it.", "只有参加者和房主可以中止。")
        raise Refusal("not_playing", message)
    motion = state.motion
    if motion is None:
        if not agree:
            raise Refusal("no_motion", Text("Nobody is asking to stop.", "现在没有人提议中止。"))
        motion = Motion(play.turn.now + bounds.ABORT_SECONDS)
        message = Text(
            "{name} asks to stop. It stops if most of those taking part agree within {seconds} seconds.",
            "{name} 提议中止。{seconds} 秒内过半参加者同意即中止。",
        )
        play.turn.post(message.format(name=play.name(seat), seconds=bounds.ABORT_SECONDS))
    if seat in motion.ayes + motion.noes:
        raise Refusal("already_in", Text("You have already answered.", "你已经表过态了。"))
    ayes, noes = ((*motion.ayes, seat), motion.noes) if agree else (motion.ayes, (*motion.noes, seat))
    play.change(motion=replace(motion, ayes=ayes, noes=noes))


def count_motion(play: Play) -> None:
    motion, people = play.state.motion, set(play.state.people)
    if motion is None:
        return
    if 2 * len(people.intersection(motion.ayes)) > len(people):
        fold(play, "table")
    elif 2 * len(people.intersection(motion.noes)) >= len(people) or motion.deadline <= play.turn.now:
        play.change(motion=None)
        play.turn.post(Text("Too few wanted to stop. On we go.", "同意中止的人未过半，本局继续。"))


def _hush(play: Play) -> None:
    """A slow host must not call a vote that the ending has cut short."""
    if play.state.waiting and play.state.waiting.asks:
        moments.overtake(play)
    moments.lapse(play)


def _scores(play: Play, expression: Expression) -> dict[str, int | float]:
    given = play.value(expression)
    if not isinstance(given, dict) or not all(isinstance(n, int | float | None) for n in given.values()):
        raise FlowError(f"`{expression.source}` should give a number for each player")
    return {seat: given[seat] + 0 for seat in play.state.players if given.get(seat) is not None}


def _finish(play: Play, phase: str, verdict: Text) -> None:
    begun = play.state.phase != LOBBY
    play.turn.note("phase", phase=phase)
    play.change(
        phase=phase,
        verdict=verdict,
        status=verdict,
        waiting=None,
        asking=None,
        keys={},
        motion=None,
        closes=None,
        loops=(),
    )
    play.turn.post(verdict)
    table.open_all(play)
    for channel in play.state.channels:
        play.turn.group(channel, ())
    # A flow that has broken may not be able to spell out its own reveal; its cards are face up regardless.
    with suppress(FlowError):
        if begun and play.book.reveal:
            play.change(reveal=tuple(_unmasked(play, seat) for seat in play.state.players))


def _unmasked(play: Play, seat: str) -> Unmasked:
    play.keep("player", seat)
    return Unmasked(seat, tuple(map(play.written, play.book.reveal)))
