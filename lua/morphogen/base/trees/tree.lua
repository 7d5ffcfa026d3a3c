-- Declares a tree from the shared rules: its species, its wood, and what its leaves and fruit have in common.
local common = include "../plants/common.lua"
local rules = include "rules.lua"

local tree = {}

tree.YEAR = 365

local CONSTANTS = {
  year = tree.YEAR,
  internode = 0.24, -- metres
  resource = 1500, -- the most internodes that a year can pay for
  fullSize = 8000, -- internodes, at which its twigs stop growing
  dominance = 0.5, -- the share that an axis takes against an equal side branch
  shyness = 1, -- from 0 to 1: how surely a weak bud stays shut
  budYears = 5, -- how long a side bud lives
  leaderShoot = 2, -- the most internodes that each kind of shoot makes in a year
  limbShoot = 2,
  twigShoot = 1.6,
  whipShoot = 10,
  whorl = 2, -- limbs that the leader leaves each year
  firstShoot = 2, -- and the internodes that they start with
  topLimbs = 3, -- that it divides into at last
  forking = 0.3, -- the chance in a year that a limb forks
  weeping = 0, -- and that a twig ends in a whip
  twigging = 0.6, -- the vigour that a bud on a sunny limb is sure of
  whipStiffness = 1.7, -- against a weight of 1
  twigReach = 6, -- the order at which twigs stop
  shadeLimit = 0.5, -- a limb slows in less light than this
  limbUpkeep = 0.08, -- the light for each internode that a branch must earn
  twigUpkeep = 0.35,
  leafyLoad = 4, -- a stem that carries this many tips is bare
  opacity = 0.018, -- square metres of shade from a leafy internode
  widest = 0.4, -- the share of its height at which the crown starts to narrow
  crownRoundness = 1, -- 0 is a cone above that, and 1 a dome
  fruitYears = 8,
  fruiting = 0.04,
  twigSlope = 0.35, -- the sine of the pitch that twigs prefer
  seeking = 0.5, -- how strongly they turn aside towards the light
  steering = 0.3, -- how firmly shoots keep to their pitch
  forkAngle = 0.6, -- at which a limb leaves its stem, as a share of the branch angle
  fanning = 1, -- how far limbs fan out from the bole, and do not keep one pitch
  sag = 0.06,
  ring = 1.5, -- how much a year thickens the trunk and the limbs, in tips
}

local FORMULAS = {
  grown = "smoothstep(0, 80, age)",
  carried = "mix(was, load, smoothstep(0, .5, season))",
  leafy = "smoothstep(leafyLoad + 1, leafyLoad - 2, carried) * grown",
  -- Leaves open in spring, turn in autumn, and fall one by one.
  in_leaf = "smoothstep(leafing, leafing + .12, season + .02 * vary2) * smoothstep(.72, .7, season + .05 * vary2)",
  turned = "smoothstep(.08, .2, season) / 3 + smoothstep(.46, .62, season + .05 * vary3) * (.5 + .17 * vary1)",
  leaf_scale = "mix(.5, 1, smoothstep(0, 14 * year, day)) * (1 + .18 * vary1) * (1 - .25 * wilt)",
}

local AIM =
  "select(order < 0, whipStiffness * heading + .1 * outward - up + .2 * wander, heading + steer + stray - avoid)"
local AIM_FORMULAS = {
  slope = "select(order == 1, sin(limbPitch + fanning * max(elevation - limbPitch, 0)), twigSlope)",
  elevation = "atan2(position_y - bole, hypot(position_x, position_z))",
  pitching = "steering * (slope - heading_y) * up",
  steer = "select(order, pitching + .08 * outward + seeking * (sunward - sunward_y * up), .5 * up)",
  stray = "crookedness * select(order, select(order == 1, 1, .7), .3) * wander",
  avoid = ".5 * smoothstep(.9, 0, gap) * toward",
}

