"""Compiles the firmware into the files that a board holds."""

import hashlib
import os
import re
import subprocess
import tempfile
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

from tapref import FIRMWARE
from tapref.errors import TaprefError
from tapref.micropython import cache_folder

_TYPING_FLAG = re.compile(rb"^TYPE_CHECKING = False(?=\r?$)", re.MULTILINE)
_TYPING_BLOCK = re.compile(rb"^( *)if TYPE_CHECKING:", re.MULTILINE)


def loader() -> bytes:
    """The board's /main.py, which starts the slot that /slot names."""
    return (FIRMWARE / "main.py").read_bytes()


def board_files() -> dict[str, bytes]:
    """A slot's whole tree, by path within the slot: compiled code, assets and default packs."""
    return dict(_board_files())


def sources() -> dict[str, bytes]:
    """The source of each firmware module, by its path within a slot, such as "referee/app.py"."""
    return dict(_sources())


def compile_module(name: str, source: bytes) -> bytes:
    """The .mpy of a source. `name` is the file name that its tracebacks show."""
    # The compiler drops a block under `if False`, so what only mypy reads takes none of the heap.
    source = _TYPING_BLOCK.sub(rb"\1if False:", _TYPING_FLAG.sub(b"", source))
    key = hashlib.sha256(f"{_compiler_version()} {name}\n".encode() + source).hexdigest()
    cached = cache_folder() / "mpy" / f"{key[:32]}.mpy"
    if not cached.exists():
        cached.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            given, made = Path(folder, "in.py"), Path(folder, "out.mpy")
            given.write_bytes(source)
            compiler = import_module("mpy_cross").run(
                "-s", name, "-o", str(made), str(given), stderr=subprocess.PIPE, text=True
            )
            complaint = compiler.communicate()[1]
            if compiler.returncode:
                cause = " ".join(complaint.replace(str(given), name).split()[4:])
                raise TaprefError(f"MicroPython cannot compile {name}: {cause}")
            os.replace(made, cached)
    return cached.read_bytes()


@cache
def _compiler_version() -> str:
    return metadata.version("mpy-cross")


@cache
def _sources() -> dict[str, bytes]:
    paths = sorted((FIRMWARE / "referee").rglob("*.py"))
    return {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in paths}


@cache
def _board_files() -> dict[str, bytes]:
    from tapref import assets, packs

    files = {name[:-3] + ".mpy": compile_module(name, source) for name, source in _sources().items()}
    files.update(assets.compile_assets())
    for path in sorted((FIRMWARE / "packs").glob("*.toml")):
        files[f"referee/packs/{path.stem}.json"] = packs.encode(packs.compile_pack(path))
    return files
