"""A ruling: what is left to decide, the answer, and the seconds in which the founder can overrule it."""

from msgspec.structs import replace

from tablehost import Refusal, Text, listed, moves
from tablehost_cartridges import bounds, moments
from tablehost_cartridges.expression import FlowError
from tablehost_cartridges.moves import Answer, Overrule
from tablehost_cartridges.play import Play
from tablehost_cartridges.schema import Ruling
from tablehost_cartridges.state import WHOLE, Asking


def posed(play: Play, ruling: Ruling, asking: Asking) -> Asking:
    about = {seat: play.name(seat) for seat in play.seats(ruling.each)} if ruling.each else {WHOLE: ""}
    known = play.value(ruling.settled) if ruling.settled else None
    known = known if isinstance(known, dict) else dict.fromkeys(about, known)
    settled = {subject: known[subject] for subject in about if known.get(subject)}
    for choice in settled.values():
        if not isinstance(choice, str) or choice not in ruling.choices:
            raise FlowError(f"`settled` of `{asking.moment}` gave {choice!r}, not one of its choices")
    return replace(asking, about=about, choices=settled, settled=tuple(settled))


def read(ruling: Ruling, asking: Asking, move: Answer) -> dict[str, str]:
    given = move.model_extra or {}
    return {subject: _chosen(ruling, given.get(subject), subject, asking) for subject in asking.open}


def give(
    play: Play,
    ruling: Ruling,
    asking: Asking,
    choices: dict[str, str],
    by: str | None,
    remark: str | None = None,
) -> None:
    choices = asking.choices | choices
    asking = replace(
        asking,
        choices={subject: choices[subject] for subject in asking.about},
        seat=by,
        remarked=bool(remark),
        standing=True,
    )
    stakes = ruling.at_stake(asking.judged.values())
    play.turn.note("ruled", moment=asking.moment, by=by, choices=asking.choices, stakes=stakes)
    if remark:
        # What led up to the ruling is heard before it.
        moments.lapse(play)
        play.turn.play(by, moves.Say(text=remark))
    _stand(play, asking, bounds.STANDING_SECONDS if stakes and asking.judged else 0)


def overrule(play: Play, seat: str, move: Overrule) -> None:
    asking = play.state.asking
    if seat != play.state.founder:
        raise Refusal("not_yours", Text("Only the founder can overrule a ruling.", "只有房主可以改判。"))
    if asking is None or not asking.standing or move.moment not in (None, asking.id):
        message = Text("No ruling is open to be overruled now.", "现在没有可以改判的裁定。")
        raise Refusal("moment_passed", message, "moment")
    ruling, subject = play.book.moments[asking.moment], move.player or WHOLE
    assert isinstance(ruling, Ruling)
    if subject not in asking.about:
        raise Refusal(
            "unknown_seat", Text("Choose a player who was ruled on.", "请选择被裁定的玩家。"), "player"
        )
    if subject in asking.settled:
        message = Text("The rules settled that one, so it stands.", "这一项由规则直接判定，不能改判。")
        raise Refusal("bad_value", message, "player")
    choice = _chosen(ruling, move.choice, WHOLE, asking)
    if choice == asking.choices[subject]:
        return
    play.turn.note("overruled", moment=asking.moment, by=seat, player=move.player, choice=choice)
    message = (
        Text(
            "{name} overruled the ruling on {player}: {choice}.",
            "{name} 把对 {player} 的裁定改为：{choice}。",
        )
        if move.player
        else Text("{name} overruled the ruling: {choice}.", "{name} 把裁定改为：{choice}。")
    )
    play.turn.post(
        message.format(name=play.name(seat), player=asking.about[subject], choice=ruling.choices[choice])
    )
    # It stands anew, so that a second mistake, or a slip of the thumb, can be put right too.
    changed = replace(asking, choices=asking.choices | {subject: choice}, remarked=False)
    _stand(play, changed, bounds.STANDING_SECONDS)


def uphold(play: Play, ruling: Ruling, asking: Asking) -> None:
    """Hand the ruling to the flow."""
    choices = {seat: choice for seat, choice in asking.choices.items() if seat != WHOLE}
    play.turn.note("upheld", moment=asking.moment, choices=asking.choices)
    play.keep(asking.name, {"choice": asking.choices.get(WHOLE), "choices": choices, "by": asking.seat})
    play.done_asking()
    if ruling.stock and asking.about and not asking.remarked:
        moments.lapse(play)
        play.turn.post(play.written(ruling.stock), "stock")


def _stand(play: Play, asking: Asking, seconds: int) -> None:
    assert play.state.waiting
    waiting = replace(play.state.waiting, deadline=play.turn.now + seconds, awaiting=())
    play.change(asking=asking, waiting=waiting)


def _chosen(ruling: Ruling, choice: object, subject: str, asking: Asking) -> str:
    if isinstance(choice, str) and choice in ruling.choices:
        return choice
    message = Text("{what}: choose one of {known}.", "{what}：请从 {known} 中选一个。")
    what = asking.about.get(subject) or Text("Ruling", "裁定")
    raise Refusal("bad_value", message.format(what=what, known=listed(ruling.choices)), subject)
