import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tablehost import plain
from tablehost_cartridges.answers import contains, same
from tests.support.cartridges import REGISTRY, card, lines, send, started, written

PAUSE = "{wait: time, seconds: 5}"


@pytest.mark.parametrize(
    ("said", "answer", "is_same", "is_in"),
    [
        ("chair", "air", False, False),
        ("Is it air?", "air", False, True),
        ("st louis", "St. Louis", True, True),
        ("maybe ST.LOUIS, then", "St. Louis", False, True),
        ("beatles", "The Beatles", True, True),
        ("cafe", "Café", True, True),
        ("icecream", "ice cream", True, True),
        ("1000", "1,000", True, True),
        ("314", "3.14", False, False),
        ("5", "-5", False, False),
        ("1969", "69", False, False),
        ("C", "C++", False, False),
        ("a", "A", True, True),
        ("", "", False, False),
        (None, "?", False, False),
        ("《红楼梦》", "红楼梦", True, True),
        ("是长 城吗？", "长城", False, True),
        ("ＤＮＡ", "dna", True, True),
        ("答案是DNA吧", "dna", False, True),
        ("熊猫", "猫", False, False),
        ("是猫头鹰吗", "猫", False, False),
        ("是一只猫吗", "猫", False, True),
    ],
)
def test_an_answer_matches_as_whole_words(said, answer, is_same, is_in):
    assert (same(said, answer), contains(said, answer)) == (is_same, is_in)


def test_a_word_is_in_a_sentence_exactly_when_it_is_one_of_its_words():
    chance = Random(0)
    vocabulary = ["air", "chair", "hair", "fairy", "ail", "cart", "art", "party"]
    for _ in range(200):
        words, answer = chance.sample(vocabulary, 3), chance.choice(vocabulary)
        assert contains(chance.choice([" ", ", ", "-"]).join(words).upper(), answer) == (answer in words)


@pytest.mark.parametrize(
    ("blank", "english", "chinese"),
    [
        ("ranked(score)", "Bo, Ann, Cy", "Bo、Ann、Cy"),
        ("lines([red, blue])", "Red\nBlue", "红队\n蓝队"),
        ("numbered(score)", "1. Ann: 0\n2. Bo: 2\n3. Cy: 0", "1. Ann：0\n2. Bo：2\n3. Cy：0"),
        ("lines(pairs([1, 2, 3, 4, 5]))", "1, 2\n3, 4, 5", "1、2\n3、4、5"),
        ("[number('１２ '), number('-3'), number('many')]", "12, -3, —", "12、-3、—"),
    ],
)
def test_functions_read_in_both_languages(blank, english, chinese):
    table = started(written("set: {'score[players[1]]': 2}", f'tell: "{{{blank}}}"'))
    assert (lines(table)[-2], lines(table, lang="zh")[-2]) == (english, chinese)


def test_a_loop_stops_at_most():
    table = started(written("{for_each: p, in: living, at_most: 2, do: [tell: '{p}']}"))
    assert lines(table)[-3:] == ["Ann", "Bo", "Done."]


def test_the_first_to_speak_ends_the_wait_and_a_leaver_does_not():
    wait = "{wait: spoken, by: living, first: true, seconds: 60, as: heard}"
    table = started(written(wait, "tell: '{heard.first} asks {heard.line}'"))
    send(table, "s3", "leave")
    assert not table.room.game.over
    send(table, "s2", "say", text="why?")
    assert lines(table)[-2] == "Bo asks why?"


@pytest.mark.parametrize(("quiet", "last"), [(True, "Done."), (False, "Nobody acted")])
def test_silence_in_a_quiet_phase_is_not_idleness(quiet, last):
    table = started(written("deposit: {seconds: 900}", quiet=quiet))
    table.wait(900)
    assert any(line.startswith(last) for line in lines(table))


def test_anonymous_entries_come_back_without_their_authors():
    ask = "{deposit: {who: living, anon: true, entries: 2, seconds: 60}, as: box}"
    table = started(written(ask, "{reveal: box, as: ideas}", "tell: '{ideas.count} by {ideas.authors}'"))
    for seat, text in [("s1", "kites"), ("s1", "boats"), ("s2", "drums")]:
        send(table, seat, "touch", target=card(table, "deposit").handle, action="deposit", text=text)
    table.wait(60)
    assert lines(table)[-2] == "3 by —"


def test_an_envelope_holds_a_secret_until_its_step():
    seal = "{deposit: {text: 'kumquat {hidden[1]}'}, as: key}"
    table = started(written(seal, PAUSE, "{reveal: key, as: seen}", "tell: 'It was {seen.text}.'"))
    assert all("kumquat" not in json.dumps(plain(table.view(seat), "en")) for seat in table.room.seats)
    table.wait(5)
    assert lines(table)[-2] == "It was kumquat Blue."


@pytest.mark.parametrize(
    ("host", "to", "readers"),
    [("s1", "", ["s1"]), ("house", "", ["s1"]), ("house", ", to: 'living[1]'", ["s2"])],
)
def test_a_pad_is_the_hosts_unless_it_is_given_to_a_player(host, to, readers):
    table = started(written(f"{{pad: {{text: kumquat}}{to}}}", PAUSE), host=host)
    seen = [seat for seat in table.room.seats if "kumquat" in json.dumps(plain(table.view(seat), "en"))]
    assert seen == readers


def test_chance_the_board_and_the_clock_give_their_results():
    table = started(
        written(
            "{roll: {dice: d2+10, who: 'living[1]', seconds: 60}, as: die}",
            "{spinner: {options: [blue]}, as: spin}",
            "set: {'score[die.order]': 'die.totals[living[1]] // 11'}",
            "{board: {counters: score}, as: panel}",
            "{clock: {seconds: 30}, as: timer}",
            "tell: '{spin.option}; {panel.counters}; {timer.rang}'",
        )
    )
    send(table, "s2", "touch", target=card(table, "roll").handle, action="roll")
    table.wait(30)
    assert lines(table)[-2] == "Blue; Ann: 0, Bo: 1, Cy: 0; yes"


@pytest.mark.parametrize("game", ["envoys", "auction"])
def test_a_team_game_and_a_bidding_game_need_no_python(game):
    arguments = [str(Path(__file__).with_name(f"{game}.yaml")), "--games", "14", "--json"]
    result = CliRunner().invoke(REGISTRY.commands["dryrun"], arguments, obj=REGISTRY)
    assert result.exit_code == 0, result.output
    assert all(json.loads(result.stdout)["endings"].values())