---`fields` has the species' `doc`, `constants`, its `backdrop`, and the `years` and `days` that tools grow it for.
function tree.species(name, fields)
  species(name) {
    doc = fields.doc,
    plant = common.with(rules, {
      constants = common.with(CONSTANTS, fields.constants),
      let = common.with(rules.let, FORMULAS),
      mature = fields.years * tree.YEAR + (fields.days or 0),
      view = { pitch = 8, backdrop = fields.backdrop },
    }),
  }
end

local HABIT_GENES = {
  height = { 2, 20, doc = "metres that the crown grows to" },
  spread = { 0.8, 10, doc = "metres from the trunk that it reaches" },
  leaderHeight = { 0.8, 20, doc = "metres at which the trunk forks" },
  bole = { 0, 5, doc = "metres of trunk that are kept clear" },
  branchAngle = { 20, 95, doc = "degrees between a side shoot and its stem" },
  limbPitch = { -30, 80, doc = "degrees above level that limbs prefer" },
  crookedness = { 0, 1, doc = "how far each shoot strays" },
  girth = { 0.5, 2, doc = "how stout the wood is" },
}

---Declares the chromosome `habit`. `wood` has the fields of its `stem`, and `usual` the default range of each gene.
function tree.habit(name, wood, usual, tags)
  local genes = {}
  for gene, range in pairs(HABIT_GENES) do
    genes[gene] = common.with(range, { default = usual[gene] })
  end
  chromosome(name .. ".habit") {
    doc = "the shape of its trunk, limbs and crown",
    default = tags[1][1],
    genes = genes,
    express = function()
      return {
        organ {
          module = "Stem",
          stem = common.with({ length = 1 }, wood),
          let = AIM_FORMULAS,
          aim = AIM,
          pose = {
            azimuth = "2 * turn",
            lean = "(turn > 0) * branchAngle * select(order == 1, forkAngle, 1)",
            length = "internode * grown",
            width = "girth * sqrt(carried + ring * (order == 0 or order == 1) * age / year) * select(order < 0, .6, 1)",
            upright = "-sag * (order > 0) * smoothstep(0, 10 * year, age)",
            cover = "opacity * leafy",
            shade = "smoothstep(6, 40, carried + (order == 0) * 4 * age / year)",
          },
          sway = 1.6,
          gloss = 0,
          cutting = { sprouts = "Roots" },
        },
      }
    end,
  }
  common.tags(name .. ".habit", tags)
end

local COLOR_GENES = {
  leafLightness = { 0.3, 0.92, doc = "of a grown leaf" },
  autumnHue = { 0, 130, doc = "degrees, of a leaf that has turned" },
  barkLightness = { 0.25, 0.97, doc = "of the trunk" },
}

---Declares the chromosome `color`. `roles(genes)` gives the species' own colours, and `more` its own genes.
function tree.color(name, usual, roles, tags, more)
  local genes = {}
  for gene, range in pairs(common.with(common.with(common.GREEN_GENES, COLOR_GENES), more or {})) do
    genes[gene] = common.with(range, { default = usual[gene] })
  end
  chromosome(name .. ".color") {
    doc = "the colours of its leaves, in summer and in autumn, and of its bark",
    early = true,
    default = tags[1][1],
    genes = genes,
    express = function(own)
      local seasonal = {
        young = { math.min(own.leafLightness + 0.1, 0.9), own.leafChroma + 0.01, own.leafHue - 7 },
        vein = { math.min(own.leafLightness + 0.09, 0.93), own.leafChroma * 0.9, own.leafHue - 8 },
        turning = { 0.78 + own.autumnHue / 900, 0.17, 72 + own.autumnHue / 3.5 },
        autumn = { 0.58 + own.autumnHue / 380, 0.17, own.autumnHue },
      }
      return { common.greens(own, common.with(seasonal, roles(own))) }
    end,
  }
  common.tags(name .. ".color", tags)
end

---The colour of a leaf through the year, as `turned` goes from 0 to 1.
tree.SEASONAL = {
  color = "young",
  { color = "leaf", mask = "3 * shade" },
  { color = "turning", mask = "3 * shade - 1" },
  { color = "autumn", mask = "3 * shade - 2" },
}
tree.SHADES = 7

