-- Makes the words `organ` and `foliage` ready to pose, and adds the organs that every plant has.
local core = require "morphogen.core"
local formulas = require "morphogen.plant.formulas"
local inputs = require "morphogen.plant.inputs"
local modules = require "morphogen.plant.modules"
local organ_word = require "morphogen.plant.words.organ"
local problems = require "morphogen.support.problems"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local organs = {}

---An `organ` word, with the numbers of its programs.
---@class morphogen.Organ: morphogen.Item
---@field pose_program integer gives the fields of its pose, and then the amount of each blend
---@field rooted_program? integer the same, for a node that stands as a cutting
---@field aim_program? integer
---@field aim_reads? integer what that must sense
---@field query? integer the core's number for it, if it only asks where it is

---A `foliage` word, likewise.
---@class morphogen.Foliage: morphogen.Item
---@field count_program integer
---@field leaf_program integer
---@field reads integer

-- The turtle's turns, each as the pose of a limb with no length.
local TURNS = {
  ["/"] = { turn = "degrees" },
  ["\\"] = { turn = "-degrees" },
  ["&"] = { lean = "degrees" },
  ["^"] = { lean = "-degrees" },
  ["+"] = { azimuth = 90, lean = "degrees", turn = -90 },
  ["-"] = { azimuth = -90, lean = "degrees", turn = 90 },
  ["|"] = { lean = 180, turn = 180 },
}
local QUERIES = { "?P", "?H", "?L", "?U" }

-- A cutting stands upright on its foot, or leans aside if a new plant is to sprout there. The foot shrinks it away.
local STANDING = { along = 1, out = 0, lift = 0, lean = 0, upright = 0, level = 0, seek = 0 }
local ASIDE = tables.merged(STANDING, { lean = 35 })
local FOOT_POSE = { scale = "select(lasts, smoothstep(lasts, .75 * lasts, age), 1)" }
local FOOT_NAMES = { age = inputs.MODULE.age, lasts = { operation = "parameter", place = 0 } }
local USUAL_SCAR = "Cut"
local MOST_FOLIAGE = 16 -- words in one plan

