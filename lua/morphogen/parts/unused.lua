-- Finds the words of a plan, and the fields of a word, that have no effect. It reads each word as content wrote it, so
-- a default is never taken for a value. spec/parts/unused_spec.lua tries the whole vocabulary against these tables.
local homes = require "morphogen.homes"
local plan = require "morphogen.parts.plan"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

local review = {}

---@generic T
---@param names string separated by spaces
---@param value T
---@return table<string, T>
local function each(names, value)
  local map = {}
  for name in names:gmatch "[^ ]+" do
    map[name] = value
  end
  return map
end

local COPIES = each("spread spacing around", { "count" })
local LEAF = { bias = { "arch" } }

---@type table<string, morphogen.Needs> by word, or by the field of a word that holds a table of its own
local NEEDS = {
  blade = tables.merged(
    LEAF,
    each("waves phase", { "ripple" }),
    { roll_radius = { "roll" }, finish = { "thickness" } }
  ),
  leaflets = LEAF,
  card = { coat = { "paint" } },
  wrap = { slant = { "from" } },
  asset = tables.merged(each("finish detail", { "paint", "coat" }), { grown = { "clip" } }),
  motion = each("cycles phase lag alternate wave", { "degrees" }),
  finish = { film = { "iridescence" }, sheen_color = { "sheen" } },
  coat = tables.merged(
    each("dials colors cells scale turn shift across down zoom taper keep whole halo", { "pattern" }),
    each("chart values", { "pattern", "paint" })
  ),
  organ = tables.merged(
    each("blends settle bones translucency shades", { "shape" }),
    { gloss = { "shape", "stem" }, sway = { "bones", "stem" } }
  ),
}

---The fields that a word never reads, and why.
local UNREAD = {
  joint = each("paint coat finish matte fillet detail", "on a joint, which has nothing to see"),
  card = { finish = "on a card, which is always matte" },
}

local LOOKS = "paint coat finish matte bones fillet firmness"
local ON_A_BODY = "socket coat matte bones fillet firmness"
local PLACING = "along direction facing sink scale mirror count spread spacing around sizes"

---Where a part stands: the fields that do nothing on it there, and those that do nothing on the parts inside it.
---@alias morphogen.Place { own: table<string, string>, inner?: table<string, string> }

---@param why string
---@param own string
---@param inner? string
---@return morphogen.Place
local function place_of(why, own, inner)
  return { own = each(("%s %s"):format(own, inner or ""), why), inner = inner and each(inner, why) }
end

local ANYWHERE = { own = {} }
local IN_ORGAN = place_of("in an organ's shape", "along", ON_A_BODY)

---@type table<string, morphogen.Place> by the builder, word or field that holds the part
local PLACES = {
  creature = ANYWHERE,
  plant = place_of("on a plant, where a part stands on the floor", "", ON_A_BODY),
  scatter = place_of("in a scatter, which places its parts itself", "along"),
  spawn = place_of("in a grammar's component", "along", ON_A_BODY),
  shape = IN_ORGAN,
  stages = IN_ORGAN,
  base = place_of("on the base of a blend; move it to the blend", PLACING, LOOKS),
  figure = place_of("on the figure of a card, which gives only an outline", PLACING .. " offset", LOOKS),
}
PLACES.base.own.texels = "on the base of a blend, which chooses its own"

local PAINTS = tables.set_of { "paint", "underside" }
local DIRECTIONS = tables.set_of { "direction", "facing", "axis", "pole" }

---@param layer morphogen.Paint|false
---@param path string
---@param warn morphogen.Warn
function review.paint(layer, path, warn)
  if type(layer) ~= "table" or type(layer[1]) == "number" then
    return
  elseif layer.blend == "cut" and layer.color then
    warn(schema.path(path, "color"), 'with blend = "cut", which makes a hole')
  elseif layer.blend and layer.blend ~= "cut" and not layer.color then
    warn(schema.path(path, "blend"), "without a color in the same layer; inner paints have their own blend")
  elseif layer.mask and not (layer.color or layer.blend or layer[1] ~= nil) then
    warn(schema.path(path, "mask"), "without a color, or paints inside it")
  end
  unused.check_names(layer, path, warn)
  for i, inner in ipairs(layer) do
    review.paint(inner --[[@as morphogen.Paint]], schema.path(path, i), warn)
  end
end

local review_word

---Reviews a word, or the words in a list, which may nest and have holes.
---@param given table
---@param place morphogen.Place
---@param path string
---@param warn morphogen.Warn
local function review_words(given, place, path, warn)
  if given and given.kind then
    return review_word(given, place, path, warn)
  end
  local last = 0
  for key in pairs(given or {}) do
    last = math.type(key) == "integer" and math.max(last, key) or last
  end
  for i = 1, last do
    review_words(given[i], place, schema.path(path, i), warn)
  end
end

