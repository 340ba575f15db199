from tests.cartridges.parlour import PAUSE, Table, flowing

GAME = flowing(PAUSE)
PARTS = {
    "parts": {
        "date": {"name": "Date", "brief": "Be charming.", "persona": "rowan"},
        "coach": {"name": "Coach", "brief": "Give advice.", "whispers": True},
    }
}


def test_the_preferred_persona_is_seated_in_view_of_the_room():
    table = Table(GAME | {"host": {"persona": "ziggy"}}, model=True).load()
    host = table.room.seats[table.game()["host"]]
    assert host.persona == "ziggy"
    assert f"{host.name} is the host." in table.lines()


def test_a_persona_that_is_here_hosts_and_nobody_else_is_brought():
    table = Table(GAME | {"host": {"persona": "ziggy"}}, model=True).do("s1", "invite", persona="ines").load()
    assert (table.game()["host"], len(table.room.present)) == ("s4", 4)


def test_the_host_changes_in_the_lobby_and_a_former_host_plays():
    table = Table(GAME).load().do("s1", "host", seat="s2")
    assert (table.game()["host"], table.game()["players"]) == ("s2", ["s1", "s3"])
    table.do("s1", "host", seat="house")
    assert (table.game()["host"], table.game()["players"]) == (None, ["s1", "s2", "s3"])
    assert table.do("s1", "start").refused("s1", "host", seat="s2").code == "lobby_closed"


def test_a_persona_that_cannot_facilitate_may_play_but_not_host():
    table = Table(GAME | {"host": {"facilitator": True}}, model=True).do("s1", "invite", persona="pip").load()
    assert table.refused("s1", "host", seat="s4").code == "cannot_host"
    assert table.refused("s1", "sit", seat="s2", playing=False).code == "unknown_seat"
    assert "s4" in table.do("s1", "sit", seat="s4", playing=True).game()["players"]


def test_places_kept_for_minds_go_to_personas_and_survive_a_rematch():
    table = Table(GAME | {"players": {"min": 3, "max": 3, "minds": 1}}, model=True).start()
    players = table.game()["players"]
    assert [table.room.seats[seat].persona for seat in players] == [None, None, "pip"]
    assert table.do("s1", "abort").do("s2", "rematch").game()["players"] == players


def test_each_part_reads_only_its_own_brief_until_a_tap_ends_it():
    table = Table(PARTS, people=1, model=True).load()
    table.restart()
    date, coach = (part["seat"] for part in table.game()["parts"])
    assert table.room.seats[date].persona == "rowan"
    assert not table.game()["flows"]
    for words, reader in (("Be charming.", date), ("Give advice.", coach)):
        assert [seat for seat in table.room.seats if words in table.seen(seat)] == [reader]
    assert table.do("s1", "abort").game()["phase"] == "ended"
    assert [part["seat"] for part in table.do("s1", "rematch").game()["parts"]] == [date, coach]


def test_parts_need_a_model_and_fold_when_nobody_talks():
    assert Table(PARTS).refused("s1", "load", cartridge="parlour").code == "no_model"
    table = Table(PARTS, model=True).load()
    table.wait(500)
    table.do("s1", "say", text="Hello").wait(500)
    assert not table.game()["over"]
    table.wait(100)
    assert table.game()["over"]
