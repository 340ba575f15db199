"""The moves that the device adds to the room's. Each docstring is the move's entry in the reference."""

from typing import Any

import pydantic

from tablehost import Item, Move, Prose


class Start(Move):
    """Close the lobby and begin. For the founder, and for whoever loaded the game."""

    do = "start"


class Sit(Move):
    """Join the game in its lobby, or sit it out. With `seat`, decide that for a persona."""

    do = "sit"
    playing: bool
    seat: Item | None = None


class Dial(Move):
    """Set one of the game's dials in the lobby. A value out of range falls to the default."""

    do = "dial"
    name: Item
    value: Any


class Words(Move):
    """In the lobby, bring the room's own list for the game's `content`, as `text` with an entry on each line.

    An empty `text` drops the list. With none, the lobby waits five minutes for one.
    """

    model_config = pydantic.ConfigDict(str_strip_whitespace=False)

    do = "words"
    cartridge: Item | None = None
    content: Item | None = None
    text: str | None = None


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
    """Answer a moment with the fields that its request lists, `accept` its key, or `skip` it."""

    model_config = pydantic.ConfigDict(extra="allow")

    do = "answer"
    moment: Item
    text: Prose | None = None
    accept: bool = False
    skip: bool = False


class Overrule(Move):
    """As the founder, change a ruling in the five seconds that it stands: all of it, or one `player`'s."""

    do = "overrule"
    choice: Item
    player: Item | None = None
    moment: Item | None = None


class Host(Move):
    """Choose the game's host in its lobby: a person's or a persona's `seat`, or `house`."""

    do = "host"
    seat: Item


class StandIn(Move):
    """Choose, in the lobby, the person who answers when the host cannot."""

    do = "stand_in"
    seat: Item


class Rematch(Move):
    """Open a new lobby for the game that has just ended, with the same players, dials and host."""

    do = "rematch"


MOVES = (Start, Sit, Dial, Words, Practice, Spoken, Abort, Answer, Overrule, Host, StandIn, Rematch)
