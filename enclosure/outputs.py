"""The STL, 3MF and STEP files: writing them, and telling whether they still hold their part."""

from pathlib import Path

import numpy as np
import trimesh
from build123d import Part, export_step, import_step

from enclosure.meshes import mesh_of, solid_of

FOLDER = Path(__file__).parent
FORMATS = ("stl", "3mf", "step")


def path(name: str, suffix: str) -> Path:
    return FOLDER / suffix / f"{name}.{suffix}"


def write(part: Part, file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    if file.suffix == ".step":
        export_step(Part(part.wrapped, label=file.stem), file, write_pcurves=False)
    else:
        mesh = mesh_of(part)
        mesh.metadata["name"] = file.stem
        mesh.export(file)


def read(file: Path) -> trimesh.Trimesh:
    if file.suffix == ".step":
        return mesh_of(Part(import_step(file).solids()))
    return trimesh.load_mesh(file)


def holds(file: Path, part: Part) -> bool:
    """Whether the file has the part's shape. Bytes would not do: they differ from one run to the next."""
    if not file.exists():
        return False
    kept, fresh = read(file), mesh_of(part)
    if not kept.is_volume or not np.allclose(kept.bounds, fresh.bounds, rtol=0, atol=0.03):
        return False
    ours, theirs = solid_of(kept), solid_of(fresh)
    # Two meshes of one curve differ by slivers; a real change leaves a piece with some thickness.
    pieces = [*(ours - theirs).decompose(), *(theirs - ours).decompose()]
    return all(piece.volume() < 0.01 + 0.015 * piece.surface_area() for piece in pieces)
