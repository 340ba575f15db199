"""Finding a persona from a few loose words, in either language."""

import re

from rapidfuzz import fuzz, process

from tablehost import LANGS, Persona, Registry, folded, limits

# Chinese has no spaces, so a run of it is taken as every pair of neighbouring characters.
_WORD = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W_\u4e00-\u9fff]+)")
_HAN = re.compile(r"[\u4e00-\u9fff]+")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and any as at be by can for from has i in is it me my of on one or our please s some somebody "
        "someone that the to us want we who will with you 一个 一位 有人 我们 可以 什么",
    )
)
# Of 100. It lets through one slip in a word of five letters, or two swapped letters.
_NEAR = 80


def search(registry: Registry, query: str) -> list[Persona]:
    """The discoverable personas that fit, best first. With nothing to go on, all of them."""
    listed = [persona for persona in registry.personas.values() if persona.discoverable]
    query = folded(query[: limits.ITEM.most])
    if not query:
        return listed
    words = _words(query) or {query}
    scores = {persona.id: _score(persona, words) for persona in listed}
    return sorted((p for p in listed if scores[p.id]), key=lambda p: -scores[p.id])


def _score(persona: Persona, words: set[str]) -> float:
    places = [
        (4, _words(" ".join([persona.id, *(persona.name[lang] for lang in LANGS)]))),
        (2, _words(" ".join(persona.tags))),
        (1, _words(" ".join(persona.summary[lang] for lang in LANGS))),
    ]
    return sum(max(weight * _likeness(word, known) for weight, known in places) for word in words)


def _likeness(word: str, known: set[str]) -> float:
    if word in known:
        return 100
    if _HAN.fullmatch(word):
        return _NEAR * any(word in other for other in known)
    if len(word) >= 3 and any(other.startswith(word) for other in known):
        return _NEAR
    best = process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=_NEAR) if len(word) >= 4 else None
    return best[1] if best else 0


def _words(text: str) -> set[str]:
    return {pair or word for pair, word in _WORD.findall(folded(text))} - _FILLER
