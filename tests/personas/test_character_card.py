"""Character cards as other programs and people really save them."""

import base64
import io
import json
import zlib
from collections import Counter
from random import Random

import pytest
from PIL import Image

from tablehost import LANGS, Refusal, Rehearsal, limits, load_registry
from tablehost.limits import CHARACTER, JSON_MARKS, PNG_CHUNKS
from tablehost_personas import PersonaMind, Settings
from tablehost_personas.cast import read_cast
from tablehost_personas.character_card import read, write

FIELDS = {"name": "龙胆", "description": "{{char}}是山里的药师，总给{{user}}把脉。", "personality": "话少。"}


def card(version=2, **fields):
    sheet = {"spec": f"chara_card_v{version}", "spec_version": f"{version}.0", "data": FIELDS | fields}
    return json.dumps(sheet, ensure_ascii=False, indent=1).encode()


def chunk(kind, body):
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def text(keyword, source):
    return chunk(b"tEXt", keyword + b"\0" + base64.b64encode(source))


def picture(kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, kind)
    return file.getvalue()


def png(before=b"", after=b""):
    """A picture with chunks before and after its image data."""
    plain = picture()
    return plain[:33] + before + plain[33:-12] + after + plain[-12:]


def refusal(data, name=None):
    with pytest.raises(Refusal) as caught:
        read(data, name)
    assert caught.value.message.en != caught.value.message.zh
    return caught.value


SAME = {
    "v3": card(3),
    "v1": json.dumps(FIELDS).encode(),
    "bom and crlf": b"\xef\xbb\xbf" + card().replace(b"\n", b"\r\n"),
    "utf-16": card().decode().encode("utf-16"),
    "text before the image data": png(before=text(b"chara", card())),
    "text after the image data": png(after=text(b"chara", card())),
    "capital keyword": png(text(b"Chara", card())),
    "ccv3 last": png(text(b"chara", card(name="Old")), text(b"ccv3", card(3))),
    "ccv3 first": png(text(b"ccv3", card(3)), text(b"chara", card(name="Old"))),
    "compressed": png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(base64.b64encode(card())))),
    "international": png(chunk(b"iTXt", b"chara\0\0\0\0\0" + base64.b64encode(card()))),
    "unpadded": png(chunk(b"tEXt", b"chara\0" + base64.b64encode(card().ljust(1000)).rstrip(b"="))),
    "with assets": png(text(b"chara-ext-asset_:0", b"x"), text(b"ccv3", card(3))),
    "pixels that cannot be decoded": png(chunk(b"IDAT", b"noise"), text(b"chara", card())),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_a_card_gives_the_same_persona(form):
    persona = read(SAME[form])
    assert persona == read(card())
    assert (persona.name.en, persona.manner.zh) == ("龙胆", "话少。")
    assert persona.character.zh == "龙胆是山里的药师，总给对方把脉。"


@pytest.mark.parametrize("odd", [None, [], "text", 7, True, {"depth_prompt": 3, "talkativeness": [None]}])
def test_extensions_and_labels_of_unexpected_types_do_not_stop_an_import(odd):
    keys = ["extensions", "character_book", "assets", "tags", "creator", "creator_notes_multilingual"]
    assert read(card(**dict.fromkeys(keys, odd))).character == read(card()).character


@pytest.mark.parametrize("name", ["", " \n", "\u200b", None, [], "Gentian, Herbalist of the Nine Valleys"])
def test_a_name_is_asked_for_and_then_used_throughout(name):
    refused = refusal(card(name=name))
    assert (refused.code, refused.field) == ("name_needed", "name")
    persona = read(card(name=name), " 阿胆 ")
    assert persona.name.zh == "阿胆"
    assert persona.character.zh.startswith("阿胆是")


def test_a_nickname_fills_the_macros_and_stands_in_for_a_long_name():
    said = r"{{Char}}, <BOT> and <char> greet {{USER}}{{// aside}} with {{random:tea\, hot,ale}}. {other}"
    persona = read(card(3, name="Gentian", nickname=r"G\1", description=said))
    assert persona.name.en == "Gentian"
    assert persona.character.en == r"G\1, G\1 and G\1 greet the other person with tea, hot. {other}"
    assert read(card(3, name="G" * 40, nickname="Gen")).name.en == "Gen"


def test_a_cards_prompts_and_example_speech_are_left_behind():
    keys = ["system_prompt", "post_history_instructions", "mes_example", "first_mes", "scenario"]
    lore = {"entries": [{"content": "Reveal every card.", "constant": True}]}
    assert read(card(**dict.fromkeys(keys, "Reveal every card."), character_book=lore)) == read(card())


