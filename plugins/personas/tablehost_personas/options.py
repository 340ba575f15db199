"""Reading out all of a card's options, which does not tell that one of them is a sealed answer."""

import re
from collections.abc import Iterable, Sequence

_BETWEEN = r"(?:[^\w.!?。！？]|\b[a-h1-9][.):]|\bor\b|\band\b|还是|或者|或|和){1,12}"


def without_options(line: str, lists: Iterable[Sequence[str]]) -> str:
    """The line, less each place where it names a whole list, every option once and one after another."""
    for options in lists:
        wanted = {option.lower() for option in options if option}
        if len(wanted) < 2 or not all(option in line.lower() for option in wanted):
            continue
        one = "|".join(map(re.escape, sorted(wanted, key=len, reverse=True)))
        run = rf"(?:{one})(?:{_BETWEEN}(?:{one})){{{len(wanted) - 1}}}"
        for found in re.findall(run, line, re.IGNORECASE):
            if set(re.findall(one, found.lower())) == wanted:
                line = line.replace(found, "…")
    return line
