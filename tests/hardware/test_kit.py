"""The committed board, the parts list, the layout and the guide, with no CAD tool."""

import re
from itertools import combinations

import pytest

from hardware import layout, netlist, paths, power, tables, wires
from hardware.carrier.router import CLEARANCE, Obstacle, Router
from hardware.layout import Rect

CIRCUIT = netlist.read_circuit(paths.ROOT / paths.NETLIST)


def ohms(reference):
    return float(CIRCUIT.parts[reference].value.replace("k", "e3"))


def test_board_has_the_circuits_parts_and_nets():
    assert netlist.differences(CIRCUIT, netlist.read_board(paths.ROOT / paths.BOARD)) == []


@pytest.mark.parametrize(
    ("pattern", "replacement", "named"),
    [
        (r'(\(pad "1" [^(]*(?:\([^)]*\)\s*)*?\(net \d+) "OK"', r'\1 "GND"', "SW4 pin 1"),
        (r'fp_text value "47"', 'fp_text value "47k"', "R3"),
    ],
)
def test_edited_board_differs_from_the_circuit(tmp_path, pattern, replacement, named):
    edited = tmp_path / "edited.kicad_pcb"
    edited.write_text(re.sub(pattern, replacement, (paths.ROOT / paths.BOARD).read_text(), count=1))
    (fault,) = netlist.differences(CIRCUIT, netlist.read_board(edited))
    assert fault.startswith(named)


@pytest.mark.parametrize(("caps", "order"), [(("13", "24"), ("GND", "3V3")), (("12", "34"), ("3V3", "GND"))])
def test_jumper_caps_give_the_screen_either_supply_order(caps, order):
    joined = [{CIRCUIT.nets["JP1", pin] for pin in cap} for cap in caps]
    for pin, supply in zip("12", order, strict=True):
        assert {CIRCUIT.nets["J4", pin], supply} in joined


def test_buzzer_pin_stays_under_20_ma_in_both_builds():
    assert [pin for pin, net in CIRCUIT.nets.items() if net == "BUZZER" and pin[0][0] != "J"] == [("R1", "1")]
    assert power.SUPPLY_VOLTS / ohms("R1") < 0.020
    assert power.SUPPLY_VOLTS / (int(wires.RESISTOR.split()[0]) + power.COIL_OHMS) < 0.020


def test_power_budget_follows_the_circuit_and_fits_a_usb_port():
    (buzzer,) = (load for load in power.LOADS if load.name == "Buzzer")
    assert buzzer.peak_ma == round(1000 * power.SUPPLY_VOLTS / (ohms("R3") + power.COIL_OHMS))
    assert power.total("", (*power.LOADS, power.WIFI)).peak_ma <= power.USB_LIMIT_MA


def test_parts_list_buys_each_part_of_the_circuit_once():
    rows = [row for row in tables.parts() if row["references"]]
    assert sorted(name for row in rows for name in row["references"].split()) == sorted(CIRCUIT.parts)
    for row in rows:
        references = row["references"].split()
        assert int(row["quantity"]) == len(references)
        for reference in references:
            if reference[0] in "RCDQ":
                assert CIRCUIT.parts[reference].value == row["part"].split()[-1]


@pytest.mark.parametrize("build", ["wires", "carrier"])
def test_electronics_cost_20_eur_at_most(build):
    assert 0 < tables.price("both", build) <= 20


def test_carrier_is_within_the_cheapest_size():
    assert max(layout.CARRIER.width, layout.CARRIER.depth) <= 100


@pytest.mark.parametrize("panel", layout.PANELS.values(), ids=layout.PANELS)
def test_parts_clear_each_other_the_lid_and_a_card(panel):
    controls = [panel.board, *layout.BUTTONS.values(), layout.BUZZER]
    boxes = [*controls, layout.READER, *layout.SMALL_PARTS.values()]
    clear = layout.MOUNTING_CLEAR_DIAMETER
    screws = [Rect(*hole, clear, clear) for hole in layout.MOUNTING_HOLES]
    assert [(a, b) for a, b in combinations(boxes + screws, 2) if a.overlaps(b)] == []
    assert not any(layout.ESP32.overlaps(screw) for screw in screws)
    assert not any(layout.TAP_AREA.overlaps(box) for box in controls)
    assert max(box.top for box in (*boxes, panel.glass)) <= layout.CEILING


def test_router_goes_round_a_keep_out_and_says_when_it_cannot():
    area, pads = Rect(0, 0, 20, 20), [(-8, 0), (8, 0)]
    router = Router(area, (0, 0), [Obstacle("", Rect(0, 0, 2, 10))])
    router.route("OK", pads, 0.3)
    assert max(abs(track.end[1]) for track in router.tracks) >= 5 + CLEARANCE + 0.15
    with pytest.raises(ValueError, match="No room for a track of OK"):
        Router(area, (0, 0), [Obstacle("", Rect(0, 0, 2, 30))]).route("OK", pads, 0.3)


@pytest.mark.parametrize("page", paths.PAGES, ids=str)
def test_every_picture_and_link_exists(page):
    path = paths.ROOT / page
    targets = re.findall(r"\]\(([^)#]+)", path.read_text(encoding="utf-8"))
    assert targets
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_each_step_of_the_guide_has_a_picture_and_a_check():
    guide = (paths.ROOT / "docs/build.md").read_text(encoding="utf-8")
    steps = [section for section in guide.split("\n## ") if section[0].isdigit()]
    assert steps
    assert [step.splitlines()[0] for step in steps if "![" not in step or "**Check:**" not in step] == []
