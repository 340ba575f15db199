"""What lasts a whole evening: scores, word lists, breakout groups, and the export with its proofs."""

import csv
import io
import json
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner
from markdown import markdown

from tablehost import Refusal
from tablehost.cli import group
from tablehost_cartridges.word_file import read_words
from tablehost_instruments.deposit.holding import hash_of

PAIRS = [["quokka", "wombat"], ["ice cream", "sorbet"], ["豆浆", "牛奶"]]
CLEAN = "quokka,wombat\nice cream,sorbet\n豆浆,牛奶\n"


@pytest.fixture
def four(server):
    return server.party("Ann", "Bo", "Cy", "Di")


@pytest.fixture
def lobby(four):
    four[0].do("load", cartridge="undercover")
    return four


def hands(party):
    def word(client):
        return next(card for card in client.view()["cards"] if card["kind"] == "deal")["hand"][0]

    return {client.seat: word(client) for client in party}


def catch_the_spy(party):
    """Play a game of Undercover that the others win. Returns the spy's seat."""
    party[0].do("start")
    words = hands(party)
    spy = next(seat for seat, word in words.items() if Counter(words.values())[word] == 1)
    for _ in range(12):
        for client in party:
            view = client.view()
            if view["game"]["phase"] == "ended":
                return spy
            if any(request["move"]["do"] == "spoken" for request in view["game"].get("requests", ())):
                client.do("spoken")
            for card in view["cards"]:
                if card["kind"] == "vote" and card.get("requests"):
                    pick = spy if client.seat != spy else next(seat for seat in words if seat != spy)
                    client.do("touch", target=card["handle"], action="pick", options=[pick])
                elif card["kind"] == "deposit" and card.get("requests"):
                    client.do("touch", target=card["handle"], action="deposit", text="no idea")
    raise AssertionError("the game did not end")


def test_scores_add_up_across_games_and_an_abort_adds_nothing(server, lobby):
    ann, expected = lobby[0], Counter()
    for _ in range(2):
        spy = catch_the_spy(lobby)
        earned = ann.view()["game"]["scores"]
        assert earned
        assert not earned.get(spy)
        expected.update(earned)
        ann.do("rematch")
    ann.do("start")
    ann.do("abort")
    server.restart()
    totals = {client.seat: expected[client.seat] for client in lobby}
    assert ann.view()["scores"] == ann.get("/export").json["scores"] == totals
    assert f'"score","Ann","","{totals[ann.seat]}"' in ann.get("/export?format=csv").text
    assert f"- **Ann**: {totals[ann.seat]}" in ann.get("/export?format=md").text


def test_a_list_loads_the_same_however_it_was_saved(lobby):
    for text in (
        *(CLEAN.replace(",", mark) for mark in (",", ", ", "\t", ";", "，", "、", " | ", " / ", " - ")),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Friday night,\n,\nCivilian word,Spy word\n\n" + CLEAN,
        "平民词，卧底词\n" + CLEAN + "Wombat,Quokka",
        'sep=;\n"quokka";"wombat";\n"ice cream";"sorbet";\n豆浆;牛奶;',
        "No.,Word 1,Word 2\n1,quokka,wombat\n2,ice cream,sorbet\n3,豆浆,牛奶",
        "1. quokka, wombat\n2. ice cream, sorbet\n3、豆浆，牛奶",
        'quokka,wombat\n"ice\ncream",sorbet\n豆浆,牛奶',
        "quokka, wombat; ice cream, sorbet; 豆浆, 牛奶",
    ):
        lobby[0].do("words", cartridge="undercover", content="pairs", text=text)
        assert lobby[0].view()["game"]["lists"][0]["preview"] == PAIRS, text


def test_any_table_that_a_spreadsheet_writes_comes_back_cell_for_cell():
    chance = Random(7)

    def cell():
        return "m" + "".join(chance.choices("xyz豆浆é',/", k=chance.randint(3, 8))) + "m"

    for _ in range(300):
        width, saved = chance.randint(2, 5), io.StringIO()
        rows = [tuple(f"{cell()}{n}" for n in range(width)) for _ in range(chance.randint(1, 6))]
        rows.append(tuple(f"plain{n}" for n in range(width)))
        csv.writer(saved, delimiter=chance.choice(",;\t")).writerows(rows)
        assert read_words(saved.getvalue(), width) == (rows, []), saved.getvalue()


