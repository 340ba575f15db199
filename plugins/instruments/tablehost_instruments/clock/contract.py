"""What the clock promises, and how each promise is checked."""

from tablehost import Clause, Text
from tablehost.testing import Trial


def one_countdown(trial: Trial) -> bool:
    return all(step.table == (step.answer.handle,) for step in trial.accepted("arm"))


def servers_time(trial: Trial) -> bool:
    return all(
        view["deadline"] == _due(trial) for step, _, view in trial.sights() if step.card.state == "open"
    )


def rings_once(trial: Trial) -> bool:
    due = _due(trial)
    cut_short = any(
        step.now < due and (step.do == "close" or not step.views) and step.answer.ok for step in trial.steps
    )
    rings = [[r for r in records if r["state"] == "rung"] for records in trial.steps[-1].records.values()]
    if cut_short:
        return not any(rings)
    return trial.card.since == due and all(len(heard) == 1 for heard in rings)


def _due(trial: Trial) -> float:
    return trial.steps[0].now + float(trial.knobs.seconds)


CONTRACT = (
    Clause(
        "one_countdown",
        Text(
            "A room has one clock, and setting it again replaces it.",
            "每个房间只有一个计时，重新设定会替换原来的。",
        ),
        one_countdown,
    ),
    Clause(
        "servers_time",
        Text(
            "Every screen counts down to the same moment, which the server keeps.",
            "所有屏幕都朝同一时刻倒数，以服务器的时间为准。",
        ),
        servers_time,
    ),
    Clause(
        "rings_once",
        Text(
            "It rings once, on time and for everyone, unless it was stopped or taken away first.",
            "到点时为所有人响铃一次；提前停止或收起则不响。",
        ),
        rings_once,
    ),
)
