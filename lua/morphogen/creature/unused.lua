-- Finds what a creature's content says that has no effect: in its plan, its body, and the pattern of its coat.
local clip_declaration = require "morphogen.creature.clips.declaration"
local content = require "morphogen.content"
local curve = require "morphogen.creature.curve"
local moods = require "morphogen.creature.face.moods"
local problems = require "morphogen.support.problems"
local review = require "morphogen.parts.unused"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

local MOMENTS = 96 -- at which a curve is sampled
local SLACK = 1e-6

-- Finding the nearest known name is slow, so it is tried for only this many unknown names of each plan word.
local MOST_GUESSES = 16

local SCULPTED_FIELDS = { "cell", "joints", "shapes", "ages", "keys", "trunk", "legs", "limbs", "clips_after" }
local LENT = tables.set_of { "name", "like", "duration", "face" } -- by a declared clip to an artist's of its name

-- The names by which moods and repertoires know the joints and limbs of a typical body.
local TYPICAL = {
  joints = tables.set_of { "hips", "chest", "neck", "head" },
  limbs = tables.set_of { "tail", "arm", "wing", "fin", "ear", "antenna" },
  feet = tables.set_of { "fore", "middle", "hind" },
}

---The face clamps each of its curves: those of the gaze from -1 to 1, and the others from 0 to 1.
---@param face table<string, morphogen.Curve>
---@param path string
---@param warn morphogen.Warn
---@param world morphogen.World
local function review_face(face, path, warn, world)
  local known = tables.assign(tables.set_of(moods.of(world), "name"), tables.set_of(moods.CURVES))
  for _, name in ipairs(text.sorted_keys(face)) do
    if not known[name] then
      warn(schema.path(path, name), "as no curve or mood has that name; " .. text.advice(name, text.sorted_keys(known)))
    end
    local floor, low, high = name:find "^look" and -1 or 0, math.huge, -math.huge
    for i = 0, MOMENTS - 1 do
      local value = curve.at(face[name], i / MOMENTS)
      low, high = math.min(low, value), math.max(high, value)
    end
    if low < floor - SLACK or high > 1 + SLACK then
      local reached = text.number(high > 1 + SLACK and high or low, 3)
      warn(schema.path(path, name), ("outside the range from %d to 1, and it reaches %s"):format(floor, reached))
    end
    work.pause()
  end
end

---An artist's body has no joints and shapes to change, and a sculpted one has only the keys that it declares.
---@param proportions morphogen.Proportions
---@param body table
---@param path string
---@param warn morphogen.Warn
local function review_proportions(proportions, body, path, warn)
  for _, field in ipairs(body.models and { "joints", "shapes" } or {}) do
    if next(proportions[field]) then
      warn(schema.path(path, field), "on a body from an artist's files; use size or keys")
    end
  end
  for _, name in ipairs(body.models and {} or text.sorted_keys(proportions.keys)) do
    if not body.keys[name] then
      warn(schema.path(path, "keys"), "on a sculpted body that has no such key; use joints or shapes")
      break
    end
  end
end

---@param clip morphogen.ClipFields
---@param path string
---@param warn morphogen.Warn
---@param world morphogen.World
local function review_clip(clip, path, warn, world)
  local face = clip.face --[[@as table<string, morphogen.Curve>?]]
  review_face(face or {}, path .. ".face", warn, world)
  if clip.loop and clip.turn then
    warn(path .. ".loop", "beside turn, as a clip that turns plays once")
  end
end

---Whatever was declared along with `models` and is for sculpted bodies alone. Another mod's sculpture is meant to be
---replaced.
---@param species morphogen.Definition
---@param warn morphogen.Warn
local function review_artists_body(species, warn)
  local body, origin = species.body, problems.origin_of(species, "body.models")
  local function review_field(value, path, why)
    local is_given = value ~= nil and (type(value) ~= "table" or next(value) ~= nil)
    if is_given and problems.origin_of(species, path) == origin then
      warn(path, why)
    end
  end
  for _, field in ipairs(SCULPTED_FIELDS) do
    review_field(body[field], "body." .. field, "on a body from an artist's files")
  end
  for i, clip in ipairs(body.clips or {}) do
    for _, field in ipairs(text.sorted_keys(clip)) do
      local path = ("body.clips[%d].%s"):format(i, field)
      if not LENT[field] then
        review_field(clip[field], path, "on a body from an artist's files, which plays their clips")
      end
    end
  end
