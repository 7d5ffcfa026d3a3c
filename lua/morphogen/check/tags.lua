-- Tries the corners of a tag.
local errors = require "morphogen.support.errors"
local text = require "morphogen.support.text"
local trial = require "morphogen.check.trial"

local tags = {}

tags.CORNERS = 6

local CORNER_NAMES = { "every gene low", "every gene high" }

---@param warning string
---@return string
function tags.kind_of(warning)
  return warning:find " collide$" and "collision"
    or warning:find " pass the budget " and "budget"
    or warning:find "blank" and "blank_pattern"
    or "build"
end

---Says which individual it was, so that the designer can look at it.
---@param tag morphogen.Definition
---@param corner integer
---@param genome morphogen.Genome
---@param others string[] the chromosomes worth naming
---@return string
local function circumstance(tag, corner, genome, others)
  local words =
    { ("%s with %s"):format(tag.name:match "^[^.]*%.(.*)", CORNER_NAMES[corner] or "its genes at mixed ends") }
  for _, name in ipairs(others) do
    words[#words + 1] = genome:tags()[name] and ("%s=%s"):format(name, genome:tags()[name])
  end
  return (" [%s]"):format(table.concat(words, ", "))
end

---@param check morphogen.Checking
---@param tag morphogen.Definition
---@param corner integer
---@param genome morphogen.Genome
---@param warning string
local function report_warning(check, tag, corner, genome, warning)
  local kind, own = tags.kind_of(warning), trial.parent(check.world, tag).short
  if kind ~= "collision" then
    -- A warning that points into the mod needs no other place. One about someone else's pattern needs the tag's.
    local line = warning .. circumstance(tag, corner, genome, {})
    if warning:sub(1, #tag.origin.file + 1) == tag.origin.file .. ":" then
      check.found:quote("warning", kind, tag, line)
    elseif corner <= trial.PLAIN_CORNERS then -- later, another mod's companion may be the cause
      check.found:warn(kind, tag, "", line)
    end
    return
  end
  local first, second = warning:match "of (.*) and (.*) collide$"
  if first == own or second == own then
    local problem = warning .. "; move or shrink them, or hide one"
    check.found:warn(kind, tag, "", problem .. circumstance(tag, corner, genome, { first == own and second or first }))
  end
end

---Builds the first corner again, at once and after the others, to catch an `express` that remembers.
---@param check morphogen.Checking
---@param tag morphogen.Definition
---@param genome morphogen.Genome
---@param hash string
local function check_repeatable(check, tag, genome, hash)
  local again = errors.try(trial.run, genome, {})
  if not again or again.hash ~= hash then
    local problem = "one genome gave two results; keep nothing between calls, and take chance from context.random"
    check.found:warn("unrepeatable", tag.express and tag or trial.parent(check.world, tag), "express", problem)
    check.is_unrepeatable[trial.parent(check.world, tag).name] = true
  end
end

---@param check morphogen.Checking
---@param tag morphogen.Definition
function tags.check(check, tag)
  local first_genome, first_hash
  for corner = 1, tags.CORNERS do
    local genome = trial.corner(check.world, tag, corner)
    local outcome, message, name =
      errors.try(trial.run, genome, { is_unusual = corner > 4, is_measured = corner <= trial.PLAIN_CORNERS })
    if not outcome then
      check.found:quote("error", name, tag, message .. circumstance(tag, corner, genome, {}))
      if name == "over_limit" then
        return
      end
    elseif corner == 1 then
      first_genome, first_hash = genome, outcome.hash
    end
    for _, warning in ipairs(outcome and outcome.warnings or {}) do
      report_warning(check, tag, corner, genome, warning)
    end
    if first_genome and (corner == 1 or corner == tags.CORNERS) then
      check_repeatable(check, tag, first_genome, first_hash)
    end
  end
end

local MOST_CHOICES = 8

---Values of a gene that ought to look different.
---@param gene morphogen.Gene
---@return any[]
local function contrasts(gene)
  if gene.kind == "choice" then
    return table.move(gene.choices, 1, math.min(#gene.choices, MOST_CHOICES), 1, {})
  elseif gene.kind == "angle" then
    return { gene.low + 70, gene.low + 200 }
  end
  local middle = (gene.low + gene.high) / 2
  return { gene.low, gene.high, gene.kind == "integer" and math.floor(middle) or middle }
end

---Whether changing a gene changes one individual. A value that cannot be built is a finding, and counts as a change.
---@param check morphogen.Checking
---@param tag morphogen.Definition
---@param gene morphogen.Gene
---@param corner integer
---@return boolean
local function has_effect(check, tag, gene, corner)
  local chromosome, genome, first = trial.parent(check.world, tag), trial.corner(check.world, tag, corner), nil
  for _, value in ipairs(contrasts(gene)) do
    local changed = genome:with { genes = { [chromosome.short] = { [gene.name] = value } } }
    local outcome, message = errors.try(trial.run, changed, { is_unusual = corner == 3 })
    if not outcome then
      if check.is_own[chromosome.name] and errors.try(trial.run, genome, {}) then
        local problem = "wildness can reach %s, which does not build; narrow the bounds [%s]"
        check.found:warn("bounds", chromosome, "genes." .. gene.name, problem:format(text.show(value), message))
      end
      return true
    elseif first and outcome.hash ~= first then
      return true
    end
    first = outcome.hash
  end
  return false
end

---Warns if a gene changes nothing under any of these tags. Other genes may switch it off, so several corners are tried.
---@param check morphogen.Checking
---@param owner morphogen.Definition the chromosome, or a tag that sets the gene
---@param gene morphogen.Gene
---@param among morphogen.Definition[]
function tags.check_effect(check, owner, gene, among)
  local is_unrepeatable = check.is_unrepeatable[trial.parent(check.world, among[1]).name]
  if is_unrepeatable or (gene.choices and #gene.choices == 1) or (gene.low and gene.low == gene.high) then
    return
  end
  for _, corner in ipairs { 2, 1, 3 } do
    for _, tag in ipairs(among) do
      if has_effect(check, tag, gene, corner) then
        return
      end
    end
  end
  local where = owner.kind == "tag" and "under this tag; leave it out"
    or "under any tag; use it in express, or remove it"
  check.found:warn("no_effect", owner, "genes." .. gene.name, "the gene has no effect " .. where)
end

return tags
