"""The answer to a move that changes nothing."""

from tablehost.text import Text


class Refusal(ValueError):
    """A stable `code`, a message that names the way out, and the form field at fault, if there is one."""

    def __init__(self, code: str, message: Text, field: str | None = None) -> None:
        super().__init__(f"{code}: {message.en}")
        self.code = code
        self.message = message
        self.field = field
