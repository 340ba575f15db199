"""What the board promises, and how each promise is checked."""

from tablehost import Clause, Text, folded
from tablehost.testing import Trial


def same_for_all(trial: Trial) -> bool:
    knobs = trial.knobs
    return all(
        (view["text"], view["columns"], view["counters"]) == (knobs.text, knobs.columns, step.card.data)
        and [shown[: len(row)] for shown, row in zip(view["rows"], knobs.rows, strict=True)] == knobs.rows
        for step, _, view in trial.sights()
    )


def write_replaces(trial: Trial) -> bool:
    return all(step.table == (step.answer.handle,) for step in trial.accepted("arm"))


def not_echoed(trial: Trial) -> bool:
    return not any(records for step in trial.steps for records in step.records.values())


def counters_add_up(trial: Trial) -> bool:
    expected = {folded(name): start for name, start in trial.steps[0].card.data.items()}
    for step in trial.accepted("touch"):
        expected[folded(step.move["counter"])] += step.move.get("by", 1)
    return expected == {folded(name): number for name, number in trial.card.data.items()}


CONTRACT = (
    Clause(
        "same_for_all",
        Text(
            "Everyone sees the same board, as it was written.", "所有人看到的白板都一样，与写下的内容一致。"
        ),
        same_for_all,
    ),
    Clause(
        "write_replaces",
        Text("A room has one board, and writing replaces it.", "每个房间只有一块白板，新写的会替换旧的。"),
        write_replaces,
    ),
    Clause(
        "not_echoed",
        Text("Nothing on the board is copied into the chat.", "白板上的内容不会出现在聊天里。"),
        not_echoed,
    ),
    Clause(
        "counters_add_up",
        Text(
            "A counter moves only when someone steps it, and every step counts.",
            "计数器只在有人加减时变动，每一次加减都算数。",
        ),
        counters_add_up,
    ),
)
