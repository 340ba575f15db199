"""How a game follows the founder's pause, added time and skip."""

from msgspec.structs import replace

from tablehost_cartridges import asking, flow, moments
from tablehost_cartridges.play import Play


def postpone(play: Play, seconds: float) -> None:
    def later(at: float | None) -> float | None:
        return None if at is None else at + seconds

    state = play.state
    waiting, motion = state.waiting, state.motion
    if waiting:
        since = min(waiting.since + seconds, play.turn.now)
        waiting = replace(waiting, since=since, deadline=later(waiting.deadline))
    play.change(
        closes=later(state.closes),
        waiting=waiting,
        motion=motion and replace(motion, deadline=motion.deadline + seconds),
        cues=tuple(replace(cue, deadline=cue.deadline + seconds) for cue in state.cues),
    )


def skip(play: Play, seat: str) -> None:
    """The room itself excuses a seat from the game's cards."""
    state, waiting = play.state, play.state.waiting
    if not (waiting and waiting.public and state.running) or play.book.flow[state.phase].quiet:
        return
    if waiting.speech and seat in waiting.awaiting:
        flow.excuse(play, seat)
    elif state.asking and seat in waiting.awaiting:
        asking.pass_on(play, state.asking, "skip")
    elif waiting.moment and seat == state.host:
        moments.lapse(play)
