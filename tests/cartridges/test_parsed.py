import pytest

from tablehost import BrokenCartridge
from tablehost_cartridges import parsed
from tablehost_cartridges.document import Document

SOURCE = "id: game\nsteps:\n  - {n: 1, on: true, '2': null, say: 你好}\n"


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.setattr(parsed, "SHELF", tmp_path)
    return str(tmp_path / "game.yaml")


def test_a_kept_document_has_the_same_data_and_lines(place):
    first = Document(SOURCE, place)
    assert parsed.recall(SOURCE, place)
    again = Document(SOURCE, place)
    assert repr(again.data) == repr(first.data)
    again.fault(("steps", 0, "n"), "wrong")
    with pytest.raises(BrokenCartridge, match=r"game\.yaml:3"):
        again.stop_if_faulty()


def test_an_edited_cartridge_or_a_damaged_copy_is_parsed_again(place, tmp_path):
    Document(SOURCE, place)
    assert Document("id: other", place).data == {"id": "other"}
    (tmp_path / "__pycache__" / "game.json").write_text("[")
    assert Document("id: other", place).data == {"id": "other"}
