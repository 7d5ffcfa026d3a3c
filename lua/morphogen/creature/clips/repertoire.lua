-- A repertoire is a list of clips that are written once for every body. This checks one, and works out the clips of
-- a species from its repertoire, the kind of body that it has, and its own clips.
local content = require "morphogen.content"
local declaration = require "morphogen.creature.clips.declaration"
local problems = require "morphogen.support.problems"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local repertoire = {}

---One joint's share of some curves.
---@alias morphogen.JointTurn { curves: table<string, morphogen.Curve>, share: number }

---A clip of one species, with every field filled in, before it is solved for any individual.
---@class morphogen.Choreography
---@field name string
---@field duration number
---@field frames integer
---@field loop boolean
---@field is_shared? boolean it comes from a repertoire, and so is fitted to the body more closely
---@field trunk table<string, morphogen.Curve>
---@field turns table<string, morphogen.JointTurn[]> by joint
---@field feet table<string, table<string, morphogen.Curve>>
---@field limbs table<string, table>
---@field flex table<string, number> the share of its curves that a limb takes, where that is not 1
---@field [string] any the other fields of its declaration

local DEFAULT_FRAMES = 24
local NOTHING = {}

-- How many levels of tables lie between each field of a clip and the values that replace one another whole.
local DEPTHS = { gait = 1, undulation = 1, trunk = 1, events = 1, face = 1, joints = 2, feet = 2, limbs = 2 }

local optional = schema.optional

local CLIP_FIELDS = tables.merged(declaration.FIELDS, { name = schema.string, spare = optional(schema.boolean) })
for _, variant in ipairs(declaration.VARIANTS) do
  CLIP_FIELDS[variant] = optional(schema.record(declaration.FIELDS))
end

local REPERTOIRE = schema.record {
  doc = optional(schema.string),
  clips = schema.list(schema.record(CLIP_FIELDS), 1, declaration.MAX_CLIPS),
}

---@param like string?
---@param known table<string, boolean> the names of the clips before this one
---@param path string
---@param report morphogen.Report
local function check_like(like, known, path, report)
  if like and not known[like] then
    report(
      path,
      ("no earlier clip is named %s; %s"):format(text.show(like), text.advice(like, text.sorted_keys(known)))
    )
  end
end

---@param given table
---@param report morphogen.Report
---@return table
function repertoire.check(given, report)
  local fields, known = schema.check(REPERTOIRE, given, "", report), {}
  for i, clip in ipairs(fields.clips or NOTHING) do
    local path = ("clips[%d]"):format(i)
    check_like(clip.like, known, path, report)
    for _, variant in ipairs(declaration.VARIANTS) do
      check_like(clip[variant] and clip[variant].like, known, path, report)
    end
    if not (clip.duration or clip.like) then
      report(path .. ".duration", "expected the clip's length in seconds, or `like` and another clip's name")
    elseif known[clip.name] then
      report(path .. ".name", ("%s is used twice; rename one"):format(text.show(clip.name)))
    end
    known[clip.name or ""] = true
  end
  return fields
end

---@param under table?
---@param over table
---@param depth integer
---@return table
local function merge(under, over, depth)
  local merged = tables.merged(under or NOTHING)
  for key, value in pairs(over) do
    merged[key] = depth > 1 and merge(merged[key], value, depth - 1) or value
  end
  return merged
end

---Lays one clip's fields over another's, curve by curve.
---@param under table
---@param over table
---@return table
local function overlay(under, over)
  local merged = tables.merged(under)
  for field, value in pairs(over) do
    merged[field] = DEPTHS[field] and merge(under[field], value, DEPTHS[field]) or value
  end
  return merged
end

---The clips of a repertoire as one kind of body plays them.
---@param definition morphogen.Definition
---@param variants string[]
---@return table<string, table> by name
local function vary(definition, variants)
  local varied = {}
  for _, declared in ipairs(definition.clips) do
    local clip = overlay(varied[declared.like] or NOTHING, declared)
    for _, variant in ipairs(variants) do
      local changes = declared[variant]
      clip = changes and overlay(varied[changes.like] or clip, changes) or clip
    end
    varied[declared.name] = clip
    work.pause()
  end
  return varied
end

