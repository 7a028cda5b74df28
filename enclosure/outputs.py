"""The STL, 3MF and STEP files: writing them, and telling whether they still hold their part."""

from pathlib import Path

import numpy as np
import trimesh
from build123d import Part, export_step, import_step
from scipy.spatial import KDTree

from enclosure.meshes import mesh_of

FOLDER = Path(__file__).parent
FORMATS = ("stl", "3mf", "step")
# How far two meshes of one curved face may lie apart.
_FACET_ERROR = 0.04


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
    return bool(kept.is_volume) and _lies_on(kept, fresh) and _lies_on(fresh, kept)


def _lies_on(mesh: trimesh.Trimesh, other: trimesh.Trimesh) -> bool:
    points, others = (np.vstack([each.vertices, each.triangles_center]) for each in (mesh, other))
    # Most points have a twin, and the search of the surface is slow.
    strays = points[KDTree(others).query(points)[0] > _FACET_ERROR]
    batches = (strays[start : start + 500] for start in range(0, len(strays), 500))
    return all(other.nearest.on_surface(batch)[1].max() <= _FACET_ERROR for batch in batches)
