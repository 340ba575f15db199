"""What a persona keeps between turns, in its seat's durable memory."""

from typing import Any

import msgspec

from tablehost import Audience, LineView

NEWS = 16
NEWS_CHARACTERS = 600


class News(msgspec.Struct, omit_defaults=True):
    text: str
    seats: tuple[str, ...] | None = None
    """Who may hear of it; None is everyone."""

    def __post_init__(self) -> None:
        self.text = self.text[:NEWS_CHARACTERS]


class Memory(msgspec.Struct, omit_defaults=True):
    heard: dict[str, int] = {}
    """By audience, the number of the last line that it has considered."""
    noticed: dict[str, int] = {}
    """The same for outcomes, by stream."""
    news: list[News] = []
    occasions: list[str] = []
    leads: bool = False
    """One of the occasions is the end of something that it began, so it may put down the next card."""
    unfinished: str | None = None
    """The audience of a turn that has made its moves and has yet to speak."""
    own: list[str] = []
    """The records that its last turn's own moves left in the stream."""
    awaited: list[str] = []
    """Whom the game that it hosts was last seen waiting for."""
    taken: list[str] = []
    """The public lines that the game took as moves."""
    part: bool = False
    """It has noticed that it plays a part in a brief."""
    drops: int = 0
    woke: list[float] = []
    unanswered: int = 0
    """Unprompted turns since a person last spoke or answered a card."""
    watched: dict[str, tuple[int, float]] = {}
    """By handle, how many people a card first awaited, and the earliest that it could run out of time."""
    opener: str | None = None
    """Who opened the running go-around."""
    nudges: dict[str, float | None] = {}
    """By handle, when to nudge whoever a card awaits."""
    failed: dict[str, tuple[int, float]] = {}
    """By request, how often answering it has failed, and when to try again."""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Memory":
        return msgspec.convert(stored, cls)

    def stored(self) -> dict[str, Any]:
        self.news = self.news[-NEWS:]
        stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return stored


def number(line: LineView) -> int:
    """Its place in the public stream, or in this seat's private one."""
    return int(line.id.removeprefix("p"))


def key(audience: Audience | None) -> str:
    return f"to {audience.name}" if audience else ""


def may_hear(seats: tuple[str, ...] | None, audience: Audience | None) -> bool:
    """Whether everyone in `audience` is among `seats`."""
    return seats is None or (audience is not None and set(audience.seats) <= set(seats))