---The depths of a crown are cool in summer, and rusty once it has turned.
function tree.gloom(summer)
  return { summer, summer, { summer[1] + 0.1, 0.07, 60 }, { summer[1] + 0.08, 0.09, 30 } }
end

---A card with a fan of leaves. `outline` is half a leaf's width at `s`, from 0 to 1 along it, in lengths of a leaf.
function tree.fan(fields)
  local most = (fields.leaves - 1) / 2
  return card {
    length = fields.length,
    width = fields.length * fields.breadth,
    fold = fields.fold or 18,
    texels = { 64, 64 },
    let = {
      x = ("v * %s"):format(fields.breadth / 2),
      nearest = ("%s * (clamp(round(atan2(x, t) / %s + %s), 0, %s) - %s)"):format(
        fields.apart,
        fields.apart,
        most,
        2 * most,
        most
      ),
      scale = "1 - abs(nearest) / 260",
      s = "(x * sin(nearest) + t * cos(nearest)) / scale * 1.02",
      off = "abs(x * cos(nearest) - t * sin(nearest)) / scale",
    },
    outline = ("smoothstep(-.012, .012, (%s) * (s > 0) * (s < 1) - off - .012 * (s >= 1))"):format(fields.outline),
    paint = {
      tree.SEASONAL,
      { color = { 0.86, 0.02, 160 }, blend = "multiply", mask = "smoothstep(.7, 0, s)" },
      {
        color = "#181800",
        blend = "add",
        mask = "max(smoothstep(.022, .008, off), .6 * smoothstep(.8, 1, cos(1900 * (s - off))))",
      },
    },
  }
end

---A card with narrow leaves in two rows along a stalk, as a herringbone. They lean `slant` lengths for each width.
function tree.frond(fields)
  return card {
    length = fields.length,
    width = fields.length * fields.breadth,
    fold = fields.fold,
    texels = { 32, 64 },
    let = {
      edge = fields.edge,
      row = ("fract(%s * (t - %s * abs(v)) + .5 * (v > 0))"):format(fields.pairs, fields.slant),
      blade = ("%s * (1 - (abs(v) / max(edge, .01)) ^ %s)"):format(fields.fullness, fields.point),
    },
    outline = "smoothstep(-.06, .06, max(blade - abs(2 * row - 1), (.07 - abs(v)) * 4 * (t < .95) - .06 * (t >= .95)))",
    paint = fields.paint,
  }
end

---Foliage that comes and goes with the seasons, on every twig.
function tree.leaves(shape, fields)
  return foliage(common.with({
    module = "Stem",
    shape = shape,
    count = "leafCount * (leafy > 0)",
    pose = {
      along = "(index + .75 + .25 * vary3) / leafCount",
      size = "leafy * in_leaf * leaf_scale",
      shade = "max(turned, .62 * wilt)",
    },
    aim = ".5 * heading + wander + .5 * outward - (.15 + wilt) * up",
    facing = "up + .7 * outward + .5 * wander",
    shades = tree.SHADES,
    gloom = tree.gloom { 0.64, 0.1, 215 },
    translucency = 0.05,
  }, fields or {}))
end

---The organs of a tree's crop: a `flower` that is out in spring, and a `fruit` that ripens by autumn.
function tree.crop(flower, fruit, seeds)
  local hanging = "outward + .4 * wander - .5 * up"
  return organ {
    module = "Flower",
    shape = flower,
    aim = hanging,
    pose = { size = "smoothstep(0, 25, age) * smoothstep(91, 75, age)" },
    scar = false,
  },
    organ {
      module = "Fruit",
      shape = fruit,
      aim = hanging,
      pose = {
        size = "smoothstep(0, 50, age) * smoothstep(182, 170, age)",
        shade = "smoothstep(50, 91, age)",
        ripe = "age / 91.2",
      },
      shades = 3,
      scar = false,
      seeds = seeds,
    }
end

return tree
