from random import Random

import pytest

from tablehost import Rehearsal
from tests.support.cartridges import REGISTRY, send

CAST = {"W": "wolf", "s": "seer", "w": "witch", "h": "hunter", "v": "villager"}


class Stacked(Random):
    """Chance that deals the roles in a given order, one letter a seat."""

    def __init__(self, order):
        super().__init__(0)
        self.order = [CAST[letter] for letter in order]

    def sample(self, deck, k):
        assert sorted(deck) == sorted(self.order)
        return self.order


class Village:
    """A game at its first nightfall. The test reads each role from its holder's own card."""

    def __init__(self, size=9, order=None, **dials):
        self.table = table = Rehearsal(REGISTRY, [f"Guest{n}" for n in range(1, size + 1)])
        table.chance = Stacked(order) if order else table.chance
        self.seats = list(table.room.seats)
        self.send("s1", "load", cartridge="werewolf", host="house", dials=dials)
        for seat in self.seats:
            self.send(seat, "sit", playing=True)
        self.send("s1", "start")
        self.role = {seat: table.view(seat).cards[0]["hand"][0] for seat in self.seats}
        self.wolves, (self.seer,), (self.witch,), (self.hunter,), self.villagers = (
            [seat for seat in self.seats if self.role[seat] == role] for role in CAST.values()
        )
        table.wait(20)

    def send(self, seat, do, **fields):
        send(self.table, seat, do, **fields)

    @property
    def game(self):
        return self.table.view(None).game

    @property
    def dead(self):
        return set(self.seats) - set(self.game["living"])

    def cards(self, seat):
        return [request for request in self.table.requests(seat) if request.move["do"] == "touch"]

    def options(self, seat):
        (card,) = self.cards(seat)
        return [choice.value for choice in card.fields[0].choices]

    def pick(self, seat, target):
        (card,) = self.cards(seat)
        self.send(seat, **card.move, options=[target] if target else [])

    def run_out(self):
        self.table.wait(self.game["deadline"] - self.table.now)

    def hunt(self, victim=None, look=None):
        assert self.game["phase"] == "night"
        for wolf in set(self.wolves) - self.dead if victim else ():
            self.pick(wolf, victim)
        if look:
            self.pick(self.seer, look)
        self.run_out()

    def night(self, victim=None, potion=None, look=None):
        self.hunt(victim, look)
        if potion:
            self.pick(self.witch, potion)
        self.run_out()

    def talk(self):
        while self.game["phase"] in ("last_words", "day"):
            seat = self.game["awaiting"][0]
            self.send(seat, "spoken") if self.game["phase"] == "day" else self.pick(seat, None)

    def day(self, out=None):
        self.talk()
        for seat in self.game["awaiting"]:
            self.pick(seat, None if seat == out else out)

    def lines(self, seat=None):
        return [line.text.en for line in self.table.view(seat).stream if line.text]

    def name(self, seat):
        return self.table.room.seats[seat].name

    def channels(self, seat):
        return {channel.name: set(channel.seats) for channel in self.table.view(seat).channels}


@pytest.mark.parametrize(("size", "wolves"), [(6, 2), (8, 2), (9, 3), (11, 3), (12, 4)])
def test_the_cast_grows_with_the_table(size, wolves):
    v = Village(size)
    assert (len(v.wolves), len(v.villagers)) == (wolves, size - wolves - 3)


def test_the_seer_alone_learns_a_side_and_never_a_role():
    v = Village()
    v.night(look=v.wolves[0])
    v.day()
    v.night(look=v.witch)
    for finding in (f"{v.name(v.wolves[0])} is a wolf.", f"{v.name(v.witch)} is not a wolf."):
        assert [seat for seat in v.seats if finding in v.lines(seat)] == [v.seer]


def test_wolves_who_disagree_kill_one_of_their_picks():
    v = Village(8)
    for wolf, victim in zip(v.wolves, v.villagers, strict=False):
        v.pick(wolf, victim)
    v.night()
    v.talk()
    assert v.dead in ({v.villagers[0]}, {v.villagers[1]})


