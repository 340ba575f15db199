"""What a deposit promises, and how each promise is checked."""

from collections import Counter
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from tablehost import Card, Clause, Entry, Text, events
from tablehost.testing import Step, Trial


def entries_are_final(trial: Trial) -> bool:
    made = Counter(step.seat for step in trial.accepted("touch") if step.move["action"] == "deposit")
    options = trial.knobs.options
    return (
        all(count <= trial.knobs.entries for count in made.values())
        and set(made) <= set(trial.steps[0].card.who)
        and len(_slips(trial.card)) == made.total() + bool(trial.knobs.text)
        and all(_slips(step.before) <= _slips(step.card) for step in trial.steps)
        and all(slip.text in options for slip in _slips(trial.card) if options)
    )


def hidden_until_opened(trial: Trial) -> bool:
    """Rewrite whatever a seat may not read yet, and its view must stay the same."""
    for step, seat, _ in trial.sights():
        card = step.card
        readable = {*card.data.opened, seat} - {None}
        entries = tuple(
            Entry(e.seat, replace(e.value, text="?", salt="?")) if e.value and e.seat not in readable else e
            for e in card.entries
        )
        other = replace(card, entries=entries, knobs=card.knobs.model_copy(update={"text": "?"}))
        if card.state != "revealed" and not trial.look_alike(card, other, seat):
            return False
    return True


def opens_at_its_moment(trial: Trial) -> bool:
    openers = [step.seat for step in trial.accepted("touch") if step.move["action"] == "open"]
    return list(trial.card.data.opened) == openers and all(
        _moment_came(trial, step) for step in trial.steps if step.entered("revealed")
    )


def provably_unchanged(trial: Trial) -> bool:
    promised = {step.answer.proof for step in trial.accepted("touch")}
    for step, _, view in trial.sights():
        hashes = {entry["hash"] for entry in view["entries"]}
        if not trial.knobs.anon:
            promised |= {slip.hash for slip in _slips(step.card) - _slips(step.before)}
            promised |= {slip.hash for slip in _slips(trial.steps[0].card)}
        due = not trial.knobs.anon or (step.card.finished and not view.get("withheld"))
        if due and hashes != promised - {None}:
            return False
        for entry in view["entries"]:
            if (step.card.finished or "text" in entry) and (
                sha256((entry["salt"] + entry["text"]).encode()).hexdigest() != entry["hash"]
            ):
                return False
    return True


def never_tallied(trial: Trial) -> bool:
    return all(
        Counter(entry["text"] for entry in view["entries"]) == Counter(s.text for s in _slips(step.card))
        for step, _, view in trial.sights()
        if step.card.finished and not view.get("withheld")
    )


def anonymous_throughout(trial: Trial) -> bool:
    return not trial.knobs.anon or not (
        any(entry.seat for entry in trial.card.entries)
        or any(isinstance(event, events.Entered) for event in trial.ledger)
        or any(
            view.keys() & {"silent", "awaiting"}
            or any("seat" in entry or not step.card.finished for entry in view["entries"])
            for step, _, view in trial.sights()
        )
    )


def envelope_waits(trial: Trial) -> bool:
    first = trial.steps[0].card
    if not (trial.knobs.text or first.who == (first.creator,)):
        return True
    return first.lasting and all(
        (step.card.deadline is None or trial.knobs.reveal == "timer")
        and (seat != first.creator or len(view.get("mine", ())) == len(_slips(step.card)))
        for step, seat, view in trial.sights()
        if step.card.state == "sealed"
    )


def _slips(card: Card[Any, Any, Any]) -> set[Any]:
    return {entry.value for entry in card.entries if entry.value}


def _moment_came(trial: Trial, step: Step) -> bool:
    card = step.card
    if not _slips(card):
        return True
    match card.data.reveal:
        case "timer":
            return bool(step.now >= trial.steps[0].now + trial.knobs.seconds)
        case "each_own":
            return {entry.seat for entry in card.entries if entry.value} <= set(card.data.opened)
        case "all_in" if step.do != "reveal":
            touches = [(s.seat, s.move["action"]) for s in trial.accepted("touch")]
            most = trial.knobs.entries
            return all((s, "done") in touches or touches.count((s, "deposit")) == most for s in card.who)
        case "all_in":
            return step.before.state == "sealed"
    return step.do == "reveal" and (step.seat == card.creator or card.creator not in step.present)


CONTRACT = (
    Clause(
        "entries_are_final",
        Text(
            "Only those asked can deposit, within the card's options and its number of entries. "
            "An entry cannot be changed or taken back.",
            "只有受邀的人能存入，且须符合卡片的选项和条数。存入后不能更改或撤回。",
        ),
        entries_are_final,
    ),
    Clause(
        "hidden_until_opened",
        Text(
            "Until an entry is opened, nobody but its author can read it, not even the card's creator.",
            "一条内容在打开之前，除了作者谁也看不到，发起人也不例外。",
        ),
        hidden_until_opened,
    ),
    Clause(
        "opens_at_its_moment",
        Text(
            "It opens only at the moment that it names, or when its game opens it. One that was to open when "
            "all are in, and closes before that, stays sealed until its creator reveals it. "
            "One that closes empty is simply over.",
            "只在写明的时机打开，或由所属的游戏打开。约定“所有人存入后”揭晓却提前结束的，会保持封存，直到发起人揭晓。"
            "无人存入的则直接结束。",
        ),
        opens_at_its_moment,
    ),
    Clause(
        "provably_unchanged",
        Text(
            "Each entry gets a hash as it goes in, and shows its salt when opened. The hash is the SHA-256 "
            "of the salt followed by the text: `printf '%s%s' SALT TEXT | sha256sum`.",
            "每条内容存入时生成哈希，打开时公布盐值。哈希是盐值后接原文的 SHA-256："
            "`printf '%s%s' 盐值 原文 | sha256sum`。",
        ),
        provably_unchanged,
    ),
    Clause(
        "never_tallied",
        Text(
            "Entries come out one by one, as written. Equal ones are not merged or counted up.",
            "内容逐条原样公布，相同的也不合并、不计票。",
        ),
        never_tallied,
    ),
    Clause(
        "anonymous_throughout",
        Text(
            "An anonymous deposit never shows who has answered, gives a hash only to its author before the "
            "reveal, and keeps neither names nor order once it closes.",
            "匿名密存从不显示谁已存入；揭晓前哈希只给作者本人；结束后不保留名字和先后顺序。",
        ),
        anonymous_throughout,
    ),
    Clause(
        "envelope_waits",
        Text(
            "A deposit that asks only its creator is an envelope. Once filled it outlasts any silence, "
            "and its holder can still read it.",
            "只有发起人自己参加的密存就是信封。装好之后不会因无人响应而结束，本人随时可以查看。",
        ),
        envelope_waits,
    ),
)
