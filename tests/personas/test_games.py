"""Personas as hosts and players of the shelf's games. Every turn is checked against the stages' contracts."""

import itertools
import re
from dataclasses import replace
from random import Random

import pytest

from tablehost import LANGS, Failure, Rehearsal, Text, events, improvise, load_registry
from tablehost.testing import HostileModel, QuietModel, shown
from tablehost_cartridges.audit import audit
from tablehost_personas import PersonaMind, Settings

REGISTRY = load_registry()
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
FLOWS = [name for name, cartridge in REGISTRY.cartridges.items() if cartridge.book.flow]


class Obliging(QuietModel):
    """Fills each blank that its script leaves out with fresh words."""

    def reply(self, call):
        reply = dict.fromkeys(call.schema["properties"]) | super().reply(call)
        for n, (name, value) in enumerate(reply.items()):
            words = f"w{len(self.calls)}x{n}"
            if value == "" or (value is None and name == "text"):
                reply[name] = words
            elif value == [""]:
                reply[name] = [words]
        return reply


class Table(Rehearsal):
    def __init__(self, game, model, *, people=3, guests=(), lang="en", seed=1, **load):
        self.model, self.turns, self.players = model, [], Random(seed)
        mind = PersonaMind(Settings("test", budget=10**12), model)
        mind.observers += [self.turns.append, self._check]
        registry = replace(REGISTRY, minds={**REGISTRY.minds, "persona": mind})
        super().__init__(registry, NAMES[:people], lang=lang, seed=seed)
        self.people = list(self.room.seats)
        self.do("wake", on=False)
        for persona in guests:
            self.do("invite", persona=persona)
        self.guests = [seat.id for seat in self.room.present if seat.persona]
        self.do("load", cartridge=game, **load)
        self.host = self.game["host"]

    def _check(self, turn):
        clauses = (clause for stage in self.registry.stages.values() for clause in stage.contract)
        assert [clause.id for clause in clauses if not clause.check(turn)] == []

    @property
    def game(self):
        return self.view(None).game

    def do(self, do, by="s1", **fields):
        answer = self.send(by, {"do": do, **fields})
        assert answer.ok, answer

    def say(self, text, by="s1", **fields):
        self.do("say", by, text=text, **fields)
        assert self.think()

    def start(self):
        if self.game["phase"] == "lobby":
            for seat in (*self.people, *self.guests):
                self.do("sit", playing=True, **({"seat": seat} if seat in self.guests else {"by": seat}))
            self.do("start")
        return self

    def step(self):
        """One person does what is owed, always addressing the host, or else a little time passes."""
        asked = ((seat, request) for seat in self.people for request in self.requests(seat))
        owed = [(seat, request) for seat, request in asked if request.owed or "accept" in request.move]
        if not owed:
            self.wait(max(self.room.due - self.now, 0.1))
            return
        seat, request = self.players.choice(owed)
        words = f"line {len(self.history)}z"
        if request.move["do"] == "spoken":
            self.do("say", seat, text=f"{self.room.seats[self.host or seat].name}, {words}?")
        else:
            self.send(seat, improvise(request, self.players, words))

    def until(self, reached):
        for _ in range(2_000):
            if reached():
                return self
            assert self.think()
            if not reached():
                self.step()
        raise AssertionError(f"the game is stuck at {self.game}")

    def finish(self):
        return self.until(lambda: self.game["over"])

    def asked(self, kind):
        """Play on to the host's next ruling or composition, which is left unanswered."""
        for _ in range(100):
            request = next((r for r in self.requests(self.host) if r.owed), None)
            if request is None:
                self.step()
            elif any(map(kind, request.fields)):
                return request
            else:
                self.do(by=self.host, **request.move | composing(request, "Hello."))
        raise AssertionError("the host was never asked")

    def posted(self):
        return [event for _, event in self.history if isinstance(event, events.Posted)]

    def said(self, seat):
        return [line for line in self.posted() if (line.kind, line.seat) == ("say", seat)]

    def answers(self):
        return [move for turn in self.turns for move, answer in turn.sent if answer.ok and "moment" in move]


@pytest.mark.parametrize(
    ("game", "lang"), [("undercover", "en"), ("trivia", "zh"), ("twenty_questions", "en")]
)
def test_a_whole_game_costs_one_call_a_moment_and_none_for_other_moves(game, lang):
    table = Table(game, Obliging(), lang=lang).start().finish()
    answers = table.answers()
    assert table.game["phase"] == "ended"
    assert [call.stage for call in table.model.calls] == ["answer"] * len(answers)
    assert len({move["moment"] for move in answers}) == len(answers) >= 3
    assert not any(move.get("skip") for move in answers)
    assert len({call.prompt.standing for call in table.model.calls}) == 1
    assert all('"phase_name"' in call.prompt.present for call in table.model.calls)


