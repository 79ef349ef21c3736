"""Ways in which people leave a closed trimesh open. Each gives None where it does not apply."""

from collections.abc import Callable
from typing import Any

import numpy as np
import trimesh  # type: ignore


def without(mesh: Any, removed: Any) -> Any:
    if not removed.any() or mesh.area_faces[removed].sum() > 0.4 * mesh.area:
        return None
    return trimesh.Trimesh(mesh.vertices.copy(), mesh.faces[~removed], process=False)


def no_bottom(mesh: Any, random: Any) -> Any:
    """Without the faces that look at the floor or the wall, and lie close to it."""
    down = np.eye(3)[random.integers(3)] * random.choice([-1, 1])
    depth = mesh.vertices @ down
    is_near = depth[mesh.faces].min(axis=1) > depth.max() - 0.05 * np.ptp(depth)
    return without(mesh, is_near & (mesh.face_normals @ down > 0.7))


def rough_rim(mesh: Any, random: Any) -> Any:
    """The same, with walls that end a little short of the floor, unevenly, as a scan's do."""
    if (cut := no_bottom(mesh, random)) is None:
        return None
    rim = np.unique(cut.edges[trimesh.grouping.group_rows(cut.edges_sorted, require_count=1)])
    vertices = np.array(cut.vertices)
    for vertex in rim:
        if above := sorted(set(cut.vertex_neighbors[vertex]) - set(rim)):
            edge = min((vertices[v] - vertices[vertex] for v in above), key=np.linalg.norm)
            lift = random.uniform(0, 0.01) * mesh.extents.min()
            vertices[vertex] += min(lift / np.linalg.norm(edge), 0.5) * edge
    return trimesh.Trimesh(vertices, cut.faces, process=False)


def patch_cut_away(mesh: Any, random: Any) -> Any:
    """Without the faces that can be reached within some distance of one."""
    first = random.choice(len(mesh.faces), p=mesh.area_faces / mesh.area)
    radius = random.uniform(0.03, 0.15) * mesh.scale
    is_near = np.linalg.norm(mesh.triangles_center - mesh.triangles_center[first], axis=1) < radius
    is_near &= mesh.face_normals @ mesh.face_normals[first] > 0
    joined = mesh.face_adjacency[is_near[mesh.face_adjacency].all(axis=1)]
    patches = trimesh.graph.connected_component_labels(joined, len(mesh.faces))
    return without(mesh, patches == patches[first])


def unjoined(mesh: Any, random: Any) -> Any:
    """In a few patches, each a little out of place."""
    centers = mesh.triangles_center
    seeds = centers[random.integers(len(centers), size=random.integers(3, 10))]
    patches = np.linalg.norm(centers[:, None] - seeds, axis=2).argmin(axis=1)
    width = random.uniform(0.001, 0.01) * mesh.extents.min()
    corners = mesh.triangles + width * random.normal(size=seeds.shape)[patches][:, None]
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(corners), process=False)


def with_a_sheet(mesh: Any, random: Any) -> Any:
    """Without its bottom, and with a cloth that hangs in folds through it or beside it."""
    if (cut := no_bottom(mesh, random)) is None:
        return None
    u, v = np.indices((13, 5)).reshape(2, -1) / np.array([[12], [4]])
    folds = random.uniform(0, 0.04) * np.sin(2 * np.pi * random.integers(1, 4) * u)
    turn = trimesh.transformations.random_rotation_matrix(random.random(3))[:3, :3]
    points = 0.5 * mesh.scale * np.stack([u, v, folds], axis=1) @ turn + mesh.centroid
    quads = [[i, i + 5, i + 6, i + 1] for i in range(60) if i % 5 != 4]
    cloth = trimesh.Trimesh(points, trimesh.geometry.triangulate_quads(quads), process=False)
    return trimesh.util.concatenate([cut, cloth])


CUTS: dict[str, Callable[[Any, Any], Any]] = {
    "no_bottom": no_bottom,
    "rough_rim": rough_rim,
    "patch": patch_cut_away,
    "unjoined": unjoined,
    "sheet": with_a_sheet,
}
