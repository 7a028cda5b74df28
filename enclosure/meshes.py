"""From exact shapes to triangles, and sums on triangles."""

from collections.abc import Iterable
from copy import deepcopy

import numpy as np
from build123d import Part
from manifold3d import Error, Manifold, Mesh64
from trimesh import Trimesh, util


def mesh_of(part: Part) -> Trimesh:
    # A copy, because a shape keeps its triangles, and later measures of it would use them.
    vertices, triangles = deepcopy(part).tessellate(tolerance=0.05, angular_tolerance=0.3)
    return Trimesh(np.round([tuple(vertex) for vertex in vertices], 5), triangles, validate=True)


def together(meshes: Iterable[Trimesh]) -> Trimesh:
    whole = util.concatenate(list(meshes))
    assert isinstance(whole, Trimesh)
    return whole


def solid_of(mesh: Trimesh) -> Manifold:
    solid = Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64)))
    if solid.status() != Error.NoError:
        # It would otherwise count as empty, and so never cut anything.
        raise ValueError(f"the mesh is not a solid: {solid.status()}")
    return solid
