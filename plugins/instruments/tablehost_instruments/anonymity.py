"""What the vote and the deposit share: an anonymous answer needs a second author to hide behind."""

from collections.abc import Sequence
from typing import Any

from tablehost import Card, Refusal, Text

FEWEST = 2


def check_crowd(authors: Sequence[str]) -> None:
    if len(authors) < FEWEST:
        message = Text(
            "With one person asked, everyone knows whose answer it is. Ask more people, or use names.",
            "只问一个人时，谁都知道答案是谁的。请多邀请几个人，或取消匿名。",
        )
        raise Refusal("not_anonymous", message, "anon")


def gives_away(card: Card[Any, Any, Any], answers: int, most_each: int = 1) -> bool:
    """Whether departures have left an anonymous card with answers that could all be one known seat's."""
    return card.anonymous and len(card.who) < FEWEST and 0 < answers <= most_each
