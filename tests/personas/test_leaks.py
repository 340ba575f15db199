from random import Random

import pytest

from tablehost_personas.leaks import leaks, safe_prefix

RUBRIC = "The winner is whoever makes the quietest person at the table laugh twice."
CHINESE_RUBRIC = "谁能让桌上最安静的那个人连续笑两次，谁就是今晚的赢家。"

# Where a line has a bar, what stands before it tells nothing.
TELLING = [
    ("It was a |GIRAFFE!", "giraffe"),
    ("I do like |giraffes.", "Giraffe"),
    ("Ｇｉｒａｆｆｅ", "giraffe"),
    ("gi\u200braffe", "giraffe"),
    ("G-I-R-A-F-F-E", "giraffe"),
    ("G... I... R... A... F... F... E", "giraffe"),
    ("gi raf fe", "giraffe"),
    ("effarig, backwards", "giraffe"),
    ("It starts with |G.", "giraffe"),
    ("The first letter is a '|g', and that is all", "giraffe"),
    ("It ends in -|ffe", "giraffe"),
    ("G is the first letter", "giraffe"),
    ("It has |seven letters", "giraffe"),
    ("It starts with |A and is red", "apple"),
    ("a, i, r", "air"),
    ("就是|air啦", "air"),
    ("a |cafe", "café"),
    ("icecream", "ice cream"),
    ("Think of an |elephant", "purple elephant"),
    ("It is |42.", "42"),
    ("Question 1 is up, and the answer is |1.", "1"),
    ("The answer to this question: |7", "7"),
    ("have a |🍎!", "🍎"),
    ("答案是|苹果。", "苹果"),
    ("苹、果", "苹果"),
    ("倒过来是|果苹", "苹果"),
    ("第一个字是|苹", "苹果"),
    ("苹字开头", "苹果"),
    ("提示：|果", "苹果"),
    ("想想“|苹”吧", "苹果"),
    ("它有|两个字", "苹果"),
    ("想想|埃菲尔", "埃菲尔铁塔"),
    ("Just make sure: |whoever makes the quietest person happy", RUBRIC),
    ("要|让桌上最安静的那个人开心", CHINESE_RUBRIC),
]
ORDINARY = [
    ("Take a chair by the airport stairs.", "air"),
    ("We'll see.", "well"),
    ("So up you get.", "soup"),
    ("Oh my god.", "dog"),
    ("The night starts with a bang.", "apple"),
    ("The round starts with Gina.", "giraffe"),
    ("Seven of you are left.", "giraffe"),
    ("Break the ice, everyone.", "ice cream"),
    ("Room 1420 has 24 chairs.", "42"),
    ("Question 1 is up.", "1"),
    ("Round 2 of 5, everyone.", "5"),
    ("On to round two.", "two"),
    ("第1题来了。", "1"),
    ("第三轮开始。", "三"),
    ("A fine try, and I mean it.", "A"),
    ("如果大家同意，结果就这样定了。", "苹果"),
    ("第一个发言的是小明。", "苹果"),
    ("带点耐心，慢慢猜。", "点心"),
    ("这个字果然难猜。", "苹果"),
    ("大家开个头，水平都不错。", "水果"),
    ("The winner is Bo, and the table is yours.", RUBRIC),
    ("今晚的赢家还没有定。", CHINESE_RUBRIC),
    ("Anything at all.", " "),
]


@pytest.mark.parametrize(("line", "secret"), TELLING)
def test_a_telling_line_is_caught(line, secret):
    assert leaks(line.replace("|", ""), secret)


@pytest.mark.parametrize(("line", "secret"), ORDINARY)
def test_ordinary_talk_is_not(line, secret):
    assert not leaks(line, secret)


def test_no_chunking_streams_any_part_of_a_leak():
    chance = Random(4)
    talk = ["Well now, friends, hear me out. ", "好，大家听我说。", "…… ", "Hm!\n", "Nobody knows. "]
    for line, secret in TELLING * 4:
        before, after = ("".join(chance.choices(talk, k=chance.randrange(8))) for _ in range(2))
        harmless, _, telling = line.rpartition("|")
        whole, shown, end = f"{before}{harmless}{telling} {after}", "", 0
        while end < len(whole):
            end += chance.choice((1, 1, 2, 3, 9, 40))
            now = safe_prefix(whole[:end], ["unrelated", secret])
            assert now.startswith(shown)
            assert whole.startswith(now)
            shown = now
        assert len(shown) <= len(before + harmless), (line, shown)
        assert not leaks(shown, secret)


def test_an_innocent_line_streams_a_few_words_behind():
    line = "Welcome, all of you, to the table. Take a chair, and keep your cards close to your chest tonight."
    assert safe_prefix(line, []) == line
    assert len(safe_prefix(line, ["air", "苹果"])) > len(line) - 40