---@param pose table<string, string|number>
---@param blends? { amount: string|number }[]
---@return morphogen.PlantResult[]
local function pose_results(pose, blends)
  local results = {}
  for i, name in ipairs(core.plant.POSE) do
    results[i] = pose[name] or organ_word.REST[name]
  end
  for _, blend in ipairs(blends or {}) do
    results[#results + 1] = blend.amount
  end
  return results
end

---@param habit morphogen.Habit
---@param item morphogen.Item an organ or foliage
---@param senses? morphogen.NameLayer which give way to every other name
---@return morphogen.NameLayer[]
local function layers_of(habit, item, senses)
  local module = inputs.find_module(habit, item.module, item.kind .. ".module", item.definition)
  local layers = { habit.names, inputs.MODULE, inputs.parameters(module), habit.plant.let, item.let }
  return senses and tables.joined({ senses }, layers) or layers
end

---Stages that wind an imported shape's own clip back from its end to its start.
---@param item morphogen.Item an organ
---@param count integer
---@return morphogen.Item[]
local function clip_stages(item, count)
  local asset, stages = work.load "morphogen.parts.words.asset", {}
  if not (item.shape and asset.grows(item.shape)) then
    local problem = "a number of stages needs a shape that is an asset with a clip; list the stages"
    problems.fail(item.definition, ("organ.%s.blends"):format(item.module), problem)
  end
  for stage = 1, count do
    stages[stage] = asset.at(item.shape, 1 - stage / count)
  end
  return stages
end

---The module that a node leaves when it is cut.
---@param habit morphogen.Habit
---@param item morphogen.Item
---@return string?
local function scar_of(habit, item)
  if type(item.scar) == "string" then
    inputs.find_module(habit, item.scar, ("organ.%s.scar"):format(item.module), item.definition)
    return item.scar
  end
  return item.scar ~= false and habit.plant.modules[USUAL_SCAR] and USUAL_SCAR or nil
end

---Fills in the defaults of a node's `cutting`, and gives it the pose that it has as one.
---@param habit morphogen.Habit
---@param item morphogen.Item
---@param layers morphogen.NameLayer[]
local function prepare_cutting(habit, item, layers)
  local cutting = tables.merged({ sprouts = not item.carries or nil }, item.cutting)
  local path = ("organ.%s.cutting"):format(item.module)
  if cutting.sprouts == true then
    cutting.lasts = cutting.lasts or modules.USUALLY_LASTS
  elseif cutting.sprouts then
    inputs.find_module(habit, cutting.sprouts, path .. ".sprouts", item.definition)
  end
  local pose = tables.merged(item.pose, cutting.sprouts == true and ASIDE or STANDING, cutting.pose)
  item.cutting = cutting
  item.rooted_program = inputs.add_program(habit, pose_results(pose, item.blends), layers, path, item.definition)
end

---@param habit morphogen.Habit
---@param item morphogen.Item an `organ` word
function organs.add(habit, item)
  local layers, path = layers_of(habit, item), "organ." .. item.module
  for _, blend in ipairs(item.blends) do
    local stages = blend.stages
    blend.stages = type(stages) == "number" and clip_stages(item, stages --[[@as integer]]) or stages
  end
  item.carries = item.carries or item.stem ~= nil
  if type(item.name) ~= "string" then
    -- Only an organ with a name is a node.
    local is_node = item.name or item.name == nil and (item.shape or item.stem)
    item.name = is_node and text.lower(item.module) or nil
  end
  item.pose_program = inputs.add_program(habit, pose_results(item.pose, item.blends), layers, path, item.definition)
  if item.aim then
    local results, aim_layers = formulas.add_direction({}, item.aim), layers_of(habit, item, inputs.AIM)
    local number, program = inputs.add_program(habit, results, aim_layers, path .. ".aim", item.definition)
    item.aim_program, item.aim_reads = number, program.reads
    habit.aims_by_light = habit.aims_by_light or program.reads & inputs.READS_LIGHT ~= 0
  end
  habit.organs[item.module] = item --[[@as morphogen.Organ]]
  habit.nodes[item.module] = item.name and habit.organs[item.module]
  if item.name then
    item.scar = scar_of(habit, item)
    prepare_cutting(habit, item, layers)
  end
  habit.settles = habit.settles or item.settle ~= nil
  habit.has_stems = habit.has_stems or item.stem ~= nil
end

---Call it after every organ has been added.
---@param habit morphogen.Habit
---@param item morphogen.Item a `foliage` word
function organs.add_foliage(habit, item)
  local layers, path, pose = layers_of(habit, item, inputs.FOLIAGE), "foliage." .. item.module, item.pose
  local bearer = habit.organs[item.module]
  if not (bearer and (bearer.shape or bearer.carries)) then
    local problem = "the module has no organ for it to grow on; give it one with a stem or a shape"
    problems.fail(item.definition, path, problem)
  elseif #habit.foliage == MOST_FOLIAGE then
    problems.fail(item.definition, path, ("a plant has at most %d kinds of foliage"):format(MOST_FOLIAGE))
  end
  local results = { pose.along or 1, pose.out or 0, pose.size or 1, pose.shade or 0 }
  formulas.add_direction(formulas.add_direction(results, item.aim), item.facing)
  local count_number, count = inputs.add_program(habit, { item.count }, layers, path .. ".count", item.definition)
  local leaf_number, leaf = inputs.add_program(habit, results, layers, path, item.definition)
  item.count_program, item.leaf_program, item.reads = count_number, leaf_number, count.reads | leaf.reads
  item.blends = {}
  table.insert(habit.foliage, item)
end

---Adds the root, a cutting's foot, and the turtle's turns and queries.
---@param habit morphogen.Habit
function organs.add_built_in(habit)
  local function organ(pose, layers, path, fields)
    fields.pose, fields.pose_program = pose, inputs.add_program(habit, pose_results(pose), layers, path)
    return fields
  end
  -- A quarter turn makes the hinge of a lean the world's Z axis.
  local root_pose = tables.merged({ turn = 90 }, habit.plant.root)
  habit.root = organ(root_pose, { habit.names, inputs.MODULE, habit.plant.let }, "plant.root", { carries = true })
  habit.organs[modules.FOOT] = organ(FOOT_POSE, { FOOT_NAMES }, "plant", { carries = true, is_foot = true })
  local degrees = { { degrees = { operation = "parameter", place = 0, default = habit.plant.angle } } }
  for _, name in ipairs(text.sorted_keys(TURNS)) do
    habit.organs[name] = organ(TURNS[name], degrees, "plant", { carries = true })
  end
  local query = organ({}, {}, "plant", {})
  for number, name in ipairs(QUERIES) do
    habit.organs[name] = tables.merged(query, { query = number })
  end
end

return organs
