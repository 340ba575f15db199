"""Whether a line gives a secret away: whole, spelled out, or a telling piece. A paraphrase gets through."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

_HAN = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_IS_HAN = re.compile(f"[{_HAN}]").match
_QUOTES = "\"'“”‘’「」『』《》【】"
# In UTF-8, so that it is about six words in either language.
_RUN = 27
# How far past a piece its hint may be worded, as in "G is the first letter".
_AFTER = 28

_HINT = (
    r"(?:(?:starts?|starting|begins?|beginning|ends?|ending) (?:with|in)"
    r"|(?:first|last|opening|final) (?:\w+ )?(?:letters?|syllable|character)|initial)"
    r"(?: (?:is|are|s|a|an|the|letters?|of|it|my|word|capital)){0,5}"
)
_HINT_AFTER = r"is (?:the|its|my) (?:first|last|initial)"
_HAN_HINT = r"(?:[一二三四] 个 字|首 字|尾 字|开 头|结 尾|打 头|提 示|带 一? ?个|[含里] 有|姓)"
_HAN_HINT += r"(?: [是为叫就一个有]){0,3}"
_HAN_HINT_AFTER = r"(?:字|开 头|结 尾|打 头|是 第 . 个 字|什 么 什 么)"
# What stands before a number that only counts the game's progress, as in "question 2 of 5".
_COUNTING = re.compile(r" (?:(?:question|round|turn|clue|day|night)(?: \d+ of)?|第) $")
_NUMERAL = re.compile(r"\d+|[一二三四五六七八九十]+")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_HAN_NUMBERS = ("一", "[两二]", "三", "四", "五", "六", "七", "八")


def leaks(line: str, secret: str) -> bool:
    return any(True for _ in _Line(line, secret).leaks())


def safe_prefix(line: str, secrets: Iterable[str]) -> str:
    """What may be shown of an unfinished line: however it goes on, no leak can have begun in this part."""
    return line[: min((_Line(line, secret).safe() for secret in secrets), default=len(line))]


class _Line:
    """A line as one secret sees it. `words` is its letters, with single spaces, and `at` where each stood."""

    def __init__(self, line: str, secret: str) -> None:
        self.line = line
        self.secret = _secret(secret)
        self.words, self.at = _words(line, self.secret.symbols)

    def safe(self) -> int:
        if not self.secret.letters:
            return len(self.line)
        undecided = len(self.words) - self.secret.reach
        return min([self.at[undecided] if undecided > 0 else 0, *(self.at[n] for n in self.leaks())])

    def leaks(self) -> Iterator[int]:
        """Where in `words` each leak starts."""
        secret, words = self.secret, self.words
        for pattern in secret.patterns:
            spans = (match.span(1) for match in pattern.finditer(words))
            yield from (span[0] for span in spans if not (self._is_article(span) or self._counts(span[0])))
        if secret.runs:
            places = [n for n, letter in enumerate(words) if letter != " "]
            yield from (places[n] for n, run in _runs(words.replace(" ", "")) if run in secret.runs)
        for n, letter in enumerate(words if secret.pieces else ""):
            if letter in secret.pieces and words[n - 1 : n + 2] == f" {letter} ":
                around = self.line[max(self.at[n] - 1, 0) : self.at[n] + 2 : 2]
                if self.at[n] and len(around) == 2 and all(mark in _QUOTES for mark in around):
                    yield n

    def _counts(self, start: int) -> bool:
        """Whether a sealed number stands here only as the number of a question or a round."""
        letters = self.secret.letters
        if not (_NUMERAL.fullmatch(letters) or letters in _NUMBERS):
            return False
        found = _COUNTING.search(self.words, max(0, start - _AFTER), start)
        # In "Next question: 7" the number is no part of the phrase.
        between = self.line[self.at[start - 2] + 1 : self.at[start]] if found else ""
        return bool(found) and not between.strip(" #")

    def _is_article(self, span: tuple[int, int]) -> bool:
        """Whether this is the "a" of "it starts with a bang", or the pronoun."""
        start, end = span
        alone = end - start == 1 and end + 1 < len(self.words)
        opens = start == 1 or any(mark in ".!?" for mark in self.line[self.at[start - 2] : self.at[start]])
        plain = ("a ", "I ", "I'", "I’", *(["A "] if opens else []))
        return alone and self.line[self.at[start] : self.at[end + 1]] in plain


class _Secret:
    def __init__(self, text: str) -> None:
        self.symbols = not any(map(str.isalnum, text))
        words = _words(text, self.symbols)[0].split()
        self.letters = letters = "".join(words)
        long = len(letters.encode()) >= _RUN
        self.runs = {run for way in (letters, letters[::-1]) for _, run in _runs(way)}
        self.pieces = "" if long else letters if _IS_HAN(letters) else letters[:1]
        self.patterns = [re.compile(p) for p in _patterns(words)] if letters and not long else []
        self.reach = 2 * _RUN + 2 if long else max(2 * len(letters) + 8, len(letters) + _AFTER)
        """The most of a line's `words` that it takes to tell whether a leak starts at some place."""


