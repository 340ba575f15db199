"""What the vote and the deposit share: an option may be typed by its value or by either of its labels."""

from collections.abc import Sequence
from typing import Any

from tablehost import Card, folded


def options_named(card: Card[Any, Any, Any], options: Sequence[str], typed: str) -> list[str]:
    wanted = folded(typed)
    return [option for option in options if folded(option) == wanted] or [
        option
        for option in options
        if wanted in (folded(card.label(option).en), folded(card.label(option).zh))
    ]
