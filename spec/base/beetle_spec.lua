-- A bug with a shell: its wing cases, and the wings under them.
local contact = require "spec.helpers.contact"
local core = require "morphogen.core"
local gait = require "spec.helpers.gait"
local helpers = require "spec.helpers"
local instances = require "morphogen.scene.instances"
local mg = require "morphogen"
local vector = require "morphogen.support.vector"

local function beetle(tags)
  tags.shell, tags.material = "ladybird", "matte"
  return assert(mg.species("bug"):random({ seed = 1, tags = tags }):build { quality = "low" })
end

-- How far the parts of one name stand out of the skin at most, in a pose.
local function farthest_out(name, posed)
  local skin <close> = contact.flatten(posed[1])
  local surface <close>, farthest = core.mesh.surface(skin), nil
  for _, instance in ipairs(posed) do
    local first = 1
    for _, range in ipairs(instance.primitive.parts or {}) do
      local mesh = range.name == name and contact.flatten(instance)
      local triangles = mesh and mesh:lists().triangles
      for corner = 3 * first - 2, mesh and 3 * range.last or 0, 7 do
        local point = core.mesh.vertex_at(mesh, triangles[corner])
        local nearest, normal = surface:nearest(point)
        local out = vector.dot(vector.subtract(point, nearest), normal)
        farthest = farthest or 0
        farthest = out > farthest and not contact.is_enclosed(skin, point) and out or farthest
      end
      first = range.last + 1
    end
  end
  return assert(farthest, "no part is named " .. name)
end

describe("a beetle", function()
  it("shows none of the wings that its genes name", function()
    assert.equal(beetle({ wings = "dragonfly" }):stats().triangles, beetle({ wings = "moth" }):stats().triangles)
  end)

  it("has its cases just above the abdomen, and its own wings inside it, in every build", function()
    for _, tag in ipairs(mg.list("tag", "bug.build")) do
      local model <close> = beetle { build = tag.short }
      local at_rest = instances.list(model.scene)
      local cases = farthest_out("wing", at_rest)
      assert.is_above(cases, 0.005, tag.short)
      assert.is_below(cases, 0.2 * 0.158 * model:sockets().hips.scale[1], tag.short)
      assert.equal(0, farthest_out("underwing", at_rest), tag.short)
    end
  end)

  it("spreads those wings to fly, and in no other clip", function()
    for _, build in ipairs(helpers.sweep({ "bee" }, { "bee", "bumble", "ant", "cricket", "goliath", "midge" })) do
      local model <close> = beetle { build = build }
      for _, clip in ipairs(gait.clips(model)) do
        for moment = 1, helpers.sweep(1, 7) do
          local out = farthest_out("underwing", instances.list(model.scene, clip, clip.duration * moment / 8))
          if clip.name == "fly" then
            assert.is_above(out, 0.08, build)
          else
            assert.is_below(out, 0.004, build .. " in " .. clip.name)
          end
        end
      end
    end
  end)
end)