end

local warnings_of_body = unused.once(function(species, warn, world)
  local body = species.body
  for i, clip in ipairs(body.clips or {}) do
    review_clip(clip, ("body.clips[%d]"):format(i), warn, world)
    if clip.gait and not body.models and not body.legs[1] then
      warn(("body.clips[%d].gait"):format(i), "on a body with no legs")
    end
  end
  if body.models then
    review_artists_body(species, warn)
  end
  for _, name in ipairs(text.sorted_keys(body.expressions or {})) do
    review_face(body.expressions[name], "body.expressions." .. name, warn, world)
  end
  for _, age in ipairs(body.models and {} or text.sorted_keys(body.ages)) do
    review_proportions(body.ages[age], body, "body.ages." .. age, warn)
  end
  review.paint(body.paint, "body.paint", warn)
  review.paint(body.shade, "body.shade", warn)
end)

---@param item morphogen.Item a `coat`
---@param recipe morphogen.Definition
---@param path string
---@param warn morphogen.Warn
local function review_dials(item, recipe, path, warn)
  local known = work.load("morphogen.pattern").dials_of(recipe)
  for _, name in ipairs(text.sorted_keys(item.dials)) do
    if not known[name] then
      local advice = text.advice(name, text.sorted_keys(known))
      warn(("%s.dials.%s"):format(path, name), "as the pattern has no such dial; " .. advice)
    end
  end
end

