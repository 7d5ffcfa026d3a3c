-- Ways to lay a flat pattern on any body. They read only its skull, spine and limbs, as the library surveyed them.
-- A chart is measured in the metres of a body of size 1, so a larger body wears larger markings, and as many of them.
---@type table<string, fun(genes: table<string, any>, worn: morphogen.WornFields): table>
local layouts = {}

-- The head is unrolled like a Mercator map, which keeps circles round. Its poles lie at the nose and the neck, where no
-- marking goes, and its cut runs under the chin. The trunk's cut runs along the belly, and a limb's on its inside.
local CHART = {
  -- The skull is projected from the neck onto a plane, and measured from the nose.
  ball = "hypot(skull_x, skull_y, skull_z, .001)",
  lift = "max(1 + (.92 * skull_y + .39 * skull_z) / ball, .05)",
  plane_x = "skull_x / ball / lift",
  plane_y = ".91 - (.92 * skull_z - .39 * skull_y) / ball / lift",
  from_nose = "hypot(plane_x, plane_y, .01)",
  round_nose = "atan2(plane_x, plane_y)",
  head_across = ".0035 * round_nose",
  head_down = "-.2 * log(from_nose)",
  head_zoom = ".2 / skull_radius / (from_nose * lift)",

  -- A head that merges into its trunk lies on the trunk's chart, with no seam between them.
  on_head = "has_neck * head > .5",
  on_limb = "limb > .75",
  spine_along = "along / size",
  spine_round = "around * girth / (57.3 * size)",
  spine_zoom = "girth / max(radius, .2 * girth) / size",

  wrap_across = "select(on_head, head_across, select(on_limb, (limb_along + .1 * x) / size, spine_along))",
  wrap_down = "select(on_head, head_down, select(on_limb, limb_around * limb_girth / (57.3 * size), -spine_round))",
  wrap_zoom = "select(on_head, head_zoom, select(on_limb, 1 / size, spine_zoom))",

  head_edge = "max(smoothstep(125, 165, abs(round_nose)), smoothstep(.5, .25, lift))",
  spine_edge = "max(smoothstep(150, 176, abs(around)), smoothstep(.45, .2, radius / girth))",
  -- The face stays clean from the brow to the cheeks.
  clean_face = "head * smoothstep(1.3, .95, hypot(.81 * skull_x, 1.4 * skull_y + .5, min(skull_z - .99, 0)))",
  neck_seam = "has_neck * smoothstep(.8, .2, abs(2 * head - 1))",
  wrap_taper = [[max(bare, clean_face, neck_seam, smoothstep(.2, .02, abs(limb - .75)),
    select(on_head, head_edge, select(on_limb, smoothstep(150, 178, abs(limb_around)), spine_edge)))]],

  -- Hoops on the head stay behind the ears, and never close into a bullseye on the brow.
  hoop_taper = [[max(bare, neck_seam, smoothstep(.2, .02, abs(limb - .75)),
    head * smoothstep(-.37, 0, skull_z) * has_neck, clean_face, on_head * head_edge,
    (1 - has_neck) * head * (along < 0) * smoothstep(.9, .7, radius / girth))]],

  -- The tile's foot points to the tail, and to the tip of each limb.
  flow_across = "select(on_head, head_across, wrap_down)",
  flow_down = "select(on_head, -head_down, wrap_across)",

  -- Scattered marks stand upright: along the spine where it rises, and down each flank where it is level. The head and
  -- the two flanks take separate stretches of the chart.
  upright_across = "select(on_head, head_across, select(is_upright, spine_round, sign(around) * (spine_along + .8)))",
  upright_down = "select(on_head, head_down - .8, select(is_upright, spine_along + .5, abs(spine_round)))",
  no_room = [[max(bare, pale, on_limb * (radius > 1.55 * girth), smoothstep(.6, 1, max(clean_face, neck_seam)),
    smoothstep(.6, 1, select(on_head, head_edge, spine_edge))) > .5]],

  -- How far a stroke has thinned. It is full along the spine, on the crown and at the cheeks, and absent between.
  stroke_down = [[min(.128, select(on_head,
    .11 * abs(log(from_nose / 1.05))
      + .13 * smoothstep(20, 28, abs(round_nose)) * smoothstep(11, 16, abs(abs(round_nose) - 81)),
    select(on_limb, .0005 * abs(limb_around), abs(around) * mix(.00058, .0002, tail))))]],
}

---A layout on that chart, whose size and turn follow the genes.
---@param across string
---@param down string
---@param taper string
---@return fun(genes: table<string, any>, worn: morphogen.WornFields): table
local function charted(across, down, taper)
  return function(genes, worn)
    return {
      chart = CHART,
      across = across,
      down = down,
      zoom = "wrap_zoom",
      taper = taper,
      scale = worn.scale * genes.patternScale,
      turn = genes.patternTurn,
    }
  end
