"""Makes the waddler's three bodies and its fin: blender --background --python examples/blender/waddler.py"""
import math
import pathlib
import sys
from types import SimpleNamespace

from mathutils import Vector

sys.dont_write_bytecode = True
sys.path.append(str(pathlib.Path(__file__).parent))
import kit
from kit import cos, sin, smoothstep, turn

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
BEAK = 1  # the material of the beak and the feet; 0 is the coat
DEPTH = 0.9  # of the body, as a share of its width

# The sizes of the head and of the belly.
AGES = {"baby": (0.72, 0.52), "teen": (0.87, 0.76), "adult": (1, 1)}
KEYS = ("plump", "cheeks", "long_flippers", "long_beak", "chirp")


def measures(age, **keys):
    head, belly = AGES[age]
    m = SimpleNamespace(head=head, belly=belly, **{name: keys.get(name, 0) for name in KEYS})
    m.belly_y = 0.137 * belly
    m.head_y = m.belly_y + 0.085 * belly + 0.085 * head
    return m


def distance(m, out, y):
    """From the outline, which is a ball of a head melted into a ball of a belly."""
    head = (math.hypot(out / 0.156, (y - m.head_y) / 0.134) - m.head) * 0.14
    belly = (math.hypot(out / 0.148, (y - m.belly_y) / 0.132) - m.belly) * 0.14
    blend = 0.04 * m.belly
    overlap = max(blend - abs(head - belly), 0) / blend
    return min(head, belly) - overlap * overlap * blend / 4


def outline(m, degrees):
    """Where a ray from the waist leaves the outline. 0 is straight down."""
    waist, near, far = (m.belly_y + m.head_y) / 2, 0, 0.5
    for _ in range(30):
        reach = (near + far) / 2
        inside = distance(m, reach * sin(degrees), waist - reach * cos(degrees)) < 0
        near, far = (reach, far) if inside else (near, reach)
    return near * sin(degrees), waist - near * cos(degrees)


def skin(m, around, degrees):
    """A point of the body. `around` is 0 at the front and 90 on the +X side."""
    out, y = outline(m, degrees)
    out *= 1 + 0.16 * m.plump * smoothstep(m.head_y - 0.05 * m.head, m.belly_y, y)
    jowl = math.exp(-(((y - m.head_y) / m.head + 0.05) / 0.05) ** 2)
    out *= 1 + (0.025 + 0.075 * m.cheeks) * jowl * math.exp(-((abs(around) - 70) / 45) ** 2)
    tummy = 0.014 * math.exp(-(((y - m.belly_y) / m.belly / 0.08) ** 2)) * smoothstep(90, 0, abs(around))
    rump = 0.05 * math.exp(-(((y / m.belly - 0.095) / 0.07) ** 2)) * smoothstep(95, 180, abs(around)) * out / 0.14
    return Vector((out * sin(around), y, DEPTH * out * cos(around) + tummy * m.belly - rump))


def ball(s, t):
    """A point of the unit ball, from its lower pole to its upper."""
    return Vector((sin(180 * t) * sin(360 * s - 180), -cos(180 * t), sin(180 * t) * cos(360 * s - 180)))


def tile(left, top, width, height):
    return lambda s, t: (left + s * width, top + (1 - t) * height)


def shoulder(m, side):
    return Vector((side * 0.124 * m.belly, m.belly_y + 0.062 * m.belly, 0.005))


def ankle(m, side):
    return Vector((side * 0.062 * m.belly, 0.018 * m.belly, 0.02 * m.belly))


def add_trunk(shape, m):
    def weights(point, s, t):
        head = smoothstep(m.head_y - 0.16 * m.head, m.head_y - 0.075 * m.head, point.y)
        return {"head": head, "hips": 1 - head}

    def point(s, t):
        return skin(m, 360 * s - 180, 180 * t + 7 * sin(360 * t))

    shape.sheet(28, 36, point, tile(0.02, 0.02, 0.96, 0.74), weights)


def add_flipper(shape, m, side, bone):
    size = (m.belly + m.head) / 2
    length = 0.125 * size * (1 + 0.3 * m.long_flippers)
    lift = turn(Z, side * (41 + 7 * m.plump)) @ turn(Y, side * -28)
    root = shoulder(m, side) + Vector((side * 0.012 * m.plump * m.belly, 0, 0))

    def point(s, t):
        unit = ball(s, t)
        along = (1 - unit.y) / 2
        girth = size * (1.1 - 0.3 * along)
        flick = side * 0.022 * size * along * along
        return root + lift @ Vector((0.024 * girth * unit.x + flick, length * (0.1 - along), 0.05 * girth * unit.z))

    shape.sheet(10, 12, point, tile(0.27 + 0.25 * side, 0.8, 0.2, 0.18), lambda *_: {bone: 1})