_secret = lru_cache(maxsize=512)(_Secret)


@lru_cache(maxsize=4)
def _words(text: str, symbols: bool) -> tuple[str, list[int]]:
    """Case, width, accents and punctuation are dropped, and each Chinese character is a word."""
    out, at = [" "], [0]
    for n, written in enumerate(text):
        for mark in unicodedata.normalize("NFKD", written).casefold():
            if unicodedata.category(mark) in ("Mn", "Cf"):
                continue
            apart = _IS_HAN(mark) or (symbols and not mark.isalnum() and not mark.isspace())
            for piece in f" {mark} " if apart else mark if mark.isalnum() else " ":
                if piece != " " or out[-1] != " ":
                    out.append(piece)
                    at.append(n)
    if out[-1] != " ":
        out.append(" ")
        at.append(len(text))
    return "".join(out), at


def _runs(letters: str) -> Iterator[tuple[int, bytes]]:
    for n in range(len(letters)):
        if len(run := letters[n : n + _RUN].encode()[:_RUN]) == _RUN:
            yield n, run


def _patterns(words: list[str]) -> Iterator[str]:
    """Each has one group, which is the part that tells."""
    letters = "".join(words)
    size, han = len(letters), bool(_IS_HAN(letters))
    ending = "" if size < 3 or letters.isdigit() else "(?:e?s)?" if size < 5 else "(?:e?s|e?d|ing|y|like)?"
    # A short word is too easily made by its neighbours: "so up", "we'll".
    whole = _spelled(letters, " ?") if size > 4 else " ?".join(map(re.escape, words))
    forms = [whole + ending, _spelled(letters, " ")]
    if size > 1 and not letters.isdigit():
        forms.append(_spelled(letters[::-1], " ?" if size > 4 else " "))
    if han:
        most = max(3, size // 2 + 1)
        forms += [_spelled(letters[n : n + most], " ?") for n in range(size - most + 1)]
    elif len(words) == 2:
        forms += [f"{re.escape(word)}s?" for word in words if len(word) >= 6]
    yield rf"(?<= )(?=({'|'.join(forms)}) )"
    if han and size > 1:
        piece = f"([{re.escape(letters)}])"
        yield f" {_HAN_HINT} ?(?={piece} )"
        yield f" (?={piece} {_HAN_HINT_AFTER} )"
        yield rf" [是有共] ((?:{size}|{_HAN_NUMBERS[min(size, 8) - 1]})) 个 字 "
    elif size > 2:
        ends = [part for n in range(1, size) for part in (letters[:n], letters[n:])]
        piece = f"({'|'.join(_spelled(part, ' ?') for part in ends)})"
        yield f" (?:{_HINT}|首 字 母(?: [是为])?) (?={piece} )"
        yield f" (?=({re.escape(letters[0])}|{re.escape(letters[-1])}) (?:{_HINT_AFTER}|开 头|结 尾) )"
        number = f"{size}|{_NUMBERS[size - 1]}" if size <= len(_NUMBERS) else str(size)
        yield f" ({number}) (?:letters?|个 字 母) "


def _spelled(letters: str, between: str) -> str:
    return between.join(map(re.escape, letters))
