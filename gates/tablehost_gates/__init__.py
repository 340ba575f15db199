"""Gates: lint for what plugins declare and what the docs call it."""

from tablehost import Gate, hookimpl
from tablehost_gates.canon import CANON
from tablehost_gates.shelf import SHELF


@hookimpl
def register_gates() -> list[Gate]:
    return [CANON, SHELF]