end

-- Fine lines end quickly, where a long taper would leave ghosts of them.
local CROPPED = "smoothstep(.25, .6, wrap_taper)"

layouts.wrap = charted("wrap_across", "wrap_down", "wrap_taper")
layouts.cropped = charted("wrap_across", "wrap_down", CROPPED)
layouts.hoops = charted("x / size", "flow_down", "hoop_taper")
layouts.shingles = charted("flow_across", "flow_down", CROPPED)

local upright = charted("upright_across", "upright_down", "no_room")
local stroked = charted("wrap_across", "stroke_down", "wrap_taper")

function layouts.scatter(genes, worn)
  local markings = upright(genes, worn)
  markings.whole = true
  return markings
end

function layouts.strokes(genes, worn)
  local markings = stroked(genes, worn)
  markings.turn, markings.shift = 0, { 0, 0 }
  return markings
end

-- The other layouts take a tile that is a picture of a pet from the front, 0.512 across and standing on its foot. They
-- find each place on the body in that picture: the skull is drawn as a ball of 0.162 by 0.14, at a height of 0.34.
local SKULL_SIDE, SKULL_HEIGHT = ".162 * skull_x", ".34 + .14 * skull_y"
-- This is measured round the skull, so that a patch is round from the side too. Towards the back of the head it runs
-- off to the side of the picture, where nothing is drawn.
local FACE_SIDE = [[select(x < 0, -1, 1)
  * min(.00215 * atan2(abs(skull_x), skull_z) * hypot(skull_x, skull_z) + max(.036 - .28 * skull_z, 0), .25)]]

---A layout from two formulas for the `head` and two for the rest of the `body`: the side and the height in the picture.
---@param places { head: string[], body: string[], on_head: string?, taper: string? }
---@return fun(genes: table<string, any>, worn: morphogen.WornFields): table
local function pictured(places)
  local on_head = places.on_head or "head > .5"
  local across = ("select(%s, %s, %s)"):format(on_head, places.head[1], places.body[1])
  local down = ("-select(%s, %s, %s)"):format(on_head, places.head[2], places.body[2])
  return function(_, worn)
    local taper, shift = places.taper or "0", { 0.5, 0 }
    return { across = across, down = down, zoom = "1 / size", taper = taper, scale = worn.scale, shift = shift }
  end
end

layouts.front = pictured { head = { SKULL_SIDE, SKULL_HEIGHT }, body = { "x / size", ".48 * rise" } }

-- The top of the tile lies on the feet and the tail, and its middle on the head.
local RISING = { "0", "-clamp(.48 * rise - .02 - .04 * max(along / trunk_length - .4, 0), 0, .256)" }
layouts.rising = pictured { head = RISING, body = RISING }

-- The middle of the picture runs from the brow down the spine, and tapers to nothing at the nose.
layouts.spine = pictured {
  on_head = "has_neck * head > .5",
  head = { SKULL_SIDE, SKULL_HEIGHT },
  body = { ".0014 * around", ".24 + along / size" },
  taper = [[max(limb, head * smoothstep(.36, -.5, skull_y) * (skull_z > 0),
    (has_neck * head < .5) * smoothstep(60, 90, abs(around)))]],
}

-- The face, the shirt and the stockings of the picture go to the face, the underside and the limbs. The shirt ends
-- before the hind legs, or it would run up the rump.
layouts.jacket = pictured {
  head = { FACE_SIDE, ("max(%s, .265)"):format(SKULL_HEIGHT) },
  body = {
    [[select(x < 0, -1, 1) * select(limb > .6, .07,
      min(.0016 * (180 - abs(around)) + .16 * smoothstep(.5, 1.1, along / trunk_length), .25))]],
    "select(limb > .6, min(.48 * rise, .1), .23)",
  },
}

-- The band across the picture's legs goes round the shoulders, and over every limb. A body with no neck has no
-- shoulders either, so it wears one band behind its face and another over its tail.
local FROM_BAND = [[select(has_neck, .24 * abs(along / trunk_length - .12),
  min(1.3 * abs(along / size - .02), .065 + .3 * (1.25 - along / trunk_length)))]]
layouts.shoulders = pictured {
  on_head = "head > .5 and (has_neck or skull_z > .2)",
  head = { FACE_SIDE, "max(.335 + .116 * skull_y, .22)" },
  body = { "x / size", (".115 - clamp(min(%s, .16 - .17 * limb), 0, .11)"):format(FROM_BAND) },
  taper = "head * smoothstep(.6, .7, skull_y) * (has_neck or skull_z > .2)",
}

return layouts
