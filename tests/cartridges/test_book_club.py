from tests.support.cartridges import card, send
from tests.support.gatherings import compose, finish, game, gathered, pick, put


def opened(**dials):
    table = gathered("book_club", 3, **dials)
    compose(table, "s1", title="Middlemarch")
    return table


def choosing(*topics, **dials):
    table = opened(**dials)
    for seat in ("s1", "s2", "s3"):
        put(table, seat, "Long")
    for _ in range(3):
        send(table, game(table)["awaiting"][0], "spoken")
    for seat, topic in zip(("s1", "s2", "s3"), topics, strict=False):
        put(table, seat, topic)
    finish(table)
    return table


def all_pick(table, option):
    pick(table, s1=[option], s2=[option], s3=[option])


def test_impressions_open_together_and_then_everyone_has_a_turn():
    table = opened()
    put(table, "s1", "Slow at first")
    put(table, "s2", "Loved Dorothea")
    assert "Slow at first" not in repr(table.view("s3"))
    put(table, "s3", "Did not finish")
    assert "Slow at first" in repr(table.view("s3"))
    turns = []
    while game(table)["phase"] == "going_round":
        (speaker,) = game(table)["awaiting"]
        turns.append(speaker)
        send(table, speaker, "say", text="More on that.")
    assert sorted(turns) == ["s1", "s2", "s3"]


def test_like_topics_merge_and_the_house_makes_up_the_list():
    options = card(choosing("The ending", "the  ENDING", "Money"), "vote").knobs.options
    assert options[:2] == ["The ending", "Money"]
    assert len(options) == 4


def test_the_vote_sets_the_topic_and_can_close_the_meeting():
    table = choosing("The ending", "Money")
    pick(table, s1=["Money"], s2=["Money"], s3=["The ending"])
    assert game(table)["status"] == "Now discussing: Money"
    for seat in ("s1", "s2", "s3"):
        send(table, seat, "say", text="A first thought.")
    assert game(table)["phase"] == "discussing"
    all_pick(table, "move_on")
    assert "Money" not in card(table, "vote").knobs.options
    all_pick(table, "wrap_up")
    for seat in ("s1", "s2", "s3"):
        send(table, seat, "spoken")
    assert game(table)["verdict"].endswith("Middlemarch. We discussed:\n1. Money")
    assert (game(table)["phase_name"], game(table)["winners"]) == ("Finished", [])


def test_half_an_hour_of_talking_aloud_is_not_idleness():
    table = choosing("Money", topic_minutes=30)
    all_pick(table, "Money")
    table.wait(1800)
    assert game(table)["phase"] == "choosing"