def test_a_list_of_questions_keeps_its_commas(four):
    four[0].do("load", cartridge="book_club")
    four[0].do("words", text='Questions\nWho, if anyone, won?\n"Why now, and why her?"\n')
    preview = four[0].view()["game"]["lists"][0]["preview"]
    assert preview == [["Who, if anyone, won?"], ["Why now, and why her?"]]


def test_a_bad_list_is_refused_by_line_and_the_last_one_stays(lobby):
    ann = lobby[0]
    ann.do("words", text=CLEAN)
    for text, cause in {
        "\n\ntea,coffee\nmilk\n": "Line 4: “milk” has 1 where 2",
        "tea,coffee\nx,y,z": "Line 2: “x, y, z” has 3",
        '"a\nb",c\nmilk': "Line 3",
        "tea,Tea": "same word twice",
        "豆浆,牛奶".encode("gbk").decode(errors="replace"): "not UTF-8",
        "Word 1,Word 2\n": "no entries",
        "x,y\n" * 2001: "at most 2,000",
    }.items():
        assert cause in ann.post({"do": "words", "text": text}).json["message"]
    assert ann.view()["game"]["lists"][0]["preview"] == PAIRS


def test_a_list_is_its_owners_secret_and_no_entry_comes_twice(server, lobby):
    ann, bo, cy, _ = lobby
    bo.do("words")
    server.advance(200)
    bo.do("words", text=CLEAN)
    assert "quokka" not in ann.get().text + ann.get("/export").text
    assert cy.post({"do": "words", "text": ""}).json["code"] == "not_yours"
    server.restart()
    played = []
    for _ in range(4):
        ann.do("start")
        played.append(sorted(set(hands(lobby).values())))
        ann.do("abort")
        ann.do("load", cartridge="undercover")
        bo.do("words", text="\n".join(reversed(CLEAN.splitlines())))
    assert sorted(played[:3]) == sorted(map(sorted, PAIRS))
    assert played[3] not in played[:3]
    assert "used up" in ann.get().text


def test_groups_talk_among_themselves_until_they_are_ended(server):
    ann, bo, *_ = party = server.party("Ann", "Bo", "Cy", "Di", "Ed")
    assert bo.post({"do": "breakout", "size": 2}).json["code"] == "not_yours"
    assert ann.post({"do": "breakout", "size": 5}).json["code"] == "too_few"
    assert ann.post({"do": "breakout", "groups": [["s1", "s2"], ["s2", "s3"]]}).json["field"] == "groups"
    ann.do("breakout", size=2)
    server.restart()
    assert sorted(len(each["seats"]) for each in ann.view()["breakouts"]["groups"]) == [2, 3]
    (channel,) = bo.view()["channels"]
    bo.do("say", text="between us", channel=channel["name"])
    assert {c.seat for c in party if "between us" in c.get("/export").text} == set(channel["seats"])
    ann.do("breakout", groups=[["s1", "s2"], ["s3", "s4"]])
    assert (
        bo.post({"do": "say", "text": "late", "channel": channel["name"]}).json["code"] == "unknown_channel"
    )
    ann.do("rejoin")
    assert bo.view()["channels"] == []
    assert bo.view()["breakouts"] is None


def test_a_host_makes_groups_that_leave_a_games_channels_alone(server):
    ann, host, *_ = party = server.party("Ann", "Host", "Cy", "Di", "Ed", "Flo", "Gus")
    ann.do("load", cartridge="werewolf", host=host.seat)
    for client in (ann, *party[2:]):
        client.do("sit", playing=True)
    ann.do("start")
    for _ in range(10):
        if any(before := [client.view()["channels"] for client in party]):
            break
        server.advance(31)
    assert any(before)
    host.do("breakout", size=2)
    host.do("rejoin")
    assert [client.view()["channels"] for client in party] == before
    host.do("breakout", size=2)
    ann.do("abort")
    assert all(len(client.view()["channels"]) == 1 for client in party)


