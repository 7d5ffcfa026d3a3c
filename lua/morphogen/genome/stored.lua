-- The three stored forms of a genome: text, binary and JSON.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local names = require "morphogen.content.names"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local stored = {}

local LARGEST = 1 << 21 -- bytes, in any form
local MAGIC = 0x9a

stored.SAVE_MAGIC = { plant = "MGPL", garden = "MGGD" }

---What some bytes are a save of, going by their start alone.
---@param bytes string
---@return "plant"|"garden"|nil
function stored.kind_of_save(bytes)
  for kind, magic in pairs(stored.SAVE_MAGIC) do
    if bytes:sub(1, #magic) == magic then
      return kind
    end
  end
  return nil
end

local PROBLEMS = {
  foreign = 'this is not a genome\'s code; one starts with "mg"',
  newer = "the code is from a later release of morphogen; update to open it",
  short = "the code is damaged or cut short; copy all of it again",
  damaged = "the code is damaged: its checksum does not match; copy it again",
}

-- What editors, mail and chat programs put in a code: spaces and quotes of all sorts, the > of a reply, the \ of an
-- escape, soft hyphens and byte-order marks. Last comes what may end one: Base64's padding, and a sentence's stop.
local LITTER = {
  "[\t-\r \"'`<>\\]+",
  "\194[\160\171\173\187]",
  "\226\128[\128-\143\152-\159\168\169\175]",
  "\227\128\128",
  "\239\187\191",
  "=?=?[.,;]?$",
}

---@param status string
local function refuse(status)
  errors.fail(status == "newer" and "newer_format" or "bad_code", "%s", PROBLEMS[status])
end

---@param bytes string
---@return string bytes
local function verify(bytes)
  local species, status, chromosomes = core.genome.unpack(bytes)
  if not species then
    refuse(status)
  end
  local is_sound = names.is_valid(species)
  for _, chromosome in ipairs(chromosomes) do
    is_sound = is_sound and names.is_valid(chromosome.name) and names.is_valid(chromosome.tag)
  end
  if not is_sound then
    errors.fail("bad_code", "the code holds a name that no content could have")
  end
  return bytes
end

---@param code string
---@return string bytes
local function read_text(code)
  local bytes, is_sound = core.genome.read_code(code)
  if is_sound then
    return verify(bytes)
  end
  local first_word = code:match "^([0-9A-Za-z_-]+)[\t-\r ]+[0-9A-Za-z]"
  if first_word and core.genome.unpack((core.genome.read_code(first_word))) then
    errors.fail("bad_code", "there is more text after the code; give one code alone")
  end
  for _, litter in ipairs(LITTER) do
    code = code:gsub(litter, "")
  end
  local stranger = code:match "[^0-9A-Za-z_-][\128-\191]*"
  if stranger and code:sub(1, 2) == "mg" then
    errors.fail("bad_code", "the code is damaged: no code holds %s; copy it again", text.show(stranger))
  end
  bytes, is_sound = core.genome.read_code(code)
  verify(bytes)
  if not is_sound then
    refuse "damaged"
  end
  return bytes
end

---Reads any of the forms, or throws a failure. JSON also gives the names that it spelt out.
---@param world morphogen.World
---@param given string
---@return string bytes
---@return table<string, string>? spellings
function stored.read(world, given)
  if #given > LARGEST then
    errors.fail("bad_code", "the code has %d bytes, and the limit is %d", #given, LARGEST)
  elseif given:byte() == MAGIC then
    return verify(given)
  elseif stored.kind_of_save(given) then
    errors.fail("bad_code", "this is a saved %s, and not a genome's code", stored.kind_of_save(given))
  elseif not given:find "[^\t-\r ]" then
    errors.fail("bad_code", "the code is empty")
  end
  -- A Markdown fence may name its language.
  local is_fenced = given:find "^[\t-\r ]*```"
  local unfenced = is_fenced and given:gsub("^[\t-\r ]*```[a-z]*\r?\n", ""):gsub("```", "") or given
  -- JSON starts with a brace, or with a comment that someone has added by hand.
  if unfenced:find "^[\t-\r \239\187\191]*{" or unfenced:find "^[\t-\r \239\187\191]*/[/*].*{" then
    return work.load("morphogen.genome.json").read(world, unfenced)
  end
  return read_text(unfenced)
end

---@param world morphogen.World
---@param bytes string
---@param format string
---@param spellings? table<string, string>
---@return string
function stored.write(world, bytes, format, spellings)
  if format == "json" then
    return work.load("morphogen.genome.json").write(world, bytes, spellings or {})
  end
  return format == "binary" and bytes or core.genome.write_code(bytes)
end

return stored