def add_foot(shape, m, side, bone):
    size = 0.3 * m.head + 0.7 * m.belly

    def point(s, t):
        unit = ball(s, t)
        around = 360 * s - 180
        toes = 1 - 0.17 * smoothstep(75, 55, abs(around)) * (1 - cos(12 * around)) / 2 * sin(180 * t) ** 2
        flat = Vector((0.041 * unit.x * (1 + 0.22 * unit.z), 0, 0.058 * unit.z)) * toes + Vector((0, 0, 0.04))
        foot = turn(Y, side * 20) @ flat * size + ankle(m, side)
        return Vector((foot.x, 0.017 * size * (1 + unit.y), foot.z))

    shape.sheet(6, 24, point, tile(0, 0, 1, 1), lambda *_: {bone: 1}, BEAK)


def add_beak(shape, m):
    root = Vector((0, m.head_y - 0.036 * m.head, DEPTH * 0.152 * m.head))
    for width, height, drop, gape in ((0.027, 0.0135, 0, -10), (0.02, 0.009, 0.009, 34)):

        def point(s, t):
            unit = turn(X, 90) @ ball(s, t)
            taper = 1 - 0.42 * smoothstep(-0.3, 1, unit.z)
            reach = 1.15 * width * (1 + 0.4 * m.long_beak) * unit.z
            local = Vector((width * taper * unit.x, height * taper * unit.y, reach))
            return root + (turn(X, 8 + gape * m.chirp) @ local - Vector((0, drop * (1 + 0.4 * m.chirp), 0))) * m.head

        shape.sheet(8, 12, point, tile(0, 0, 1, 1), lambda *_: {"head": 1}, BEAK)


def body(m):
    shape = kit.Shape()
    add_trunk(shape, m)
    add_beak(shape, m)
    for side, ending in ((1, ".L"), (-1, ".R")):
        add_flipper(shape, m, side, "flipper" + ending)
        add_foot(shape, m, side, "foot" + ending)
    return shape


def skeleton(m):
    neck = (0, m.head_y - 0.1 * m.head, 0)
    bones = [
        ("root", None, (0, 0, 0), (0, 0, -0.1)),
        ("hips", "root", (0, 0.04 * m.belly, 0), neck),
        ("head", "hips", neck, (0, m.head_y + 0.1 * m.head, 0)),
    ]
    for side, ending in ((1, ".L"), (-1, ".R")):
        bones.append(("flipper" + ending, "hips", shoulder(m, side), shoulder(m, side) + Vector((side, -1, 0)) * 0.07))
        bones.append(("foot" + ending, "root", ankle(m, side), ankle(m, side) + Vector((0, 0, 0.08))))
    return kit.armature(bones)


def add_sockets(rig, m):
    kit.socket(rig, "head", "head", (0, m.head_y, 0), m.head)
    kit.socket(rig, "hat", "head", skin(m, 0, 180), m.head)
    kit.socket(rig, "crown", "head", skin(m, 0, 172), m.head)
    kit.socket(rig, "tail", "hips", skin(m, 180, 47), (m.belly + m.head) / 2)
    for side, ending in ((1, ".L"), (-1, ".R")):
        kit.socket(rig, "horn" + ending, "head", skin(m, side * 70, 160), m.head)
        kit.socket(rig, "ear" + ending, "head", skin(m, side * 92, 132), m.head)


def flap(degrees):
    return {"flipper.L": turn(Z, degrees), "flipper.R": turn(Z, -degrees)}


def idle(t):
    breath = sin(720 * t)
    head = turn(Z, 6 * sin(360 * t)) @ turn(Y, 9 * sin(360 * t + 60))
    return {"hips": (turn(X, breath), (0, 0.002 * breath, 0)), "head": head, **flap(5 * breath)}


def step(t, stride):
    """A foot slides back at an even pace for half of the loop, and swings forward in the other half."""
    t %= 1
    if t < 0.5:
        return turn(X, 0), (0, 0, stride * (0.5 - 2 * t))
    return turn(X, 16 * sin(360 * t)), (0, -0.02 * sin(360 * t), stride / 2 * cos(360 * t))


def steps(t, stride):
    return {"foot.L": step(t, stride), "foot.R": step(t + 0.5, stride)}


