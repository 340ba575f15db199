"""What nobody wins is not called a game."""

import re

import pytest

from tablehost import plain
from tests.support.cartridges import send
from tests.support.gatherings import gathered


@pytest.mark.parametrize("cartridge", ["brainstorm", "book_club"])
def test_a_gathering_is_never_called_a_game(cartridge):
    table = gathered(cartridge, 5)
    read = []
    for seat, move in (("s2", "abort"), ("s1", "abort"), ("s1", "rematch")):
        send(table, seat, move)
        for reader in ("s1", "s2", "s3"):
            for lang in ("en", "zh"):
                view = plain(table.view(reader), lang)
                read += [view["game"][key] for key in ("phase_name", "status", "prompt", "verdict")]
                read += [request["label"] for request in view["game"].get("requests", ())]
                read += [line.get("text") for line in view["stream"]]
    assert "The founder stopped it." in read
    assert [text for text in read if re.search(r"(?i)\bgame|游戏", text or "")] == []
