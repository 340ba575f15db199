"""The clock: the room's one countdown."""

from typing import Annotated

from tablehost import Card, Change, Instrument, Knobs, Label, Scene, Seconds, Setup, Shown, Text, Value, Why
from tablehost_instruments.clock.contract import CONTRACT


class ClockKnobs(Knobs):
    seconds: Annotated[
        Seconds, Label("Seconds", "秒数", hint=Text("300 is five minutes.", "300 秒即五分钟。"))
    ] = 60


class Timed(Value, frozen=True):
    rang: bool


ClockCard = Card[ClockKnobs, None, None]


class Clock(Instrument[ClockKnobs, None, None]):
    id = "clock"
    name = Text("Clock", "计时")
    summary = Text(
        "One countdown on every screen, which rings for all.", "所有屏幕同步倒计时，到点一起响铃。"
    )
    use = Text(
        "For keeping a speech, a discussion or a break to its time.", "用于给发言、讨论或休息限定时间。"
    )
    synonyms = ("timer", "countdown", "倒计时", "闹钟")
    sample = {"seconds": 90}
    stages = {"open": ("rung", "stopped"), "rung": (), "stopped": ()}
    panel = "room"
    contract = CONTRACT

    def arm(self, knobs: ClockKnobs, scene: Scene) -> Setup:
        return Setup(seconds=knobs.seconds)

    def close(self, card: ClockCard, why: Why, scene: Scene) -> Change:
        return Change(state="rung" if why == "time" else "stopped")

    def result(self, card: ClockCard) -> Timed:
        return Timed(card.state == "rung")

    def show(self, card: ClockCard) -> Shown:
        return {"seconds": card.knobs.seconds}
