-- Ways to lay a flat pattern on the critter. Positions are the adult's, so markings keep their places as it grows.
local layouts = {}

-- The head and the trunk are each unrolled like a Mercator map, which keeps circles round. The poles lie where no
-- marking goes: the nose and the neck, the bib and the tail. The cuts run under the chin and the belly.
local UNROLLED = {
  -- The head as a ball, projected from the neck onto a plane, and measured from the nose.
  ball_x = "x / .162",
  ball_y = "(y - .34) / .14",
  ball_z = "(z - .082) / .14",
  lift = "1 + (.92 * ball_y + .39 * ball_z) / hypot(ball_x, ball_y, ball_z)",
  plane_x = "ball_x / hypot(ball_x, ball_y, ball_z) / max(lift, .05)",
  plane_y = ".91 - (.92 * ball_z - .39 * ball_y) / hypot(ball_x, ball_y, ball_z) / max(lift, .05)",
  from_nose = "hypot(plane_x, plane_y, .01)",
  round_nose = "atan2(plane_x, plane_y)",

  from_bib = "hypot(x, y - .15, z - .15)",
  from_tail = "hypot(x, y - .16, z + .195)",
  from_spine = "hypot(x, y - .155, .01)",
  round_spine = "atan2(-x, y - .155)",

  on_head = "head > .5",
  on_tail = "z < -.185",
  wrap_across = "select(on_head, .0035 * round_nose, select(on_tail, -z, .1 * log(from_bib / from_tail)))",
  wrap_down = "select(on_head, -.2 * log(from_nose), round_spine * select(on_tail, from_spine, .1) / 57.3)",
  -- Along the trunk and the tail, but round the head.
  hoop_down = "select(on_head, wrap_down, wrap_across)",
  hoop_taper = "max(wrap_taper, on_head * smoothstep(.03, .08, z))",
  wrap_zoom = "select(on_head, 1.35 / (from_nose * max(lift, .05)), select(on_tail, 1, .1 / from_spine))",
  edge_taper = [[max(bare, smoothstep(.9, .3, abs(2 * head - 1)), select(on_head,
    max(smoothstep(125, 165, abs(round_nose)), smoothstep(.5, .25, lift)),
    max(smoothstep(150, 176, abs(round_spine)),
      (1 - on_tail) * smoothstep(.08, .045, min(from_bib + .01, from_tail)))))]],
  -- The face stays clean from the brow to the cheeks.
  wrap_taper = "max(edge_taper, on_head * smoothstep(1.3, .95, hypot(x / .2, (y - .29) / .1, (z - .22) / .14)))",
  crop_taper = "smoothstep(.25, .6, wrap_taper)",
  stray_taper = "smoothstep(.75, 1, edge_taper)",

  -- How far a stroke has thinned. It is full along the spine, on the crown and at the cheeks, and absent between.
  stroke_down = [[min(.128, select(on_head,
    .11 * abs(log(from_nose / 1.05))
      + .13 * smoothstep(20, 28, abs(round_nose)) * smoothstep(11, 16, abs(abs(round_nose) - 81)),
    abs(round_spine) * select(on_tail, .0002, .00058)))]],
}

-- Whether the centre of a mark leaves room for all of it.
local HAS_ROOM = [[select(on_head,
  max(mark_down + .5 * abs(mark_across) - .11, -.19 - mark_down, abs(mark_across) - .36),
  max(abs(mark_down) - .21, abs(mark_across + .005) - .115, -.02 - mark_across - .6 * abs(mark_down))) < 0]]

---@param genes table<string, any>
---@param worn table
---@return table
function layouts.wrap(genes, worn)
  return {
    chart = UNROLLED,
    across = "wrap_across",
    down = "wrap_down",
    zoom = "wrap_zoom",
    taper = "wrap_taper",
    scale = worn.scale * genes.patternScale,
    turn = genes.patternTurn,
  }
end

---As `wrap`, but fine lines end quickly, where a long taper would leave ghosts of them.
function layouts.cropped(genes, worn)
  local markings = layouts.wrap(genes, worn)
  markings.taper = "crop_taper"
  return markings
end

---As `wrap`, but a scattered mark is kept or dropped whole.
function layouts.scatter(genes, worn)
  local markings = layouts.wrap(genes, worn)
  markings.keep, markings.taper = HAS_ROOM, "stray_taper"
  return markings
end

---As `wrap`, but the same on both sides, with the top of the tile along the spine and the crown.
function layouts.strokes(genes, worn)
  local markings = layouts.wrap(genes, worn)
  markings.down, markings.turn, markings.shift = "stroke_down", 0, { 0, 0 }
  return markings
end

---As `wrap`, but the tile's rows ring the body, and stay behind the ears.
function layouts.hoops(genes, worn)
  local markings = layouts.wrap(genes, worn)
  markings.across, markings.down, markings.taper = "x", "hoop_down", "hoop_taper"
  return markings
end

---The tile is seen from the front, once, and stands on the ground.
---@param _ table<string, any>
---@param worn table
---@return table
function layouts.front(_, worn)
  return {
    across = worn.across or "x",
    down = worn.down or "-y",
    taper = worn.taper or "0",
    scale = worn.scale,
    shift = { 0.5, 0 },
  }
end

return layouts