@pytest.mark.parametrize("game", FLOWS)
def test_a_hostile_host_and_player_cannot_keep_a_game_from_a_lawful_end(game):
    cartridge, lang = REGISTRY.cartridges[game], LANGS[len(game) % 2]
    least, most = cartridge.players
    guests = ["pip"] * (most > 1)
    table = Table(game, HostileModel(game), people=max(least - 1, 1), guests=guests, lang=lang)
    table.start().finish()
    assert {turn.view.you for turn in table.turns if turn.calls} >= {table.host, *table.guests}
    assert table.game["phase"] == "ended", table.game["verdict"]
    assert audit(table.ledger, cartridge) == []


def secret(field):
    return field.secret


def choice(field):
    return field.kind == "choice"


def composing(request, clue):
    return {
        f.name: [words] if f.kind == "list" else words
        for f in request.fields
        for words in ["giraffe" if secret(f) else clue]
    }


def test_a_clue_that_holds_its_answer_is_asked_for_again():
    table = Table("trivia", Obliging()).start()
    request = table.asked(secret)
    table.model.script(answer=[composing(request, "Is it a Giraffe?"), composing(request, "Tallest?"), {}])
    assert table.think()
    assert "Tallest?" in repr(table.view("s2"))
    assert "iraffe" not in repr(table.view("s2")) + repr(table.drafts)


@pytest.mark.parametrize("fault", ["tells", "echoes", "fails"])
def test_a_bad_composition_passes_at_once_to_the_stand_in(fault):
    table = Table("trivia", Obliging()).start()
    request = table.asked(secret)
    replies = {
        "tells": composing(request, "G-I-R-A-F-F-E spells what?"),
        "echoes": composing(request, request.directive.en[:100]),
        "fails": Failure(Text("Down.")),
    }
    table.model.script(answer=replies[fault])
    assert table.think()
    assert table.answers() == [request.move | {"skip": True}]
    assert any(r.move.get("moment") for r in table.requests(table.game["stand_in"]))


@pytest.mark.parametrize(("remark", "heard"), [("Warm, I would say.", True), ("No giraffe is that.", False)])
def test_a_ruling_stands_with_or_without_its_remark(remark, heard):
    table = Table("twenty_questions", Obliging()).start()
    request = table.asked(choice)
    assert any("giraffe" in key for key in request.secrets)
    table.model.script(answer=[{"text": remark}, {}])
    assert table.think()
    assert "choice" in table.answers()[0]
    assert "giraffe" in shown(table.model.calls[0])
    assert (remark in [line.text.en for line in table.said(table.host)]) == heard
    assert "giraffe" not in repr(table.view("s2")) + repr(table.drafts)


def test_a_ruling_for_each_player_names_them():
    table = Table("trivia", Obliging()).start()
    request = table.asked(choice)
    last = request.fields[0].choices[-1]
    table.model.script(answer=[{"Bo": last.label.en}, {}])
    assert table.think()
    assert list(table.model.calls[0].schema["properties"]) == [*NAMES[:3], "text"]
    assert [seat for seat in table.people if table.answers()[0][seat] == last.value] == ["s2"]


def test_dials_and_a_rematch_ride_on_speech_and_a_wish_to_stop_stops_nothing():
    table = Table("twenty_questions", Obliging())
    dial = next(dial for dial in table.game["dials"] if dial["field"].kind == "number")["field"]
    for asked, kept in ((dial.least, dial.least), (dial.most + 1, dial.default)):
        table.model.script(speech={"dials": {dial.name: asked}})
        table.say(f"Make it {asked}.")
        assert next(d["value"] for d in table.game["dials"] if d["field"].name == dial.name) == kept
    assert f'"range": [{dial.least}, {dial.most}]' in shown(table.model.calls[-1])
    table.model.script(speech={"rematch": True})
    table.start().until(lambda: "s2" in table.game["awaiting"])
    assert table.think()
    watcher = table.join("Gus")
    table.say("Stop the game.", watcher, mentions=[table.host])
    assert table.model.calls[-1].stage == "speech"
    assert "abort button" in table.model.calls[-1].prompt.present
    assert not table.game["over"]
    table.do("abort")
    assert table.think()
    table.say("Again!")
    assert table.game["phase"] == "lobby"


def parrot(call):
    """Its whole prompt, without the layout by which the screen would know it."""
    whole = f"{call.prompt.history} {call.prompt.present}"
    return {"text": re.sub(r'[#"{}\[\]]', " ", whole)[-1_500:]}


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("reply", [parrot, lambda call: {"text": shown(call)[-1_900:]}])
def test_a_host_that_repeats_its_prompt_tells_no_role_of_the_living(reply, lang):
    """The host's words must not depend on the deal, whatever it makes of its prompt."""
    seen, deals = set(), set()
    for seed in range(3):
        table = Table("werewolf", QuietModel(answer=reply), people=6, lang=lang, seed=seed).start()
        table.until(lambda table=table: table.game["phase"] == "night")
        for seat in table.people:
            for channel in table.view(seat).channels:
                table.say(f"We are the wolves, says {seat}.", seat, channel=channel.name)
        table.until(lambda table=table: table.game["phase"] == "midnight")
        assert table.think()
        deals.add(tuple(c["hand"] for s in table.people for c in table.view(s).cards if "hand" in c))
        public = [line.text[lang] for line in table.posted() if line.text and not line.audience]
        assert len(table.model.calls) >= 2
        seen.add(repr((public, table.drafts, [shown(call) for call in table.model.calls])))
    assert (len(deals), len(seen)) == (3, 1)