---Reviews the fields of a word, or of a table inside one, for the paints, parts and directions that they hold.
---@param given table
---@param path string
---@param warn morphogen.Warn
local function review_values(given, path, warn)
  for _, field in ipairs(text.sorted_keys(given)) do
    local value, inner_path = given[field], schema.path(path, field)
    if PAINTS[field] then
      review.paint(value, inner_path, warn)
    elseif type(value) == "table" and PLACES[field] then
      review_words(value, PLACES[field], inner_path, warn)
    elseif type(value) == "table" and DIRECTIONS[field] and value[1] == 0 and value[2] == 0 and value[3] == 0 then
      warn(inner_path, "with no length; give it a direction")
    elseif type(value) == "table" and field == "leaflets" then
      unused.check_needs(value, NEEDS.leaflets, inner_path, warn)
    end
  end
end

---@param given table
---@param place morphogen.Place
---@param path string
---@param warn morphogen.Warn
function review_word(given, place, path, warn)
  local kind, is_part, read = given.kind, plan.is_part(given.kind), {}
  path = schema.path(path, kind)
  for _, field in ipairs(text.sorted_keys(given)) do
    local why = is_part and (place.own[field] or UNREAD[kind] and UNREAD[kind][field])
    if why and given[field] then
      warn(schema.path(path, field), why)
    else
      read[field] = given[field]
    end
  end
  unused.check_needs(read, NEEDS[kind], path, warn)
  local home = work.load(homes.words[kind].module)
  for _, warning in ipairs(home.review and home.review(given) or {}) do
    warn(schema.path(path, warning.path), nil, warning.problem)
  end
  if kind ~= "palette" then -- whose fields are free names
    review_values(read, path, warn)
  end
  if is_part or kind == "coat" and (given.pattern or given.paint) then
    unused.check_names(read, path, warn)
  end
  if is_part or kind == "scatter" or kind == "wrap" then
    unused.check_needs(read, COPIES, path, warn)
    local children = tables.merged(given)
    children.kind = nil
    local inside = kind == "scatter" and PLACES.scatter or { own = place.inner or {}, inner = place.inner }
    review_words(children, inside, path, warn)
  elseif kind == "motion" and not (given.degrees or given.hold) then
    warn(path, "without degrees or hold")
  end
  work.pause()
end

---Reviews the parts that a grammar's module spawns.
---@param given table a part or a list of them, which has been checked
---@param path string
---@param warn morphogen.Warn
function review.spawn(given, path, warn)
  review_words(given, PLACES.spawn, path, warn)
end

---What a word sets that a later word replaces whole, by the path from the word to it.
---@param item morphogen.Item
---@return table<string, string>
local function settings_of(item)
  local settings = {}
  if item.kind == "coat" or item.kind == "finish" then
    settings[""] = item.kind
  elseif item.kind == "organ" then
    settings[""] = "organ for " .. item.module
  elseif item.kind == "palette" or item.kind == "face" then
    for _, field in ipairs(text.sorted_keys(item.roles or item.given or {})) do
      settings["." .. field] = field ~= "kind" and ("%s's %s"):format(item.kind, field) or nil
    end
  end
  return settings
end

---Warns of what a later word of the same `express`, or of the built-in content, replaces. A mod that replaces the
---words of another chromosome is taken to mean it.
---@param items morphogen.Item[]
---@param number integer
---@param path string
---@param warn morphogen.Warn
local function review_replaced(items, number, path, warn)
  local item = items[number]
  local settings = settings_of(item)
  for _, inner_path in ipairs(text.sorted_keys(settings)) do
    for i = number + 1, #items do
      local later, field = items[i], inner_path:sub(2)
      local is_replaced = later.kind == item.kind
        and (field == "" and later.module == item.module or (later.roles or later)[field] ~= nil)
      if is_replaced and later.definition == item.definition then
        warn(path .. inner_path, ("as a later %s replaces it; keep one"):format(settings[inner_path]))
        break
      elseif is_replaced and not later.given then
        local why = "as %s comes later and sets the %s too; extend that chromosome, or give it a tag"
        warn(path .. inner_path, why:format(later.definition.name, settings[inner_path]))
        break
      end
    end
  end
end

---Adds a warning for each thing in a plan that has no effect.
---@param items morphogen.Item[] the whole plan, in the order in which it was expressed
---@param builder "creature"|"plant"
---@param warnings string[]
---@param review_more? fun(item: morphogen.Item, path: string, warn: morphogen.Warn) the builder's own cases
function review.plan(items, builder, warnings, review_more)
  local misplaced = {}
  for number, item in ipairs(items) do
    if item.given then
      local warn, path = unused.warner(item.definition, warnings), schema.path(item.path, item.kind)
      if not homes.words[item.kind][builder] then
        warn(path, ("on a %s; only a %s takes this word"):format(builder, builder == "plant" and "creature" or "plant"))
      else
        review_word(item.given, PLACES[builder], item.path, warn)
        review_replaced(items, number, path, warn)
        if review_more then
          review_more(item, path, warn)
        end
      end
    elseif item.definition and not homes.words[item.kind][builder] and not misplaced[item.definition] then
      -- Built-in content gives the other builder's word only where a mod has shared it with the wrong species.
      misplaced[item.definition] = true
      local why = ("on a %s, which takes no %s; name a chromosome of another %s"):format(builder, item.kind, builder)
      local culprit = item.definition.sharer or item.definition --[[@as morphogen.Definition]]
      unused.warner(culprit, warnings)("like", why)
    end
  end
end

return review
