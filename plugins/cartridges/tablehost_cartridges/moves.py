"""The moves that the device adds to the room's. Each docstring is the move's entry in the reference."""

from typing import Any, Self

import pydantic

from tablehost import Item, Move, Prose, Refusal, Text


class Start(Move):
    """Close the lobby and begin. For the founder, and for whoever loaded the game."""

    do = "start"


class Sit(Move):
    """Join the game in its lobby, or sit it out."""

    do = "sit"
    playing: bool


class Dial(Move):
    """Set one of the game's dials in the lobby. A value out of range falls to the default."""

    do = "dial"
    name: Item
    value: Any


class Practice(Move):
    """Add practice players up to the game's minimum or, if it is met, one more."""

    do = "practice"


class Spoken(Move):
    """Tell the game that you have had your say aloud. A typed public line does the same."""

    do = "spoken"


class Abort(Move):
    """Stop the game: outright for the founder, by a table vote for a player. `agree` false votes to go on."""

    do = "abort"
    agree: bool = True


class Answer(Move):
    """As the host, voice a moment with `text`, or `skip` to its stock line."""

    do = "answer"
    moment: Item
    text: Prose | None = None
    skip: bool = False

    @pydantic.model_validator(mode="after")
    def _line_or_skip(self) -> Self:
        if bool(self.text) == self.skip:
            message = Text("Write the line, or skip it.", "请写下要说的话，或者跳过。")
            raise Refusal("bad_value", message, "text")
        return self


class Rematch(Move):
    """Open a new lobby for the game that has just ended, with the same players, dials and host."""

    do = "rematch"


MOVES = (Start, Sit, Dial, Practice, Spoken, Abort, Answer, Rematch)
