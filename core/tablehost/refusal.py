"""The answer to a move that changes nothing."""

from tablehost.text import Text

_LONGEST = 600


class Refusal(ValueError):
    """A stable `code`, a message that names the way out, and the form field at fault, if there is one."""

    def __init__(self, code: str, message: Text, field: str | None = None) -> None:
        # A message may quote a long list, and is stored with the move's id.
        if max(len(message.en), len(message.zh)) > _LONGEST:
            message = Text(
                *(t[:_LONGEST] + "…" if len(t) > _LONGEST else t for t in (message.en, message.zh))
            )
        super().__init__(f"{code}: {message.en}")
        self.code = code
        self.message = message
        self.field = field