---An unknown name in `hide` or in a motion's `clips` is no mistake by itself, since a genome may lack a part and a body
---a clip. So only one that is nearly a known name gets a warning.
---@param item morphogen.Item
---@param names? string[]
---@param known table<string, boolean>
---@param warnings string[]
local function review_spelling(item, names, known, warnings)
  local tried, guesses = {}, 0
  for _, name in ipairs(names or {}) do
    if not known[name] and not tried[name] and guesses < MOST_GUESSES then
      tried[name], guesses = true, guesses + 1
      local without_species = name:sub((name:find(".", 1, true) or 0) + 1)
      local meant = known[without_species] and without_species or text.nearest(name, text.sorted_keys(known))
      if meant then
        local warning = "the %s of %s names %s, which this creature lacks; did you mean %s?"
        warning = warning:format(item.kind, item.chromosome, text.show(name), text.show(meant))
        local path = schema.path(item.path, item.kind == "motion" and "motion.clips" or item.kind)
        warnings[#warnings + 1] = problems.format(problems.about(item.definition, path, warning))
      end
      work.pause()
    end
  end
end

---@param subject morphogen.Subject
---@param items morphogen.Item[]
---@return table<string, boolean>
local function part_names(subject, items)
  local names = tables.set_of(subject.chromosomes, "name")
  for _, item in ipairs(items) do
    names[type(item.name) == "string" and item.name or item.chromosome] = true
  end
  return names
end

---Makes a function that reviews the keys of a table, which may name what only some individuals have. So as in
---`review_spelling`, only a name that is nearly a known one gets a warning.
---@param warn morphogen.Warn
---@return fun(named: table<string, any>, known: table<string, any>, path: string)
local function name_reviewer(warn)
  local guesses = 0
  return function(named, known, path)
    for _, name in ipairs(text.sorted_keys(named)) do
      local stem = name:gsub("_left$", ""):gsub("_right$", "")
      guesses = guesses + (known[stem] and 0 or 1)
      local meant = not known[stem] and guesses <= MOST_GUESSES and text.nearest(stem, text.sorted_keys(known))
      if meant then
        warn(path, ("on %s, which this creature lacks; did you mean %s?"):format(text.show(name), text.show(meant)))
      end
    end
  end
end

---Reviews a mood or a repertoire, which moves whatever it names and the body has.
---@param definition morphogen.Definition
---@param subject morphogen.Subject
---@param present table<string, any> the names of this creature's joints, limbs and parts
---@param warn morphogen.Warn
local function review_shared(definition, subject, present, warn)
  local review_names = name_reviewer(warn)
  local function review_moves(moves, path)
    for _, field in ipairs(text.sorted_keys(TYPICAL)) do
      review_names(moves[field] or {}, tables.merged(present, TYPICAL[field]), schema.path(path, field))
    end
    review_clip(moves, path, warn, subject.world)
  end
  review_moves(definition, "")
  for i, clip in ipairs(definition.clips or {}) do
    review_moves(clip, schema.path("clips", i))
    for _, variant in ipairs(clip_declaration.VARIANTS) do
      review_moves(clip[variant] or {}, ("clips[%d].%s"):format(i, variant))
    end
    work.pause()
  end
end

---@param species morphogen.Definition
---@param parts table<string, boolean>
---@param scene morphogen.Scene
---@param warn morphogen.Warn
local function review_movement(species, parts, scene, warn)
  local body, review_names = species.body, name_reviewer(warn)
  local limbs = tables.merged(parts, body.limbs or {})
  review_names(body.flex or {}, tables.merged(limbs, tables.set_of(body.joints or {}, "name")), "body.flex")
  for i, clip in ipairs(body.clips or {}) do
    local path = ("body.clips[%d]"):format(i)
    review_names(clip.limbs or {}, limbs, path .. ".limbs")
    review_names(tables.set_of { clip.parts }, tables.set_of(scene.clips, "name"), path .. ".parts")
    if clip.speed and clip.gait and body.legs and body.legs[1] then
      warn(path .. ".speed", "beside a gait, whose stride sets the speed")
    end
    work.pause()
  end
end

---Reviews the moods and the repertoire, as far as mods wrote them.
---@param subject morphogen.Subject
---@param items morphogen.Item[]
---@param scene morphogen.Scene
local function review_all_shared(subject, items, scene)
  local body = subject.species.body
  local repertoire = body.repertoire and content.find(subject.world, "repertoire", body.repertoire)
  for _, definition in ipairs(tables.joined(moods.of(subject.world), { repertoire })) do
    if unused.has_modded_fields(definition) then
      local present = tables.merged(part_names(subject, items), body.limbs or {}, tables.set_of(scene.nodes, "name"))
      review_shared(definition, subject, present, unused.warner(definition, scene.warnings))
    end
  end
end

---Adds the warnings to a creature's scene.
---@param subject morphogen.Subject
---@param items morphogen.Item[] its whole plan
---@param scene morphogen.Scene
return function(subject, items, scene)
  local warnings, worn = tables.append(scene.warnings, warnings_of_body(subject.species, subject.world)), nil
  local function pattern_of(item)
    return type(item.pattern) == "string" and content.find(subject.world, "pattern", item.pattern) or item.pattern
  end
  for _, item in ipairs(items) do
    worn = item.kind == "coat" and item or worn
  end
  review.plan(items, "creature", warnings, function(item, path, warn)
    if item.kind == "proportions" then
      review_proportions(item --[[@as morphogen.Proportions]], subject.species.body, path, warn)
    elseif item == worn and item.pattern then
      review_dials(item, pattern_of(item), path, warn)
    elseif item.kind == "hide" then
      review_spelling(item, item.names, part_names(subject, items), warnings)
    elseif item.kind == "motion" then
      local clips = tables.assign(tables.set_of(scene.clips, "name"), { portrait = true })
      review_spelling(item, item.clips, clips, warnings)
    end
  end)
  if unused.has_modded_fields(subject.species) then
    review_movement(subject.species, part_names(subject, items), scene, unused.warner(subject.species, warnings))
  end
  review_all_shared(subject, items, scene)
  local recipe = worn and type(worn.pattern) == "string" and pattern_of(worn)
  tables.append(warnings, recipe and work.load "morphogen.pattern.unused"(recipe) or {})
end