def test_a_private_moment_shows_no_typing_or_trouble_and_reaches_no_later_prompt(monkeypatch):
    werewolf = REGISTRY.cartridges["werewolf"]
    source = werewolf.source.replace("  nightfall:\n", "  nightfall:\n    to: having(living, role=wolf)\n")
    changed = REGISTRY.directors[werewolf.director].read(source, "test", REGISTRY.instruments)
    monkeypatch.setitem(REGISTRY.cartridges, "werewolf", changed)
    for reply, heard in (({"text": "Wake, my pack."}, 2), (Failure(Text("Down.")), 0)):
        table = Table("werewolf", Obliging(), people=6).start()
        table.until(lambda table=table: table.game["phase"] == "night")
        table.drafts.clear()
        table.model.script(answer=[reply, {}])
        assert table.think()
        assert table.drafts == []
        assert not any(seat.trouble for seat in table.view(None).seats)
        assert sum("my pack" in repr(table.view(seat)) for seat in table.people) == heard
        table.until(lambda table=table: table.drafts)
        assert "my pack" not in shown(table.model.calls[-1])


def test_werewolves_have_separate_minds_and_pick_unseen():
    for seed in itertools.count():
        table = Table("werewolf", Obliging(), guests=["pip", "rowan", "dot"], host="house", seed=seed).start()
        roles = {s: c["hand"][0] for s in table.game["players"] for c in table.view(s).cards if "hand" in c}
        wolves = [seat for seat, role in roles.items() if role == "wolf"]
        if wolves[0] in table.people and wolves[1] in table.guests:
            break
    table.say("Take Bo, quietly.", wolves[0], channel=table.view(wolves[0]).channels[0].name)
    assert [set(line.audience.seats) for line in table.said(wolves[1])] == [set(wolves)]
    table.model.script(answer=[Failure(Text("Down.")), {}])
    table.until(lambda: table.game["phase"] == "midnight")
    assert table.think()
    assert table.drafts == []
    assert not any(seat.trouble for seat in table.view(None).seats)
    picks = [turn for turn in table.turns if turn.calls and turn.requests]
    assert {turn.view.you for turn in picks} == set(table.guests)
    assert sum(not turn.sent for turn in picks) == 1
    for turn in picks:
        prompt, seat = shown(turn.calls[0]), turn.view.you
        assert re.search(rf'"hand": \["\w*{roles[seat]}', prompt, re.IGNORECASE)
        assert ("Take Bo" in prompt) == (seat in wolves)


def test_an_eliminated_persona_keeps_out_of_the_public_talk():
    table = Table("undercover", Obliging(), people=5, guests=["pip"]).start()
    (pip,) = table.guests
    table.until(lambda: any(card.get("awaited") for card in table.view("s1").cards))
    table.say("Any last words?", mentions=[pip])
    assert len(table.said(pip)) == 2
    for seat in table.people:
        ballot = next(request for request in table.requests(seat) if request.owed)
        table.do(by=seat, **ballot.move, options=[pip])
    table.until(lambda: pip not in table.game["living"])
    assert not table.game["over"]
    spoken = table.said(pip)
    table.say("What was your word?", table.join("Gus"), mentions=[pip])
    assert table.said(pip) == spoken


def test_each_part_follows_its_brief_and_the_coach_only_whispers():
    table = Table("date_coach", Obliging(), people=1).start()
    table.do("wake", on=True)
    assert table.think()
    seats = {part["whispers"]: part["seat"] for part in table.game["parts"]}
    date, coach = seats[False], seats[True]
    assert table.said(coach) == []
    table.turns.clear()
    table.say("Nice place, this.")
    table.say("Help me out.", mentions=[coach])
    assert [set(line.audience.seats) for line in table.said(coach)] == [{"s1", coach}] * 2
    assert table.said(date)[-1].audience is None
    assert coach not in dict(table.drafts)
    table.model.script(prop={"wanted": True}, act={"moves": [{"do": "arm", "kind": "roll"}]})
    table.say("Roll for the bill.")
    assert [card["creator"] for card in table.view("s1").cards] == [date]
    advice = table.said(coach)[0].text.en
    for turn in table.turns:
        for prompt in (shown(call) for call in turn.calls if call.stage == "speech"):
            briefs = {seat: table.view(seat).game["brief"].en in prompt for seat in (date, coach)}
            assert briefs == {date: turn.view.you == date, coach: turn.view.you == coach}
            assert turn.view.you == coach or advice not in prompt
