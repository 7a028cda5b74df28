"""A pack read from flash a little at a time, as play reads it."""

import io
import json

import pytest

from referee.storage.files import read_record
from tapref.packs import SIZE_LIMIT, PackError, compile_pack, default_pack, default_path, encode
from tests.firmware.screens.rig import Table

AWKWARD = ['}, or "," and \\"}', ',"deck":[["x",1]]', '"help":{"fr":{}} é\\', "]"]


def pack_with(folder, game, more):
    path = folder / "mine.toml"
    source = default_path(game).read_text(encoding="utf-8").replace('"house"', '"mine"')
    path.write_text(source + more, encoding="utf-8")
    return compile_pack(path)


def largest_molars_pack(folder):
    for length in range(200, 0, -5):
        cards = "".join(
            f'[combat.x{n}]\nname = "Hook {n}"\nhelp = "{"ow " * 67:.{length}}"\n' for n in range(20)
        )
        try:
            return pack_with(folder, "molars", cards)
        except PackError:
            continue
    raise AssertionError("no help is short enough")


def reader(flash, game, name):
    return flash.module("referee.storage.pack_file").PackFile(flash.store(), game, name)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_it_reads_what_the_whole_pack_holds_whatever_its_texts_are(tmp_path, language):
    cards = "".join(
        f"[objects.{word}]\nname = '{text[:18]}'\nhelp = '{text}'\ncopies = 1\neffect = 'manual'\n"
        for word, text in zip(["names", "help", "deck", "fr"], AWKWARD, strict=True)
    )
    mine = pack_with(tmp_path, "pistol", cards)
    other = pack_with(tmp_path, "molars", '[specials.deck]\ncopies = 1\neffect = "manual"\nhelp = "x"\n')
    with Table(tagged=False, packs=[mine, other]) as box, box.unplugged() as flash:
        for pack in (mine, other, default_pack("pistol"), default_pack("molars")):
            text = reader(flash, pack["game"], pack["name"])
            assert text.head() == {key: pack[key] for key in pack if key not in ("deck", "names", "help")}
            record = b"".join(text.record())
            assert json.loads(read_record(io.BytesIO(record))) == pack and len(record) % 8 == 0
            assert list(text.deck()) == pack["deck"]
            for part in ("names", "help"):
                assert dict(text.texts(part, language)) == pack[part][language]


def test_a_damaged_pack_gives_way_to_the_default(tmp_path):
    mine = pack_with(tmp_path, "pistol", '[objects.lasso]\ncopies = 1\neffect = "steal"\n')
    with Table(tagged=False, packs=[mine]) as box, box.unplugged() as flash:
        path = "/data/packs/pistol-" + b"mine".hex()
        flash.write(path, flash.read(path).replace(b"lasso", b"rope!"))
        assert list(reader(flash, "pistol", "mine").deck()) == default_pack("pistol")["deck"]


def test_help_settings_a_new_tag_a_cut_and_a_rematch_fit_in_the_heap_with_the_largest_pack(tmp_path):
    pack = largest_molars_pack(tmp_path)
    assert len(encode(pack)) > 0.97 * SIZE_LIMIT
    with Table("micropython", tagged=False, packs=[pack]) as box:
        box.begin("molars", 5, bots=[4, 5], goal=2, pack="mine").press("ok", 30)
        box.menu("Help")
        box.choose("Hook 3")
        box.see("ow ow ow")
        box.press("back", 2)
        box.choose("Settings")
        box.press("back", 2)
        box.tap("04A1B2C3")
        box.press("ok", 2)
        box.choose("Hook 1")
        box.see("Learnt")
        box.cut()
        box.play_to_the_end()
        box.choose("Rematch")
        box.see("who goes in")
