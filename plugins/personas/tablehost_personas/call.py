"""What goes to a model and what comes back, in terms that need no SDK."""

import re
from dataclasses import dataclass

_THINK = r"think(?:ing)?>"
# Some chat templates open the block themselves, so that only its end is in the reply.
_REASONING = re.compile(rf"\A.*</{_THINK}|<{_THINK}.*\Z", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Prompt:
    standing: str
    """What holds for a whole game. It goes first, where a provider's prefix cache can keep it."""
    present: str


class Failure(Exception):
    """A call that gave nothing usable. Its message is safe to log: it quotes no key, prompt or reply."""


def without_reasoning(reply: str) -> str:
    return _REASONING.sub("", reply).strip()
