import pytest


@pytest.mark.parametrize(("typed", "read"), [("D20", "1d20"), ("2 d 6 + 1", "2d6+1"), ("２ｄ６−１", "2d6-1")])
def test_dice_are_read_as_typed(table, typed, read):
    assert table.card(None, table.arm("roll", dice=typed).handle)["dice"] == read


@pytest.mark.parametrize("typed", ["2d6+1d4", "2d6x2", "1 2d6", "0d6", "1d1", "d6²", "101d6", "d" + "9" * 99])
def test_other_dice_are_refused(table, typed):
    assert table.arm("roll", dice=typed).field == "dice"
