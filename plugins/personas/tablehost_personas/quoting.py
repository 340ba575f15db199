"""People's text as data in a prompt."""

import json
import re

from tablehost import Lang, plain

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
# Line breaks that JSON leaves alone, and the brackets of chat templates' own markers, such as <|im_start|>
# and [INST], which some endpoints obey even in the middle of a message.
_MARKUP = re.compile(r"[<>\[\]\x85\u2028\u2029]")


def quoted(value: object, lang: Lang) -> str:
    """One line of JSON, which no text inside it can end or dress up as a new message."""
    line = json.dumps(plain(value, lang), ensure_ascii=False)
    return _STRING.sub(lambda text: _MARKUP.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text[0]), line)
