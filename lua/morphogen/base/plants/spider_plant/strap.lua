-- The striped leaf of both the plant and its plantlets.
local common = include "../common.lua"

local strap = {}

function strap.paint(context)
  return {
    values = context.genes.stripes or { stripePlace = 0, stripeWidth = 0.3, stripeLines = 0 },
    let = { beyond = "abs(abs(v) - stripePlace) - stripeWidth" },
    common.AGEING,
    { color = "young", mask = ".8 * smoothstep(.22, .16, beyond)" },
    { color = "stripe", mask = "smoothstep(.03, -.03, beyond)" },
    { color = "stripe", mask = "stripeLines * smoothstep(.07, .02, abs(abs(abs(v) - .6) - .17))" },
    { color = "stripe", mask = ".7 * smoothstep(.14, 0, t)" },
    common.WITHERING,
  }
end

strap.OUTLINE = { peak = 0.42, base = 0.2, shoulder = 1.2, taper = 0.75, fold = 16, cup = 14 }

return strap