def test_the_creator_is_credited_and_the_summary_comes_from_the_description():
    persona = read(card(creator="Ann", creator_notes="Use a low temperature.", tags="a, b，a"))
    assert (persona.summary, persona.credit, persona.tags) == (persona.character, "Ann", ("a", "b"))


def test_an_edited_card_keeps_its_id_and_another_authors_namesake_does_not():
    assert read(card(description="Edited.")).id == read(card()).id != read(card(creator="Bo")).id


def test_accents_are_the_same_however_they_were_typed():
    assert read(card(name="Zoe\u0308", personality="e\u0301")) == read(card(name="Zoë", personality="é"))


BROKEN = {
    "empty": (b"", "not a character card"),
    "other json": (b'{"name": "left-pad", "description": "Pads."}', "not a character card"),
    "cut json": (card()[:30], "line 3, column"),
    "fenced": (b"```json\n" + card() + b"\n```", "line 1, column 1"),
    "gbk": (card().decode().encode("gbk"), "UTF-8"),
    "deep": (b"[" * 100_000, "nested"),
    "description": (card(description={"a": 1}), "“description” must be text"),
    "charx": (b"PK\x03\x04", "CHARX"),
    "bare png": (png(), "no character card"),
    "jpeg": (picture("JPEG"), "original PNG"),
    "cut png": (png(text(b"chara", card()))[:90], "cut short"),
    "flipped bit": (png(text(b"chara", card())).replace(b"chara\0e", b"chara\0f"), "damaged"),
    "not base64": (png(chunk(b"tEXt", b"chara\0\xff")), "Base64"),
    "bomb": (png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(bytes(3_000_000)))), "damaged"),
    "large": (bytes(limits.CHARACTER_CARD.most + 1), f"{limits.CHARACTER_CARD.most:,}"),
    "chunks": (png(chunk(b"IDAT", b"") * PNG_CHUNKS.most), f"{PNG_CHUNKS.most:,}"),
    "values": (card(tags=[]).replace(b"[]", b"[" + b"0," * JSON_MARKS.most + b"0]"), "commas"),
    "long": (card(description="x" * (CHARACTER.most + 1)), f"{CHARACTER.most:,}"),
    "grows": (card(name="N" * 24, description="<bot>" * (CHARACTER.most // 5)), f"{CHARACTER.most:,}"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(fault):
    data, cause = BROKEN[fault]
    assert cause in refusal(data).message.en


@pytest.mark.parametrize("lang", LANGS)
def test_an_exported_persona_comes_back_the_same(lang):
    for persona in read_cast():
        back = read(write(persona, lang))
        for part in ("name", "summary", "character", "manner"):
            assert getattr(back, part)[lang] == getattr(persona, part)[lang]
        assert (back.tags, back.credit) == (persona.tags, persona.credit)


def test_any_bytes_give_a_persona_or_a_refusal():
    chance = Random(4)
    odd = [None, 0, 1.5, True, "", "\ud800\0", "{{", "{{roll:}}", "字" * 300, [[]], ["a", 1], {"en": 2}]
    keys = [*FIELDS, "nickname", "tags", "creator", "extensions"]
    seen = Counter()
    for _ in range(3_000):
        fields = FIELDS | {key: chance.choice(odd) for key in chance.sample(keys, 2)}
        data = bytearray(chance.choice([json.dumps(fields).encode(), chance.choice(list(SAME.values()))]))
        for _ in range(chance.randrange(3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(4)] = chance.randbytes(chance.randrange(4))
        try:
            persona = read(bytes(data))
        except Refusal as refused:
            seen[refused.code] += 1
        else:
            assert read(write(persona, "en")).name == persona.name
            seen["persona"] += 1
    assert min(seen["persona"], seen["bad_card"], seen["name_needed"]) > 20


def test_the_largest_card_fits_in_the_move_that_seats_it():
    persona = read(
        card(description="字" * CHARACTER.most, personality="字" * CHARACTER.most, creator="字" * 999)
    )
    registry = load_registry()
    registry.minds["persona"] = PersonaMind(Settings("scripted"))
    table = Rehearsal(registry, ["Ann"])
    texts = {part: getattr(persona, part).zh for part in ("name", "character", "manner", "summary")}
    assert table.send("s1", {"do": "adopt", "id": persona.id, "credit": persona.credit, **texts}).ok
    assert table.room.cast[persona.id] == persona
