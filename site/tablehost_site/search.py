"""Chinese search without a dictionary: each Han character is a word, and a query scores by all of its own."""

import json
import re
from pathlib import Path

from tablehost_site.declared import KINDS


def mark_han(index: Path) -> None:
    """Put a zero-width space after each Han character in a search index.

    Material cuts a Chinese query into words that its index holds, and loses the last character on the way:
    抢答 would search for 抢 alone. If no word matches exactly, it leaves the query to the `separator` in
    mkdocs.yml, and each character then matches as a prefix.
    """
    data = json.loads(index.read_bytes())
    for entry in data["docs"]:
        # A plugin's own page comes before a page that only mentions one of its names.
        if entry["location"].partition("/")[0] in KINDS and "#" not in entry["location"]:
            entry["boost"] = 2 * entry.get("boost", 2)
        for part in ("title", "text"):
            entry[part] = re.sub("([\u4e00-\u9fff])\u200b*", "\\1\u200b", entry[part])
    index.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