---Gives a body's joints the curves that shared clips and moods write for the joints of a typical body.
---@param joints table<string, table<string, morphogen.Curve>>
---@param roles table<string, string> the body's joint for each of those, where its name differs
---@param flex table<string, number>
---@return table<string, morphogen.JointTurn[]>
function repertoire.retarget(joints, roles, flex)
  local turns = {}
  for _, role in ipairs(text.sorted_keys(joints)) do
    local joint = roles[role] or role
    turns[joint] = turns[joint] or {}
    table.insert(turns[joint], { curves = tables.merged(joints[role]), share = flex[joint] or 1 })
  end
  return turns
end

---A body's own curves for a joint replace the shared ones of the same angle.
---@param turns table<string, morphogen.JointTurn[]>
---@param joints table<string, table<string, morphogen.Curve>>
local function add_own_turns(turns, joints)
  for joint, curves in pairs(joints) do
    turns[joint] = turns[joint] or {}
    for _, shared in ipairs(turns[joint]) do
      for angle in pairs(curves) do
        shared.curves[angle] = nil
      end
    end
    table.insert(turns[joint], { curves = curves, share = 1 })
  end
end

---@param name string
---@param shared table? the repertoire's clip
---@param own table the body's
---@param roles table<string, string>
---@param flex table<string, number>
---@return morphogen.Choreography
local function complete(name, shared, own, roles, flex)
  local clip = overlay(shared or NOTHING, own)
  clip.name, clip.is_shared, clip.flex = name, shared ~= nil, shared and flex or NOTHING
  clip.frames, clip.loop = clip.frames or DEFAULT_FRAMES, clip.loop ~= false and not clip.turn
  for _, field in ipairs { "trunk", "feet", "limbs", "events", "face" } do
    clip[field] = clip[field] or {}
  end
  clip.turns = repertoire.retarget(shared and shared.joints or NOTHING, roles, flex)
  add_own_turns(clip.turns, own.joints or NOTHING)
  return clip
end

---@param world morphogen.World
---@param species morphogen.Definition
---@return morphogen.Definition?
local function find(world, species)
  if not species.body.repertoire then
    return nil
  end
  local definition, problem = content.find_or_advise(world, "repertoire", species.body.repertoire)
  return definition or problems.fail(species, "body.repertoire", problem or "")
end

---Moves the clips that a body writes itself, in their order, to just after the one that its `clips_after` names.
---@param clips morphogen.Choreography[]
---@param places table<string, integer> of each clip in that list
---@param species morphogen.Definition
---@return morphogen.Choreography[]
local function with_own_earlier(clips, places, species)
  local name = species.body.clips_after
  local last = places[name]
  if not last then
    local advice = text.advice(name, text.sorted_keys(places))
    problems.fail(species, "body.clips_after", ("no clip is named %s; %s"):format(text.show(name), advice))
  end
  local ordered = tables.slice(clips, 1, last)
  for _, own in ipairs(species.body.clips or NOTHING) do
    ordered[#ordered + 1] = not own.like and places[own.name] > last and clips[places[own.name]] or nil
  end
  local is_placed = tables.set_of(ordered, "name")
  for _, clip in ipairs(clips) do
    ordered[#ordered + 1] = not is_placed[clip.name] and clip or nil
  end
  return ordered
end

---The clips of a species: those of its repertoire in their order, and then its others. One of its own that has the
---name of a shared one takes that one's place.
---@param world morphogen.World
---@param species morphogen.Definition
---@param variants string[] the kinds of body that it is, such as "biped"
---@param roles table<string, string> as for `repertoire.retarget`
---@return morphogen.Choreography[]
function repertoire.clips(world, species, variants, roles)
  local definition, flex = find(world, species), species.body.flex or NOTHING
  local shared, clips, places = definition and vary(definition, variants) or NOTHING, {}, {}
  local function put(name, like, own)
    places[name] = places[name] or #clips + 1
    clips[places[name]] = complete(name, shared[like], own, roles, flex)
    work.pause()
  end
  for _, clip in ipairs(definition and definition.clips or NOTHING) do
    if not clip.spare then
      put(clip.name, clip.name, NOTHING)
    end
  end
  for i, own in ipairs(species.body.clips or NOTHING) do
    if own.like and not shared[own.like] then
      local advice = definition and text.advice(own.like, text.sorted_keys(shared)) or "give the body a `repertoire`"
      local problem = ("no shared clip is named %s; %s"):format(text.show(own.like), advice)
      problems.fail(species, ("body.clips[%d].like"):format(i), problem)
    end
    put(own.name or own.like, own.like, own)
  end
  return species.body.clips_after and with_own_earlier(clips, places, species) or clips
end

return repertoire
