"""Does by script what docs/artists.md does by hand: opens each exported body, edits it, and exports it over itself.

    morphogen bodies my_bodies
    blender --background --python examples/blender/edit_bodies.py -- my_bodies

The edits are chunkier paws, and a shape key `tubby` for a gene to drive.
"""
import pathlib
import sys

import bpy

sys.dont_write_bytecode = True
sys.path.append(str(pathlib.Path(__file__).parent))
from kit import start


def weight_of(vertex, body, *words):
    """How firmly a vertex follows the bones whose names hold one of these words."""
    names = body.vertex_groups.keys()
    return sum(each.weight for each in vertex.groups if any(word in names[each.group] for word in words))


def edit(body):
    vertices, size = body.data.vertices, body.dimensions.x
    normals = [vertex.normal.copy() for vertex in vertices]
    for vertex, normal in zip(vertices, normals):
        vertex.co.xy += normal.xy * 0.025 * size * weight_of(vertex, body, "paw")
    body.shape_key_add(name="Basis")
    for point, vertex, normal in zip(body.shape_key_add(name="tubby").data, vertices, normals):
        point.co += normal * 0.06 * size * weight_of(vertex, body, "hips", "spine", "tail")


for age in ("baby", "teen", "adult"):
    path = str(pathlib.Path(sys.argv[-1], age + ".glb").resolve())
    start()
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=path, merge_vertices=True, import_shading="SMOOTH")
    edit(bpy.data.objects["body"])
    bpy.ops.export_scene.gltf(filepath=path)