def test_each_potion_works_once():
    v = Village(12)
    first, second, *_ = v.villagers
    v.night(first, potion=first)
    v.day()
    assert not v.dead
    v.hunt(first)
    assert v.name(first) not in v.table.view(v.witch).cards[-1]["title"].en
    v.pick(v.witch, v.wolves[0])
    v.run_out()
    v.day()
    assert v.dead == {first, v.wolves[0]}
    v.night(second, potion=second)
    v.day()
    v.night(potion=v.wolves[1])
    assert v.dead == {first, second, v.wolves[0]}


def test_the_witch_may_cure_herself_only_on_the_first_night():
    early, late = Village(), Village()
    early.night(early.witch, potion=early.witch)
    early.talk()
    assert not early.dead
    late.night()
    late.day()
    late.hunt(late.witch)
    assert late.witch not in late.options(late.witch)


@pytest.mark.parametrize(("death", "fires"), [("bitten", 1), ("voted", 1), ("poisoned", 0), ("both", 0)])
def test_the_hunter_fires_unless_poisoned(death, fires):
    v = Village()
    if death == "both":
        v.night(v.seer, potion=v.seer)
        v.day()
    v.night(v.hunter if death in ("bitten", "both") else None, None if fires else v.hunter)
    if death == "voted":
        v.day(v.hunter)
    v.pick(v.hunter, v.wolves[0])
    assert v.dead == {v.hunter, *v.wolves[:fires]}
    assert v.game["phase"] == ("night" if death == "voted" else "day")


def test_anyone_else_points_harmlessly():
    v = Village()
    v.night(v.seer)
    v.pick(v.seer, v.wolves[0])
    assert v.dead == {v.seer}


@pytest.mark.parametrize("shoots", [True, False])
def test_parity_waits_for_the_hunters_shot(shoots):
    v = Village(6)
    v.night(v.seer)
    v.day(v.hunter)
    v.pick(v.hunter, v.wolves[0] if shoots else None)
    assert (v.game["winner"], v.game["winners"]) == ((None, []) if shoots else ("wolves", v.wolves))


def test_a_leaver_cannot_hand_the_game_to_a_wolf_who_is_already_voted_out():
    v = Village(6)
    v.night(v.seer)
    v.day(v.wolves[0])
    v.send(v.witch, "leave")
    v.talk()
    assert (v.game["phase"], v.game["winner"]) == ("night", None)


def test_the_village_wins_with_its_dead_as_soon_as_the_last_wolf_falls():
    v = Village(6)
    v.night(v.seer, potion=v.wolves[0])
    v.day(v.wolves[1])
    assert (v.game["winner"], set(v.game["winners"])) == ("village", set(v.seats) - set(v.wolves))
    assert {each["seat"]: each["facts"][0].en for each in v.game["reveal"]} == v.role


def test_a_dead_wolf_moves_from_the_pack_to_the_dead():
    v = Village()
    fallen, *pack = v.wolves
    assert v.channels(fallen) == {"pack": set(v.wolves)}
    v.night(v.seer, potion=fallen)
    v.talk()
    assert v.channels(fallen) == v.channels(v.seer) == {"graveyard": {fallen, v.seer}}
    assert (v.channels(pack[0]), v.channels(v.witch)) == ({"pack": set(pack)}, {})


@pytest.mark.parametrize(
    ("dial", "shown"), [("full_role", ": seer"), ("side_only", ": not a wolf"), ("never", "")]
)
def test_a_death_shows_what_the_dial_says(dial, shown):
    v = Village(reveal_on_death=dial)
    v.night(v.seer)
    v.talk()
    assert f"{v.name(v.seer)} is out{shown}." in v.lines()


@pytest.mark.parametrize(("rule", "ballots"), [("no_elimination", 1), ("revote", 2)])
def test_a_tie_spares_everyone(rule, ballots):
    v = Village(tie_rule=rule)
    v.night()
    v.talk()
    for _ in range(ballots):
        for seat in v.seats:
            v.pick(seat, {"s1": "s2", "s2": "s1"}.get(seat))
    assert (v.game["phase"], v.game["round"], v.dead) == ("night", 2, set())


