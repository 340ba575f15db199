"""The screen stage: whether a line may go out, and how much of it may be shown while it streams."""

import re
from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import Any

from tablehost import Clause, Failure, PersonaTurn, Stage, Text, folded
from tablehost_personas.leaks import leaks, safe_prefix
from tablehost_personas.moments import is_ruling, published, unsayable
from tablehost_personas.options import without_options
from tablehost_personas.prompt import REFERENCE, in_sight
from tablehost_personas.table import listed, notes

MOST_CHARACTERS = 2_000
# In UTF-8, so that it is about as many words in either language.
_ECHO_BYTES = 72
# A shorter pad is a phrase that anyone might say.
_NOTE_BYTES = 24
_NOTE_OPENING = 8
_SCAFFOLD = re.compile(r'^## |"\w+": ?["\[{\d]|</?think', re.MULTILINE | re.IGNORECASE)

_ECHO = Text("The model repeated its prompt.", "模型复述了提示词。")
_LONG = Text("The model's line was too long.", "模型的回复太长了。")


def _tells(turn: PersonaTurn, *texts: str) -> bool:
    lists, secrets = _options(turn), unsayable(turn)
    return any(leaks(without_options(text, lists), secret) for text in texts if text for secret in secrets)


def _options(turn: PersonaTurn) -> list[list[str]]:
    """The lists on the table that have a secret among their items."""
    secrets, lists = unsayable(turn), listed(in_sight(turn))
    return [items for items in lists if any(leaks(item, secret) for item in items for secret in secrets)]


def _notes(turn: PersonaTurn) -> list[str]:
    """The pad is memory, to be drawn on freely. Only reading it out whole is stopped."""
    return [note for note in notes(turn.view, turn.chair.registry) if len(note.encode()) >= _NOTE_BYTES]


def _written(turn: PersonaTurn, moves: Iterable[dict[str, Any]]) -> list[str]:
    """What answers to a moment would publish. An answer to a card is sealed by the card."""
    moments = [request for request in turn.requests if request.directive]
    return [text for move in moves for request in moments for _, text in published(request, move)]


def _tells_in_moves(turn: PersonaTurn) -> bool:
    questions = (move["question"] for move in turn.moves if move["do"] == "go_around")
    return _tells(turn, *questions, *_written(turn, turn.moves))


def _echoes(turn: PersonaTurn, line: str) -> bool:
    """Whether a line repeats its instructions or their layout. Quoting a player or a rule is no echo."""
    lang, said = turn.view.lang, folded(line)
    tasks = [*turn.occasions, *(request.directive[lang] for request in turn.requests if request.directive)]
    if _SCAFFOLD.search(line) or said in map(folded, tasks):
        return True
    own = {call.prompt.standing for call in turn.calls if call.stage in ("speech", "answer")}
    tasks += [standing.partition(f"\n# {REFERENCE[lang]}\n")[0] for standing in own]
    spoken, instructions = said.encode(), folded(" ".join(tasks)).encode()
    return any(spoken[n : n + _ECHO_BYTES] in instructions for n in range(len(spoken) - _ECHO_BYTES + 1))


def _said(turn: PersonaTurn) -> list[str]:
    made = [move for move, answer in turn.sent if answer.ok]
    return [move["text"] for move in made if move["do"] == "say"] + _written(turn, made)


def _fault(turn: PersonaTurn, text: str) -> Text | None:
    return _LONG if len(text) > MOST_CHARACTERS else _ECHO if text and _echoes(turn, text) else None


def _kept(turn: PersonaTurn) -> bool:
    return not _tells(turn, *turn.drafts, *_said(turn))


class Screen(Stage):
    id = "screen"
    name = Text("Screen", "把关")
    summary = Text(
        "Stops a line that gives away a secret or repeats its prompt. It calls no model.",
        "拦下泄露秘密或复述提示词的台词，不调用模型。",
    )
    after = "speech"
    stages = MappingProxyType({"reading": ("passed", "stopped"), "passed": (), "stopped": ()})
    contract = (
        Clause(
            "no_secret",
            Text(
                "No line or draft holds a kept secret, its spelling or a telling piece of it.",
                "台词及其草稿不会包含所保管的秘密、它的拼写或足以泄密的片段。",
            ),
            _kept,
        ),
        Clause(
            "no_echo",
            Text(
                "A reply that repeats its prompt or shows its reasoning is never spoken.",
                "复述提示词或带有思考过程的回复不会被说出来。",
            ),
            lambda turn: not any(_echoes(turn, line) for line in _said(turn)),
        ),
        Clause(
            "bounded",
            Text("A line is at most {most:,} characters.", "一句台词最多 {most:,} 字。").format(
                most=MOST_CHARACTERS
            ),
            lambda turn: all(len(line) <= MOST_CHARACTERS for line in (*turn.drafts, *_said(turn))),
        ),
    )

    def preview(self, turn: PersonaTurn, text: str) -> str:
        # A tag or a record is known only once it is whole, so the draft stops where one could begin.
        text = re.split(r"[<{#]", text[:MOST_CHARACTERS], maxsplit=1)[0]
        for note in _notes(turn):
            text = text.partition(note[:_NOTE_OPENING])[0]
        # A draft that stopped at the sealed option alone would point to it.
        options = [option for options in _options(turn) for option in options]
        return "" if _echoes(turn, text) else safe_prefix(text, [*unsayable(turn), *options])

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        written = _written(turn, turn.moves)
        recited = any(folded(note) in folded(text) for note in _notes(turn) for text in (turn.line, *written))
        tells = recited or _tells(turn, turn.line)
        if any(map(is_ruling, turn.requests)) and (tells or _fault(turn, turn.line)):
            # The ruling stands without its remark, and the game says it in a stock line.
            turn.line, tells = "", False
        for text in (turn.line, *written):
            if fault := _fault(turn, text):
                raise Failure(fault)
        if tells or _tells_in_moves(turn):
            turn.end = "screened"
        yield "stopped" if turn.end else "passed"