def test_hostile_text_in_any_field_stays_text(server):
    hostile = "=cmd|'x'!A1;=1+1\n@SUM(1) <img src=x onerror=y> [a](javascript:b)\n\n# h"
    ann = server.found("=<b>*A*</b>")
    ann.do("say", text=hostile)
    ann.do("arm", kind="vote", title="-<i>t</i>", knobs={"options": ["+<u>1</u>", "![x](y)"]})
    ann.do("arm", kind="board", knobs={"text": hostile})
    ann.do("arm", kind="deposit", knobs={"question": "<a href=x>", "text": "s1"})
    ann.do("reveal", target="deposit#1")
    page = markdown(ann.get("/export?format=md").text)
    assert not any(tag in page for tag in ("<img", "<a ", "<b>", "<i>", "<u>", "<em>"))
    assert page.count("<h1") == 1
    assert "text: s1" in page
    table = ann.get("/export?format=csv").body.decode("utf-8-sig")
    for mark in ",;":
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=mark) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_verify_passes_an_honest_export_and_names_a_doctored_entry(four, registry, tmp_path):
    ann, bo, *_ = four

    def verify(text, *options):
        (tmp_path / "room.json").write_text(text, "utf-8")
        result = CliRunner().invoke(group(registry), ["verify", str(tmp_path / "room.json"), *options])
        return result.exit_code, result.output

    ann.do("arm", kind="deposit", knobs={"question": "Animal?"})
    ann.do("arm", kind="deposit", title="Unsigned", knobs={"question": "Fear?", "anon": True})
    for client, text in zip((bo, ann, *four[2:]), ("zebra", "斑马", "owl", "yak"), strict=True):
        client.do("touch", target="deposit#2", action="deposit", text="heights")
        client.do("touch", target="deposit#1", action="deposit", text=text)
        if client is bo:
            (tmp_path / "early.json").write_bytes(bo.get("/export").body)
    ann.do("arm", kind="deposit", knobs={"text": "still sealed"})
    honest, early = bo.get("/export").text, ("--against", str(tmp_path / "early.json"))
    assert "still sealed" not in honest
    assert verify(honest, *early) == (0, "Entries that match their hashes: 8. Still sealed: 1.\n")

    entry = bo.card("deposit#1")["entries"][0]
    salt, digest = entry["salt"], entry["hash"]
    forged = honest.replace("zebra", "horse").replace(digest, hash_of(salt, "horse"))
    for doctored, options in (
        (honest.replace("zebra", "horse"), ()),
        (honest.replace("zebra", "bra").replace(salt, salt + "ze"), ()),
        (honest.replace(json.dumps(entry, separators=(",", ":")) + ",", ""), ()),
        (json.dumps(json.loads(forged) | {"commitments": json.loads(honest)["commitments"]}), ()),
        (forged, early),
    ):
        assert doctored != honest
        code, output = verify(doctored, *options)
        assert code == 1
        assert "deposit#1 by Bo" in output
    assert verify(forged, "--hash", digest[:8])[0] == 1
    assert verify(forged, "--hash", "")[0] == 1
    assert "not a room's JSON export" in verify("# Tablehost")[1]


@pytest.mark.parametrize(
    "above", ["", "Crew word,Imposter word\n", "Party words, 2027\n", "谁是卧底，词库\n"]
)
@pytest.mark.parametrize("end", ["\n", ";\n"])
def test_only_what_stands_above_the_first_entry_is_a_heading(above, end):
    pairs = [("tea", "coffee"), ("question", "answer"), ("单词", "词语"), ("sun", "moon")]
    assert read_words(above + "".join(f"{a}, {b}{end}" for a, b in pairs), 2)[0] == pairs


def test_row_numbers_are_not_taken_for_words():
    with pytest.raises(Refusal, match="Line 1: “tea” has 1 where 2 are needed"):
        read_words("1,tea\n2,cat", 2)
