-- Eyes and a blush are laid on the artist's head, from its socket `head`. The beak is part of the model.

---A mask of a disc in the eye's tile, which runs from -1 to 1.
local function disc(u, v, radius)
  return (".5 - (hypot(u - (%s), v - (%s)) - %s) / (1.3 * texel)"):format(u, v, radius)
end

local function eye_paint(iris)
  return {
    color = { 0.2, 0.035, iris[3] },
    { color = "iris", mask = "smoothstep(.1, -.85, v) * smoothstep(.98, .86, hypot(u, v))" },
    { color = { 0.88, 0.11, iris[3] }, mask = "smoothstep(.45, .05, hypot(u * .7, v + .82))" },
    { color = { 0.17, 0.025, 340 }, mask = disc("0", ".1", ".56") },
    { color = { 1, 0, 0 }, mask = disc("-.3", ".38", ".28") },
    { color = { 1, 0, 0 }, mask = disc(".36", "-.3", ".12") },
  }
end

chromosome "waddler.face" {
  doc = "Its eyes and cheeks.",
  default = "bright",
  genes = {
    eyeSize = { 0.018, 0.038, default = { 0.031, 0.034 }, doc = "half an eye's width, in metres" },
    lashes = { 0, 3, default = 0, integer = true, doc = "on each eye" },
    blush = { 0, 1, default = { 0.65, 0.9 }, doc = "its strength" },
  },
  express = function(genes, context)
    local size = genes.eyeSize * (1.08 - 0.04 * context.age)
    local eyes = { position = { 0.068, -0.008, 0.124 }, facing = { 0.42, 0, 0.9 }, size = { size, 1.1 * size } }
    eyes.lashes, eyes.lid, eyes.paint = genes.lashes, 0.1, eye_paint(context.palette.iris)
    local blush = "blush * smoothstep(1.3, .3, hypot((abs(x) - .1) / .026, (y - .258) / .017)) * (z > 0)"
    return { face { eyes = eyes, paint = { color = "blush", mask = blush, values = { blush = genes.blush } } } }
  end,
}

tag "waddler.face.bright" {}
tag "waddler.face.sweet" { genes = { eyeSize = { 0.033, 0.036 }, lashes = 2, blush = 1 } }
tag "waddler.face.button" { rarity = "uncommon", genes = { eyeSize = { 0.023, 0.026 } } }
