import pytest
from serial.tools import list_ports

from tapref.boards import backup, doctor, firmware, flashing
from tapref.cli import main
from tapref.sim.virtual.board import VirtualBoard


@pytest.fixture(autouse=True)
def _nothing_outside(monkeypatch, tmp_path):
    """No test may find a real board, download MicroPython, or write in the user's folders."""
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(firmware, "DOWNLOAD", (tmp_path / "nowhere" / "micropython.bin").as_uri())
    monkeypatch.setattr(firmware, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(backup, "user_data_path", lambda *_, **__: tmp_path / "user")
    for module in (doctor, flashing):
        monkeypatch.setattr(module, "WATCH_S", 0.2)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tapref(capsys):
    """Runs a command, checks its exit status, and gives all that it printed."""

    def run(*words, on=None, status=0):
        found = main([*map(str, words), *(["--port", on.port] if on else [])])
        printed = "".join(capsys.readouterr())
        assert found == status, printed
        return printed

    return run


@pytest.fixture
def blank():
    with VirtualBoard() as board:
        yield board


@pytest.fixture
def board():
    with VirtualBoard(flashed=True) as board:
        yield board
