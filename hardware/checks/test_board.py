"""The committed board, as it is and with faults put in."""

import math
import shutil

import pcbnew
import pytest

from hardware import layout, netlist, paths
from hardware.carrier import inspection, kicad
from hardware.modules import DEVKIT_30, READER_PINS

SOCKETS = {
    "J1": (layout.ESP32_HEADERS[0], DEVKIT_30.left, pcbnew.B_SilkS),
    "J2": (layout.ESP32_HEADERS[1], DEVKIT_30.right, pcbnew.B_SilkS),
    "J3": (layout.READER_HEADER, READER_PINS, pcbnew.F_SilkS),
    "J4": (layout.OLED_HEADER, ("GND/VCC", "VCC/GND", "SCL", "SDA"), pcbnew.F_SilkS),
}


@pytest.fixture
def board(tmp_path):
    for path in (paths.BOARD, paths.BOARD.with_suffix(".kicad_pro")):
        shutil.copy(paths.ROOT / path, tmp_path)
    return kicad.load(tmp_path / paths.BOARD.name)


def pad(board, reference, number):
    return board.FindFootprintByReference(reference).FindPadByNumber(str(number))


def place(item):
    return kicad.point(item.GetPosition())


def add_track(board, start, end, width=0.3):
    track = pcbnew.PCB_TRACK(board)
    track.SetStart(kicad.position(start))
    track.SetEnd(kicad.position(end))
    track.SetWidth(kicad.length(width))
    track.SetNet(board.FindNet("3V3"))
    board.Add(track)


def kinds(faults):
    return {fault[1 : fault.index("]")] for fault in faults}


def net_faults(board):
    pcbnew.SaveBoard(board.GetFileName(), board)
    saved = netlist.read_board(paths.ROOT / board.GetFileName())
    return netlist.differences(netlist.read_circuit(paths.ROOT / paths.NETLIST), saved)


def test_drc_finds_nothing(board):
    assert inspection.drc_faults(board) == []


def test_drc_finds_a_short(board):
    add_track(board, place(pad(board, "J2", 15)), place(pad(board, "J2", 14)))
    assert kinds(inspection.drc_faults(board)) & {"clearance", "shorting_items"}


def test_drc_finds_a_missing_track(board):
    board.Delete(max((t for t in board.GetTracks() if t.GetNetname() == "OK"), key=lambda t: t.GetLength()))
    board.BuildConnectivity()
    assert "unconnected_items" in kinds(inspection.drc_faults(board))


def test_drc_holds_the_board_to_the_projects_rules(board):
    # KiCad's own default would allow this width.
    next(t for t in board.GetTracks() if t.GetClass() == "PCB_TRACK").SetWidth(kicad.length(0.22))
    assert "track_width" in kinds(inspection.drc_faults(board))


def test_nets_equal_the_circuits(board):
    assert net_faults(board) == []


def test_pad_on_another_net_is_found(board):
    pad(board, "J3", 3).SetNet(board.FindNet("READER_MISO"))
    assert net_faults(board) == ["J3 pin 3 is on READER_MOSI in the circuit, not READER_MISO"]


def test_no_copper_lies_under_an_antenna(board):
    assert inspection.antenna_faults(board) == []


@pytest.mark.parametrize(
    ("area", "name"), [(layout.ESP32_ANTENNA, "ESP32"), (layout.READER_ANTENNA, "reader")]
)
def test_track_under_an_antenna_is_found(board, area, name):
    add_track(board, (area.left - 3, area.y), (area.left + 1, area.y))
    assert any(f"under the {name}'s antenna" in fault for fault in inspection.antenna_faults(board))


def test_pour_under_an_antenna_is_found(board):
    for zone in board.Zones():
        zone.SetDoNotAllowCopperPour(False)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    assert sum("under the ESP32's antenna" in fault for fault in inspection.antenna_faults(board)) == 2


@pytest.mark.parametrize("reference", SOCKETS)
def test_each_socket_pin_is_where_the_case_expects_and_has_its_name_beside_it(board, reference):
    header, labels, layer = SOCKETS[reference]
    assert board.FindFootprintByReference(reference).IsFlipped() == (layer == pcbnew.B_SilkS)
    texts = [item for item in board.GetDrawings() if item.GetClass() == "PTEXT" and item.GetLayer() == layer]
    for index, label in enumerate(labels):
        at = place(pad(board, reference, index + 1))
        assert at == pytest.approx(header.pin(index), abs=0.001)
        assert min(texts, key=lambda text, at=at: math.dist(place(text), at)).GetText() == label


def test_outline_holes_switches_and_buzzer_are_where_the_case_expects(board):
    edge = board.GetBoardEdgesBoundingBox()
    size = edge.GetWidth() / 1e6, edge.GetHeight() / 1e6
    assert size == pytest.approx((layout.CARRIER.width, layout.CARRIER.depth), abs=0.11)
    expected = {f"H{number}": hole for number, hole in enumerate(layout.MOUNTING_HOLES, 1)}
    expected |= {f"SW{number}": (box.x, box.y) for number, box in enumerate(layout.BUTTONS.values(), 1)}
    expected["BZ1"] = layout.BUZZER.x, layout.BUZZER.y
    for reference, centre in expected.items():
        xs, ys = zip(*map(place, board.FindFootprintByReference(reference).Pads()), strict=True)
        assert (sum(xs) / len(xs), sum(ys) / len(ys)) == pytest.approx(centre, abs=0.001)


def test_jumper_pins_lie_as_the_guide_and_the_silkscreen_show(board):
    far_left, far_right, near_left, near_right = (place(pad(board, "JP1", number)) for number in (1, 2, 3, 4))
    assert far_left[0] == near_left[0] < far_right[0] == near_right[0]
    assert far_left[1] == far_right[1] > near_left[1] == near_right[1]
