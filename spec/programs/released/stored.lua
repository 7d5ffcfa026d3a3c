-- Run with an earlier release as `stored.lua write FOLDER`, this stores genomes and plants, each with what it meant.
-- Run with today's library as `stored.lua read FOLDER`, it opens them, and checks that nothing was lost or captured.
local dkjson = require "dkjson"
local morphogen = require "morphogen"

local mode, folder = ...
local MOD = arg[0]:gsub("stored%.lua$", "taken_names.lua")
local INDEX = folder .. "/index.json"

local plain, modded = morphogen.new(), morphogen.new()
assert(modded.load(MOD))

local function organs_of(plant)
  local organs = {}
  for _, node in ipairs(plant:nodes()) do
    organs[tostring(node.id)] = ("%s on %s"):format(node.organ, node.parent)
  end
  return organs
end

-- Enough tame critters to draw the ends of every tag's ranges.
local function tame_codes()
  local codes = {}
  for seed = 1, 2000 do
    codes[seed] = plain.species("critter"):random({ seed = seed }):encode()
  end
  return codes
end

local function as_source(list)
  return "{" .. dkjson.encode(list):sub(2, -2) .. "}"
end

local function gene_source(gene)
  local default = as_source(gene.default)
  if gene.kind == "choice" then
    return ("{ choices = %s, default = %s }"):format(as_source(gene.choices), default)
  elseif gene.kind == "angle" then
    return ("{ angle = true, default = %s }"):format(default)
  end
  return ("{ %s, %s, integer = %s, default = %s }"):format(gene.low, gene.high, gene.kind == "integer", default)
end

-- For each of the critter's chromosomes, a mod that overrides it with the genes that it has in this release.
local function overrides()
  local sources = {}
  for _, chromosome in ipairs(plain.list("chromosome", "critter")) do
    local genes = {}
    for name, gene in pairs(chromosome.genes) do
      genes[#genes + 1] = name .. " = " .. gene_source(gene)
    end
    sources[#sources + 1] = ("override %q { genes = { %s } }"):format(chromosome.name, table.concat(genes, ", "))
  end
  return sources
end

local function write()
  local index = { { tame = tame_codes(), overrides = overrides() } }
  local function store(thing, ending, entry)
    entry.path = ("%s/%d.%s"):format(folder, #index + 1, ending)
    assert(thing:save(entry.path))
    index[#index + 1] = entry
  end
  for _, mg in ipairs { plain, modded } do
    for _, species in ipairs(mg.list "species") do
      for seed, ending in ipairs { "txt", "bin", "json" } do
        local genome = mg.species(species.name):random { seed = seed, wildness = seed / 3 }
        store(genome, ending, { is_modded = mg == modded, tags = genome:tags(), genes = genome:genes() })
        if species.form == "plant" and mg == plain then
          local plant = assert(genome:sprout())
          assert(plant:grow(25.4 * seed, { water = seed / 3 }))
          local cutting = assert(plant:prune(plant:nodes()[#plant:nodes() // 2 + 1]))
          for _, saved in ipairs { plant, assert(cutting:root()) } do
            store(saved, "plant", { organs = organs_of(saved), days = saved:status().days })
          end
        end
      end
    end
  end
  local file <close> = assert(io.open(INDEX, "w"))
  file:write(dkjson.encode(index))
end

-- Whether all that was there still is. Genes may have been added since.
local function assert_kept(before, now, path)
  for key, value in pairs(before) do
    if type(value) == "table" then
      assert_kept(value, now[key] or {}, path .. ": " .. key)
    else
      assert(now[key] == value, ("%s: %s was %s, and is %s"):format(path, key, value, now[key]))
    end
  end
end

local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

-- A server that vetted these pets and their children must still accept them.
local function vet_all(codes)
  for i, code in ipairs(codes) do
    local pet, mate = assert(plain.decode(code)), assert(plain.decode(codes[i % #codes + 1]))
    assert(pet:vet())
    assert(plain.breed(pet, mate, { seed = i }):vet())
  end
end

local function read()
  local index = dkjson.decode(contents(INDEX))
  local extras = table.remove(index, 1)
  vet_all(extras.tame)
  assert(#extras.overrides == 8)
  for _, source in ipairs(extras.overrides) do
    local path = folder .. "/override.lua"
    assert(assert(io.open(path, "w")):write(source)):close()
    assert(morphogen.new().load(path))
  end
  for _, entry in ipairs(index) do
    local mg = entry.is_modded and modded or plain
    if entry.organs then
      local plant = assert(mg.restore(contents(entry.path)))
      assert_kept(entry.organs, organs_of(plant), entry.path)
      assert(math.abs(plant:status().days - entry.days) < 1e-6, entry.path)
      assert(plant:grow(10))
    else
      local genome = assert(mg.decode(contents(entry.path)))
      assert_kept({ entry.tags, entry.genes }, { genome:tags(), genome:genes() }, entry.path)
      assert(#genome:unknown() == 0, entry.path)
      if mg.species(genome:species()).form == "creature" then
        assert(genome:build { quality = "low" }):close()
      end
    end
  end
  print(("opened %d stored genomes and plants"):format(#index))
end

local durations = {}
for _, clip in ipairs(assert(modded.species("critter"):random({ seed = 1 }):build { quality = "low" }):clips()) do
  durations[clip.name] = clip.duration
end
assert(durations.sleep == 7.5 and durations.walk, "the mod's clip was captured, or the built-in ones were lost")

if mode == "write" then
  write()
else
  read()
end
