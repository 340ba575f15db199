"""Whether what someone typed is a given answer."""

import re
import unicodedata

from tablehost import folded, limits

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_DROPPED = re.compile(r"[\u0300-\u036f]|(?<=\d),(?=\d{3}(?!\d))")
# A sign, a decimal point and the marks of C++ change an answer. Other punctuation does not.
_WORD = re.compile(
    rf"(?:(?<![a-z\d])-)?\d+(?:[./:]\d+)*|[{_HAN}]|[^\W\d_{_HAN}]+[+#]*|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_ARTICLES = ("a", "an", "the")
_BEFORE, _AFTER = "是猜为叫选的个只条头匹本把张", "吗嘛么吧呢啊呀啦了对"
_IS_HAN = re.compile(f"[{_HAN}]").fullmatch


def _plain(text: object) -> str:
    typed = "" if text is None else str(text)[: limits.LINE.most]
    return _DROPPED.sub("", unicodedata.normalize("NFD", folded(typed)))


def _keys(answer: object) -> set[str]:
    """An answer's letters, with and without an article in front."""
    words = _WORD.findall(_plain(answer))
    bare = words[1:] if words and words[0] in _ARTICLES and len("".join(words[1:])) > 1 else words
    return {"".join(words), "".join(bare)} - {""}


def same(one: object, other: object) -> bool:
    return not _keys(one).isdisjoint(_keys(other))


def contains(text: object, answer: object) -> bool:
    """Whether the answer stands in the text as whole words: `air` is not in `chair`, nor 猫 in 熊猫."""
    plain = _plain(text)
    words = list(_WORD.finditer(plain))
    letters, starts, ends = "", {}, {}
    for word in words:
        starts[len(letters)] = word.start()
        letters += word[0]
        ends[len(letters)] = word.end()

    def whole(key: str, at: int) -> bool:
        if at not in starts or at + len(key) not in ends:
            return False
        if not _IS_HAN(key):
            return True
        # Chinese has no spaces, so a lone character is a word only between particles or punctuation.
        before, after = plain[: starts[at]][-1:], plain[ends[at + 1] : ends[at + 1] + 1]
        return (before in _BEFORE or not _IS_HAN(before)) and (after in _AFTER or not _IS_HAN(after))

    return any(letters.startswith(key, at) and whole(key, at) for key in _keys(answer) for at in starts)


def number(text: object) -> int | None:
    """The whole number that a text is, if it is one."""
    typed = _plain(text)
    return int(typed) if re.fullmatch(r"[+-]?\d{1,12}", typed) else None
