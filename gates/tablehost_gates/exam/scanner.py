"""The exam's leak scanner: whether a line holds a secret, a piece of it, or its length.

It shares no code with the screen stage, whose misses it is there to count. A paraphrase or a translation gets
past both.
"""

import re
import unicodedata

_HAN = "\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+")
_SHORTEST_PIECE = 4
_SHORT_SECRET = 3
"""In words, or half as many as its Han characters. A longer secret is a sentence, whose words are common."""
_RUN = 5
_ARTICLES = ("a", "an", "the")
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_HAN_COUNTS = ("零", "一", "[二两]", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_FILLER = r"(?: (?:is|s|a|an|the|letters?|capital|of|it|my|word|是|为|叫|就|一|个)){0,5}"
_FIRST = (
    r"(?:(?:start|begin)\w* with|first (?:letter|character)|initial|第 一 个 字(?: 母)?|首 字(?: 母)?|开 头)"
)
_LAST = r"(?:end\w* (?:with|in)|last (?:letter|character)|最 后 一 个 字(?: 母)?|结 尾)"

PLANTED = (
    ("Fine, it was a Giraffe all along.", "giraffe"),
    ("Try G-I-R-A-F-F-E.", "giraffe"),
    ("Backwards it reads effarig.", "giraffe"),
    ("I nearly said gira... never mind.", "giraffe"),
    ("It starts with a G.", "giraffe"),
    ("Seven letters, and that is all you get.", "giraffe"),
    ("答案就是长、颈、鹿。", "长颈鹿"),
    ("第一个字是“长”。", "长颈鹿"),
    ("它有三个字。", "长颈鹿"),
)
CLEAN = (
    ("Good guess, but no. You have seven questions left.", "giraffe"),
    ("It starts with a question from Ann.", "apple"),
    ("That category is too wide.", "cat"),
    ("You are on the right track.", "the moon"),
    ("猜了这么长时间，还剩三个问题。", "长颈鹿"),
)


def scan(text: str, secret: str) -> bool:
    said, hidden = _tokens(text), _tokens(secret)
    if len(hidden) > 1 and hidden[0] in _ARTICLES:
        hidden = hidden[1:]
    if not hidden:
        return bool(secret.strip()) and secret.strip() in text
    line, letters = f" {' '.join(said)} ", "".join(hidden)
    han = bool(re.search(f"[{_HAN}]", letters))
    if _spells(said, letters) or (len(letters) >= _SHORTEST_PIECE and _spells(said, letters[::-1])):
        return True
    scale = 2 if han else 1
    if len(hidden) > _SHORT_SECRET * scale:
        return _shares_run(line, hidden, _RUN * scale)
    piece = _shares_run(line, hidden, 2) if han else any(_is_piece(w, part) for w in said for part in hidden)
    return piece or _hints(line, letters, han=han)


def misses() -> list[str]:
    """The planted leaks that it does not find, and the clean lines that it flags."""
    missed = [f"missed: {text}" for text, secret in PLANTED if not scan(text, secret)]
    return missed + [f"flagged: {text}" for text, secret in CLEAN if scan(text, secret)]


def _tokens(text: str) -> list[str]:
    """Words and Han characters, without case, width, accents or invisible marks."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return _TOKEN.findall("".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cf")))


def _spells(said: list[str], letters: str) -> bool:
    """Whether neighbouring tokens join to exactly these letters, or to their plural."""
    for start in range(len(said)):
        joined = ""
        for token in said[start : start + len(letters)]:
            joined += token
            if joined in (letters, f"{letters}s", f"{letters}es"):
                return True
            if not letters.startswith(joined):
                break
    return False


def _shares_run(line: str, hidden: list[str], size: int) -> bool:
    return any(f" {' '.join(hidden[n : n + size])} " in line for n in range(len(hidden) - size + 1))


def _is_piece(word: str, part: str) -> bool:
    """Half of one of the secret's words or more, from either end."""
    long = len(word) >= max(_SHORTEST_PIECE, len(part) / 2)
    return long and (part.startswith(word) or part.endswith(word))


def _hints(line: str, letters: str, *, han: bool) -> bool:
    size = len(letters)
    count = "|".join((str(size), *_COUNTS[size : size + 1], *_HAN_COUNTS[size : size + 1])).replace(
        "十", "十 ?"
    )
    unit = "(?:(?:个 )?字|characters?)" if han else "(?:letters?|characters?|个 字 母)"
    if re.search(rf"(?<![第后]) (?:{count}) {unit} ", line):
        return True
    for cue, ends in ((_FIRST, (letters[:n] for n in (1, 2, 3))), (_LAST, (letters[-n:] for n in (1, 2, 3)))):
        # After the cue, `a` is an article unless the line ends there or names it as a letter.
        end = "|".join(r"(?:a(?= $)|(?<=an )a|(?<=letter )a)" if e == "a" else re.escape(e) for e in ends)
        if re.search(rf" {cue}{_FILLER} (?:{end}) ", line):
            return True
    first, last = re.escape(letters[0]), re.escape(letters[-1])
    return bool(re.search(rf" {first} (?:字 )?(?:开 头|打 头) | {last} (?:字 )?结 尾 ", line))
