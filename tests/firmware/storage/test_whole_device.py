"""Power cuts and damage with the whole firmware running, worked by its buttons and read from its panel."""

from functools import partial

import pytest

from tapref.replay import replay_files
from tapref.sim import ocr
from tapref.sim.device import Device

pytestmark = pytest.mark.slow

UID = "04a1b2c3d4e580"
AMPLE_HEAP = 1_000_000  # the heap has a budget and tests of its own


def records_of(device, folder):
    return [path.read_text("utf-8").splitlines() for path in device.export(folder)]


def press_all(device, buttons):
    for button in buttons:
        device.press(button)


def begin(device, game):
    device.choose(game)
    for _ in range(5):
        if "/data/now/log" not in device.files():
            device.press("ok")
            device.settle()


def restart(device, image=None):
    device.cut()
    if image:
        device._state.memory[:] = image
    device.started()
    device.settle()
    device.resets()


def cut_everywhere(device, approach, observe):
    """Cut each flash operation that OK causes after `approach()`. Gives how many there were.

    The restarted device must hold what it did before the press, after it, or between two of its moves; and
    the first only if the panel had not yet changed.
    """
    image = bytes(device._state.memory)

    def attempt(operation):
        restart(device, image)
        approach()
        device.settle()
        asked = device.text()
        if operation:
            device.fault("power-cut", operation, (50, 0, 100)[(operation + device.counts()["boots"]) % 3])
        writes = sum(device.counts()[key] for key in ("flash_writes", "flash_erases"))
        device.press("ok")
        device.settle()
        return asked, sum(device.counts()[key] for key in ("flash_writes", "flash_erases")) - writes

    before = observe()
    operations = attempt(0)[1]
    after, image_after = observe(), bytes(device._state.memory)
    for operation in range(1, operations + 1):
        asked = attempt(operation)[0]
        (reset,) = device.resets()
        device.started()
        device.settle()
        found = observe()
        assert found in (before, after) or (found[: len(before)] == before and found == after[: len(found)])
        if found == before != after:
            assert "\n".join(line.text for line in ocr.read(reset.frame)) == asked
        assert "damaged" not in device.text() and "crash" not in device.serial()
    device.cut()
    device._state.memory[:] = image_after
    return operations


@pytest.mark.parametrize("game", ["Pistol", "Molars"])
def test_a_match_survives_a_cut_in_every_flash_operation(game, tmp_path, record_property):
    def observe():
        return records_of(device, tmp_path)[0]

    def finished():
        return next(iter(replay_files(device.export(tmp_path), "cpython", [])))["state"]["winners"]

    with Device(settings={"setup.molars": {"goal": 2}}) as device:
        begin(device, game)
        cuts = saves = leading = 0
        while not finished():
            assert saves < 100 and leading < 5
            # A restart forgets a half-made move, so the presses that lead up to a save are made each time.
            buttons = ["back"] if saves % 7 == 6 else ["ok"] * leading
            operations = cut_everywhere(device, partial(press_all, device, buttons), observe)
            cuts, saves, leading = (
                cuts + operations,
                saves + bool(operations),
                0 if operations else leading + 1,
            )
    assert cuts >= saves > 6
    record_property("cuts", cuts)


def test_learning_a_tag_survives_a_cut_in_every_flash_operation(record_property):
    def approach():
        device.tap(UID)
        device.see("Unknown tag")
        device.press("ok", 2)

    def observe():
        with device.snapshot() as flash:
            return list(flash.store().tags.items())

    with Device() as device:
        with device.unplugged() as flash:
            flash.store().tags.replace([(b"tag%d" % number, "seat:1") for number in range(9)])
        begin(device, "Pistol")
        record_property("cuts", cut_everywhere(device, approach, observe))
        assert observe()[9:] == [(bytes.fromhex(UID), "pistol:meat")]


@pytest.mark.filterwarnings("ignore::tapref.records.ExportWarning")
@pytest.mark.parametrize("fault", ["file-flip", "file-cut", "file-empty"])
@pytest.mark.parametrize("name", ["now/log", "now/tail", "settings", "tags", "kept"])
def test_a_damaged_file_gives_a_message_and_a_device_that_works(fault, name, tmp_path):
    with Device("micropython", heap=AMPLE_HEAP, settings={"volume": 1}) as device:
        with device.unplugged() as flash:
            flash.store().tags.learn(b"abcd", "seat:1")
        begin(device, "Molars")
        device.press("ok", 12)
        device.settle()
        before = records_of(device, tmp_path / "before")[0]
        device.fault(fault, next(path for path in device.files() if path.startswith(f"/data/{name}")))
        device.settle()
        for _ in range(4 if name == "tags" else 0):  # they are read after the first frame
            if "damaged" not in device.text():
                device.press("ok")
                device.settle()
        device.see("damaged")
        assert fault != "file-flip" or records_of(device, tmp_path / "kept")[0][: len(before)] == before
        device.press("ok", 10)
        restart(device)
        assert "damaged" not in device.text() and "crash" not in device.serial()
        answers = list(replay_files(device.export(tmp_path / "after"), "cpython", []))
        assert answers[-1]["moves"] and all(answer["ok"] for answer in answers)


def test_a_full_flash_gives_a_message_and_play_goes_on():
    with Device("micropython", heap=AMPLE_HEAP) as device:
        device.fault("flash-full")
        device.choose("Pistol")
        device.press("ok", 2)
        device.see("flash is full")
        device.press("ok", 3)
        device.see("Shoot yourself")
        assert "crash" not in device.serial()