def walk(t):
    rock = sin(360 * t)
    hips = turn(Z, -9 * rock) @ turn(Y, -8 * cos(360 * t)), (0, 0.006 * rock * rock, 0)
    flippers = {"flipper.L": turn(Z, 12 - 10 * rock), "flipper.R": turn(Z, -12 - 10 * rock)}
    return {"hips": hips, "head": turn(Z, 6 * sin(360 * t - 40)), **steps(t, 0.06), **flippers}


def run(t):
    rock = sin(360 * t)
    hips = turn(X, 11) @ turn(Z, -6 * rock) @ turn(Y, -10 * cos(360 * t)), (0, 0.006 + 0.014 * rock * rock, 0)
    lift = 22 + 10 * sin(720 * t)
    flippers = {"flipper.L": turn(Y, 30) @ turn(Z, lift), "flipper.R": turn(Y, -30) @ turn(Z, -lift)}
    return {"hips": hips, "head": turn(X, -9) @ turn(Z, 4 * rock), **steps(t, 0.1), **flippers}


def sit(m, t):
    """Leans back on its rump with its soles up, and waggles them."""
    hips = turn(X, -13 + sin(720 * t)), (0, -0.004 * m.belly, 0)
    pose = {"hips": hips, "head": turn(X, 10) @ turn(Z, 5 * sin(360 * t))}
    for side, ending in ((1, ".L"), (-1, ".R")):
        pose["foot" + ending] = turn(Z, 9 * sin(720 * t)) @ turn(X, -66), Vector((0, 0.008, 0.072)) * m.belly
        pose["flipper" + ending] = turn(Y, side * -22) @ turn(Z, side * -6)
    return pose


def happy(t):
    hop = abs(sin(360 * t))
    feet = {"foot.L": turn(X, 22 * hop), "foot.R": turn(X, 22 * hop)}
    root = turn(Y, 12 * sin(360 * t)), (0, 0.06 * hop, 0)
    return {"root": root, "head": turn(X, -9 * hop), **feet, **flap(18 - 22 * cos(1440 * t))}


def make_body(age):
    kit.start()
    m = measures(age)
    rig = skeleton(m)
    materials = [kit.material("coat", (0.3, 0.4, 0.7)), kit.material("beak", (1, 0.5, 0.1), 0.45)]
    thing = body(m).finish("waddler", materials, rig, {name: body(measures(age, **{name: 1})) for name in KEYS})
    add_sockets(rig, m)
    # The younger ones borrow the adult's clips.
    if age == "adult":
        kit.clip(rig, "idle", 3, idle)
        kit.clip(rig, "walk", 0.75, walk)
        kit.clip(rig, "run", 0.5, run)
        kit.clip(rig, "happy", 1, happy)
        kit.key_clip(thing, "happy", 1, "chirp", lambda t: abs(sin(360 * t)))
    # Where the feet rest depends on the belly, so each age has this clip of its own.
    kit.clip(rig, "sit", 3, lambda t: sit(m, t))
    kit.export(f"waddler/{age}.glb")


def fin(scalloped=0, forked=0, pointed=0):
    """A plump fan, rooted at the origin, that grows along +Y and faces +Z."""

    def point(s, t):
        # The poles are the middles of its two faces, so that each ring is an outline.
        unit = turn(X, 90) @ ball(s, t)
        rim = math.hypot(unit.x, unit.y)
        aside = math.degrees(math.atan2(abs(unit.x), unit.y))
        scallops = 0.2 * scalloped * smoothstep(115, 85, aside) * (1 - abs(cos(4 * aside)))
        fork = forked * (0.5 * math.exp(-((aside / 24) ** 2)) - 0.22 * math.exp(-(((aside - 48) / 22) ** 2)))
        peak = 0.45 * pointed * math.exp(-aside / 28)
        reach = 1 + rim * rim * (peak - scallops - fork)
        width = 0.04 * (1 + 0.25 * unit.y) * (1 - 0.25 * pointed)
        return (width * unit.x * reach, 0.026 + 0.046 * unit.y * reach, 0.011 * unit.z * (1 - 0.3 * unit.y))

    def seen_from_the_front(s, t):
        unit = turn(X, 90) @ ball(s, t)
        return (0.5 + 0.49 * unit.x, 0.5 + 0.49 * unit.y)

    shape = kit.Shape()
    shape.sheet(6, 48, point, seen_from_the_front, lambda *_: {})
    return shape


def make_fin():
    kit.start()
    keys = {name: fin(**{name: 1}) for name in ("scalloped", "forked", "pointed")}
    fin().finish("fin", [kit.material("fin", (0.9, 0.5, 0.5))], keys=keys)
    kit.export("waddler/fin.glb", key_normals=True)


for each in AGES:
    make_body(each)
make_fin()
