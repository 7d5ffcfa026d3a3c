"""What the model scripts share: the steps that an artist would take by hand in Blender.

Points are given as morphogen gives them, in metres with +Y up and +Z forward, and are turned to Blender's axes here.
"""
import math
import pathlib

import bpy
from mathutils import Matrix, Quaternion, Vector

EXAMPLES = pathlib.Path(__file__).resolve().parent.parent
FPS = 24


def to_blender(point):
    return Vector((point[0], -point[2], point[1]))


def smoothstep(start, end, x):
    t = min(max((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def sin(degrees):
    return math.sin(math.radians(degrees))


def cos(degrees):
    return math.cos(math.radians(degrees))


def turn(axis, degrees):
    return Quaternion(axis, math.radians(degrees))


def start():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FPS


def link(name, data):
    thing = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(thing)
    return thing


def material(name, color, roughness=0.7, double_sided=False):
    made = bpy.data.materials.new(name)
    made.diffuse_color, made.roughness, made.use_backface_culling = (*color, 1), roughness, not double_sided
    return made


def armature(bones):
    """`bones` holds (name, parent, head, tail)."""
    rig = link("rig", bpy.data.armatures.new("rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, head, tail in bones:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = to_blender(head), to_blender(tail)
        bone.parent = rig.data.edit_bones.get(parent or "")
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def socket(rig, name, bone, point, scale=1):
    empty = link("socket_" + name, None)
    empty.empty_display_size = 0.02
    empty.parent, empty.parent_type, empty.parent_bone = rig, "BONE", bone
    bpy.context.view_layer.update()
    empty.matrix_world = Matrix.LocRotScale(to_blender(point), None, (scale, scale, scale))


class Shape:
    """A mesh in the making, built from sheets of rows and columns."""

    def __init__(self):
        self.points, self.weights, self.triangles, self.uvs, self.materials = [], [], [], [], []

    def sheet(self, rows, columns, point_at, uv_at, weights_at, material_slot=0, closed=True):
        """`point_at(s, t)` takes shares across and along. A sheet starts in a pole.

        A closed one wraps round and ends in a second pole; an open one is a fan.
        """
        numbers = {}

        def vertex(row, column):
            is_pole = row == 0 or closed and row == rows
            key = (row, 0 if is_pole else column % columns if closed else column)
            if key not in numbers:
                numbers[key] = len(self.points)
                self.points.append(Vector(point_at(column / columns, row / rows)))
                self.weights.append(weights_at(self.points[-1], column / columns, row / rows))
            return numbers[key]

        for row in range(rows):
            for column in range(columns):
                quad = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)]
                # The diagonals mirror about the middle, so that both sides shade alike.
                for corners in ((0, 1, 2), (0, 2, 3)) if 2 * column < columns else ((0, 1, 3), (1, 2, 3)):
                    triangle = [vertex(*quad[corner]) for corner in corners]
                    if len(set(triangle)) == 3:
                        self.triangles.append(triangle)
                        self.uvs += [uv_at(quad[corner][1] / columns, quad[corner][0] / rows) for corner in corners]
                        self.materials.append(material_slot)

    def finish(self, name, materials, rig=None, keys=None):
        """Makes the object. `keys` gives, for each shape key, another Shape with the same sheets."""
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata([to_blender(point) for point in self.points], [], self.triangles)
        for loop, (u, v) in zip(mesh.uv_layers.new().data, self.uvs):
            loop.uv = (u, 1 - v)
        for face, slot in zip(mesh.polygons, self.materials):
            face.use_smooth, face.material_index = True, slot
        for each in materials:
            mesh.materials.append(each)
        thing = link(name, mesh)
        if rig:
            self.bind(thing, rig)
        if keys:
            thing.shape_key_add(name="Basis")
            for key_name, other in keys.items():
                for vertex, point in zip(thing.shape_key_add(name=key_name, from_mix=False).data, other.points):
                    vertex.co = to_blender(point)
        return thing

    def bind(self, thing, rig):
        # Left without a parent, because glTF wants a skinned mesh at the root.
        thing.modifiers.new("skin", "ARMATURE").object = rig
        groups = {bone.name: thing.vertex_groups.new(name=bone.name) for bone in rig.data.bones}
        for number, weights in enumerate(self.weights):
            for bone, weight in weights.items():
                groups[bone].add([number], weight, "REPLACE")


def push_down(owner, name):
    """Moves the action that was just keyed to an NLA track, whose name becomes the clip's."""
    data = owner.animation_data
    for curve in data.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    track = data.nla_tracks.new()
    track.name, track.mute = name, True
    track.strips.new(name, 0, data.action)
    data.action = None


def clip(rig, name, seconds, pose_at):
    """`pose_at(share)` gives each moving bone's turn, or its turn and its shift, along the model's own axes."""
    frames = round(seconds * FPS)
    for frame in range(frames + 1):
        for bone_name, pose in pose_at(frame / frames).items():
            turning, shift = pose if isinstance(pose, tuple) else (pose, (0, 0, 0))
            bone = rig.pose.bones[bone_name]
            rest = bone.bone.matrix_local.to_quaternion()
            about = Quaternion((turning.w, *to_blender((turning.x, turning.y, turning.z))))
            bone.rotation_quaternion = rest.inverted() @ about @ rest
            bone.location = rest.inverted() @ to_blender(shift)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            bone.keyframe_insert("location", frame=frame)
    push_down(rig, name)
    for bone in rig.pose.bones:
        bone.matrix_basis.identity()


def key_clip(thing, name, seconds, key_name, weight_at):
    """Animates a shape key as part of the clip with this name."""
    keys, frames = thing.data.shape_keys, round(seconds * FPS)
    block = keys.key_blocks[key_name]
    for frame in range(frames + 1):
        block.value = weight_at(frame / frames)
        block.keyframe_insert("value", frame=frame)
    push_down(keys, name)
    block.value = 0


def export(path, key_normals=False):
    bpy.context.view_layer.update()
    bpy.ops.export_scene.gltf(filepath=str(EXAMPLES / path), export_morph_normal=key_normals)
