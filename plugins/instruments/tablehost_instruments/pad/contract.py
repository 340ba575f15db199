"""What a pad promises, and how each promise is checked."""

from tablehost import Clause, Text
from tablehost.testing import Trial


def yours_alone(trial: Trial) -> bool:
    owner = trial.card.creator
    return all(seat == owner for _, seat, _ in trial.sights()) and all(
        step.seat == owner
        for step in trial.steps
        if step.answer.ok and step.move.get("target") == trial.card.handle
    )


def write_replaces(trial: Trial) -> bool:
    text = trial.knobs.text
    for step in trial.steps:
        if step.do == "touch" and step.answer.ok:
            text = step.move["text"].strip()
        shelves = [handle.partition("#")[0] for handle in step.table]
        if len(shelves) != len(set(shelves)) or any(view["text"] != text for view in step.views.values()):
            return False
    return True


def leaves_no_trace(trial: Trial) -> bool:
    return not any(records for step in trial.steps for records in step.records.values())


CONTRACT = (
    Clause(
        "yours_alone",
        Text(
            "Nobody else can read your pad, change it or tell that you have one.",
            "别人既看不到、改不了你的记事，也不知道你有没有记事。",
        ),
        yours_alone,
    ),
    Clause(
        "write_replaces",
        Text(
            "You have one pad, and it holds what you last wrote.", "你只有一份记事，上面是你最后写下的内容。"
        ),
        write_replaces,
    ),
    Clause(
        "leaves_no_trace",
        Text(
            "A pad is never revealed, and leaves no record in the chat.",
            "记事永远不会揭晓，也不在聊天里留下记录。",
        ),
        leaves_no_trace,
    ),
)
