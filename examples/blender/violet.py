"""Makes the violet's rigged leaf and flower: blender --background --python examples/blender/violet.py

Each is rooted at the origin and grows along +Y, and has one clip that runs from bud to full grown.
"""
import math
import pathlib
import sys

from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.append(str(pathlib.Path(__file__).parent))
import kit
from kit import cos, sin, smoothstep, turn

X, Y = (1, 0, 0), (0, 1, 0)

LENGTH, HALF_WIDTH, LOBE = 0.06, 0.04, 0.02  # of the leaf; the lobes reach back past its root
ROLL_BONES = 5  # on each side
SIDES = ((1, ".L"), (-1, ".R"))


def leaf_point(s, t):
    """A heart, as a fan about the top of its stalk, with its upper face towards +Z."""
    around = 172 - 344 * s
    aside = abs(around)
    reach = 0.021 + 0.028 * cos(aside / 2) ** 1.5 + 0.011 * math.exp(-aside / 14)
    reach *= 1 - 0.6 * smoothstep(138, 178, aside)
    x, y = t * reach * sin(around), t * reach * cos(around)
    return (x, y, 0.3 * math.hypot(x, 0.004) - 0.0012 - 5 * x * x - 3 * y * y)


def leaf_uv(s, t):
    x, y, _ = leaf_point(s, t)
    return (0.5 + x / (2 * HALF_WIDTH), (y + LOBE) / (LENGTH + LOBE))


def leaf_weights(point, s, t):
    """Each side rolls on a chain of bones that runs out from the midrib."""
    chain = ["midrib"] + [f"roll{number}{'.L' if point.x > 0 else '.R'}" for number in range(ROLL_BONES)]
    place = min(abs(point.x) / HALF_WIDTH * (ROLL_BONES + 1), ROLL_BONES - 1e-6)
    return {chain[int(place)]: 1 - place % 1, chain[int(place) + 1]: place % 1}


def unfurl(t):
    pose = {}
    for side, ending in SIDES:
        for number in range(ROLL_BONES):
            # The edges are the last to open.
            rolled = smoothstep(0.45 + 0.13 * number, 0.08 * number, t)
            pose[f"roll{number}{ending}"] = turn(Y, -side * (44 + 7 * number) * rolled)
    return pose


def make_leaf():
    kit.start()
    bones = [("midrib", None, (0, 0, 0), (0, LENGTH, 0))]
    for side, ending in SIDES:
        for number in range(ROLL_BONES):
            head, tail = ((side * HALF_WIDTH * (number + part) / (ROLL_BONES + 1), 0, 0.002) for part in (0.5, 1.5))
            bones.append((f"roll{number}{ending}", bones[-1][0] if number else "midrib", head, tail))
    rig, shape = kit.armature(bones), kit.Shape()
    shape.sheet(5, 40, lambda s, t: leaf_point(1 - s, t), lambda s, t: leaf_uv(1 - s, t), leaf_weights, closed=False)
    shape.finish("leaf", [kit.material("leaf", (0.1, 0.4, 0.1), double_sided=True)], rig)
    kit.clip(rig, "unfurl", 1, unfurl)
    kit.export("violet/leaf.glb")


PETALS, PETAL_LENGTH = 5, 0.027


def petal_frame(number):
    return turn(Y, 360 * number / PETALS)


def make_flower():
    kit.start()
    bones, shape = [("heart", None, (0, 0, 0), (0, 0.01, 0))], kit.Shape()
    for number in range(PETALS):
        frame, inner, outer = petal_frame(number), f"petal{number}", f"tip{number}"
        points = [frame @ Vector((0, 0.002, PETAL_LENGTH * share)) for share in (0.08, 0.5, 1)]
        bones += [(inner, "heart", points[0], points[1]), (outer, inner, points[1], points[2])]

        def point(s, t):
            aside = 2 * s - 1
            reach = PETAL_LENGTH * t * (1 - 0.42 * aside**2 - 0.2 * aside**8)
            x, z = reach * sin(48 * aside), reach * cos(48 * aside)
            # Each petal lies a little over the next, like the blades of a fan.
            return frame @ Vector((x, 0.5 * reach - 8 * reach * reach + 0.1 * x, z))

        def weights(_, s, t):
            tip = smoothstep(0.3, 0.7, t)
            return {inner: 1 - tip, outer: tip}

        shape.sheet(5, 10, lambda s, t: point(1 - s, t), lambda s, t: (s, t), weights, closed=False)

    def heart(s, t):
        out = 0.0046 * sin(180 * t)
        return (out * sin(360 * s), 0.003 - 0.0036 * cos(180 * t), out * cos(360 * s))

    shape.sheet(6, 10, heart, lambda s, t: (s, t), lambda *_: {"heart": 1}, material_slot=1)

    def calyx(s, t):
        """A green star under the petals, which cups the bud."""
        reach = t * (0.0062 + 0.002 * cos(PETALS * 360 * s + 180))
        return (reach * sin(360 * s), 0.62 * reach - 0.0038, reach * cos(360 * s))

    shape.sheet(2, 20, calyx, lambda s, t: (s, t), lambda *_: {"heart": 1}, material_slot=2, closed=False)
    rig = kit.armature(bones)
    materials = [
        kit.material("petal", (0.4, 0.2, 0.8), double_sided=True),
        kit.material("heart", (1, 0.7, 0.1)),
        kit.material("calyx", (0.2, 0.4, 0.1), double_sided=True),
    ]
    shape.finish("flower", materials, rig)

    def bloom(t):
        pose = {}
        for number in range(PETALS):
            across, shut = petal_frame(number) @ Vector(X), smoothstep(1, 0, t)
            pose[f"petal{number}"], pose[f"tip{number}"] = turn(across, -44 * shut), turn(across, -56 * shut)
        return pose

    kit.clip(rig, "bloom", 1, bloom)
    kit.export("violet/flower.glb")


make_leaf()
make_flower()