def test_every_living_player_speaks_once_round_the_table():
    v = Village()
    v.night(v.seer)
    v.pick(v.seer, None)
    order = []
    while v.game["phase"] == "day":
        order += v.game["awaiting"]
        v.send(order[-1], "spoken")
    living = v.game["living"]
    start = living.index(order[0])
    assert order == living[start:] + living[:start]


def test_silent_nights_and_untapped_speeches_do_not_fold_a_table_that_votes():
    v = Village(12, night_seconds=180, speech_seconds=120)
    for out in v.villagers[:3]:
        while v.game["phase"] != "vote":
            v.run_out()
        v.day(out)
    v.talk()
    assert (v.game["phase"], v.game["round"]) == ("night", 4)


def test_a_table_that_only_chats_draws_and_one_that_is_gone_folds():
    chatty, gone = Village(), Village()
    while not chatty.game["over"]:
        chatty.send("s1", "say", text="Hm")
        chatty.run_out()
    gone.table.wait(3600)
    assert (chatty.game["winner"], chatty.game["winners"], chatty.game["round"]) == ("stalemate", [], 3)
    assert gone.game["phase"] == "aborted"


class Watched(Village):
    """Records what s1, a villager, and an onlooker see after every move and every second."""

    def __init__(self, order):
        self.film = []
        super().__init__(len(order), order, reveal_on_death="never", night_seconds=40)
        self.snap()

    def send(self, seat, do, **fields):
        super().send(seat, do, **fields)
        self.snap()

    def run_out(self):
        for _ in range(round(self.game["deadline"] - self.table.now)):
            self.table.wait(1)
            self.snap()

    def snap(self):
        frame = (self.table.view("s1"), self.table.view(None))
        if not self.film or frame != self.film[-1][1]:
            self.film.append((self.table.now, frame))

    def half_a_night(self, acts, cover):
        assert all(len(self.cards(seat)) == 1 for seat in self.game["living"])
        self.pick("s1", "s12")
        for seat in self.game["living"][1:]:
            if seat in acts or cover:
                self.pick(seat, acts.get(seat, self.options(seat)[-1] if seat == self.seer else None))
        self.run_out()


def filmed(order, nights, cover):
    """In every world s2 dies on the first night, s3 is voted out, and the second night is calm."""
    v = Watched(order)
    for (victim, potion), out in zip(nights, ("s3", None), strict=True):
        pack = [wolf for wolf in v.wolves if wolf not in v.dead]
        if cover:
            v.send(pack[0], "say", text="Whom tonight?", channel="pack")
        v.half_a_night(dict.fromkeys(pack, victim) if victim else {}, cover)
        v.half_a_night({v.witch: potion} if potion else {}, cover)
        v.day(out)
        if out:
            v.pick(out, None)
    assert (v.dead, v.game["round"]) == ({"s2", "s3"}, 3)
    return v.film


BITE, SLEEP = ("s2", None), (None, None)


@pytest.fixture(scope="module")
def plain_world():
    return filmed("vvvWWWWswhvv", [BITE, SLEEP], cover=False)


@pytest.mark.parametrize(
    ("order", "nights", "cover"),
    [
        pytest.param("vvvWWWWswhvv", [BITE, SLEEP], True, id="every phone is tapped"),
        pytest.param("vswvvvvhWWWW", [BITE, SLEEP], True, id="the seer and the witch are dead"),
        pytest.param("vwhWvWvWvWvs", [BITE, SLEEP], False, id="the witch and the hunter are dead"),
        pytest.param("vWWwshvvvvWW", [(None, "s2"), SLEEP], True, id="a wolf was poisoned"),
        pytest.param("vhsWWWWwvvvv", [("s2", None), ("s1", "s1")], True, id="the watcher was cured"),
    ],
)
def test_a_villager_sees_the_same_at_every_instant_in_every_world(plain_world, order, nights, cover):
    assert len(plain_world) > 50
    assert filmed(order, nights, cover) == plain_world
