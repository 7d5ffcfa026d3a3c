-- Redraws docs/gallery.md and its pictures of every tag, and the cover. `make gallery` runs it.
local lfs = require "lfs"
local mg = require "morphogen"

local DOCS = arg[1] or "docs"
local THREADS = 4

-- Small enough for all the pictures to fit in a repository.
local CREATURE = { size = 176, columns = 7 }
local PLANT = { size = 160, columns = 7 }

local GRAMMARS = "weed bush honda windswept cherry topiary flowers sunflower meadow rose_leaf hilbert snowflake"

-- How to show a chromosome at its best, where the usual portrait does not.
local STAGING = {
  ["critter.color"] = { tags = { pattern = "tabby", plumage = "ruff", tail = "fox" } },
  ["critter.ears"] = { vary = { "color" } },
  ["critter.face"] = { vary = { "color" }, tags = { tail = "puff" } },
  ["critter.horns"] = { vary = { "color" }, tags = { ears = "lamb" } },
  ["critter.material"] = { tags = { color = "sky", tail = "fox" } },
  ["critter.plumage"] = { vary = { "color" } },
  ["critter.tail"] = { vary = { "color" }, tags = { ears = "bear" } },
}

local PLAIN = { ears = "cat", tail = "cat", horns = "none", plumage = "none", material = "matte" }

local lines = {
  "# Gallery",
  "",
  "Every built-in tag. `make gallery` redraws this page.",
  "For a closer look at any name on it, run `morphogen sheet NAME -o gallery.html`.",
}

---@param ... string
local function add_paragraph(...)
  lines[#lines + 1] = ""
  table.move({ ... }, 1, select("#", ...), #lines + 1, lines)
end

---@param name string
---@param options table for `mg.sheet`
local function add_picture(name, options)
  local path = ("pictures/%s.png"):format(name)
  options.threads, options.title = THREADS, false
  assert(assert(mg.sheet(options)):save(DOCS .. "/" .. path))
  add_paragraph(("![%s](%s)"):format(name, path))
  print(path)
end

---Each pattern flat, and beside it on a critter.
---@param tags table[] rows of `mg.list`
---@param size integer
---@return table options for `mg.sheet`
local function flat_and_worn(tags, size)
  local options = { size = size, columns = 10 }
  for seed, tag in ipairs(tags) do
    local plain = mg.species("critter"):random { seed = seed, tags = PLAIN }
    local model <close> = assert(plain:with({ tags = { pattern = tag.short }, seed = seed }):build())
    local flat = assert(mg.pattern(tag.short):render { seed = 1, size = size })
    options[#options + 1] = { image = flat, label = tag.short }
    options[#options + 1] = { image = assert(model:render { size = size, yaw = -55 }), label = tag.short }
  end
  return options
end

---@param chromosome table a row of `mg.list`
---@param cells { size: integer, columns: integer }
local function add_chromosome(chromosome, cells)
  local tags, options = mg.list("tag", chromosome.name), STAGING[chromosome.name] or {}
  add_paragraph("### " .. chromosome.name)
  if chromosome.doc then
    add_paragraph(chromosome.doc)
  end
  if chromosome.name == "critter.pattern" then
    options = flat_and_worn(tags, cells.size)
  else
    options.of, options.size = chromosome.name, cells.size
    options.columns = math.ceil(#tags / math.ceil(#tags / cells.columns))
  end
  add_picture(chromosome.name, options)

  add_paragraph("| Tag | Odds | Level | Look |", "|---|---|---|---|")
  local total = 0
  for _, tag in ipairs(tags) do
    total = total + tag.weight
  end
  for _, tag in ipairs(tags) do
    local row = ("| `%s` | %.1f%% | %d | %s |"):format(tag.short, 100 * tag.weight / total, tag.level, tag.doc or "")
    lines[#lines + 1] = row
  end
end

---@param species table a row of `mg.list`
local function add_archetypes(species)
  local options = { size = CREATURE.size, columns = CREATURE.columns }
  for i, archetype in ipairs(mg.list("archetype", species.name)) do
    local genome = mg.species(species.name):random { seed = i, archetype = archetype.short }
    options[i] = { model = assert(genome:build()), label = archetype.short }
  end
  add_paragraph "### Archetypes"
  add_picture(species.name .. ".archetypes", options)
end

local function add_grammars()
  local options = { size = 200, columns = 6 }
  for name in GRAMMARS:gmatch "[^ ]+" do
    assert(mg.load(("examples/grammars/%s.lua"):format(name)))
    local word = assert(mg.grammar(name):derive(nil, { seed = 1 }))
    options[#options + 1] = { model = assert(word:build()), label = name }
  end
  add_paragraph("## Grammars", "", "From [examples/grammars/](../examples/grammars).")
  add_picture("grammars", options)
end

---The README's picture: the first seeds, none picked.
local function draw_cover()
  local options = { size = 260, columns = 6, labels = false, threads = THREADS }
  for seed = 1, 12 do
    options[seed] = { model = assert(mg.species("critter"):random({ seed = seed }):build()) }
  end
  for _, species in ipairs(mg.list "species") do
    if species.form == "plant" then
      local mature = mg.sheet { of = species.name, count = 1, size = options.size, labels = false, title = false }
      options[#options + 1] = { image = assert(mature:render()) }
    end
  end
  assert(mg.sheet(options):save(DOCS .. "/pictures/cover.png"))
end

---The picture in artists.md. Its mods stay out of the gallery's own `mg`.
local function draw_imported()
  local modded = mg.new()
  assert(modded.load { "examples/waddler", "examples/violet" })
  local options = { size = 200, columns = 6, labels = false, threads = THREADS }
  for seed = 1, 4 do
    options[seed] = { model = assert(modded.species("waddler"):random({ seed = seed }):build()) }
  end
  local violet = assert(modded.species("violet"):random({ seed = 4 }):sprout())
  assert(violet:grow(60))
  options[#options + 1] = { model = assert(violet:build()) }
  options[#options + 1] = { model = assert(modded.grammar("garland"):derive(nil, { seed = 1 }):build()) }
  assert(modded.sheet(options):save(DOCS .. "/pictures/artists.png"))
end

lfs.mkdir(DOCS .. "/pictures")
draw_cover()
draw_imported()
for _, form in ipairs { "creature", "plant" } do
  for _, species in ipairs(mg.list "species") do
    if species.form == form then
      add_paragraph("## " .. species.name, "", species.doc or "")
      for _, chromosome in ipairs(mg.list("chromosome", species.name)) do
        add_chromosome(chromosome, form == "creature" and CREATURE or PLANT)
      end
      if form == "creature" and mg.list("archetype", species.name)[1] then
        add_archetypes(species)
      end
    end
  end
end
add_grammars()

local page <close> = assert(io.open(DOCS .. "/gallery.md", "w"))
assert(page:write(table.concat(lines, "\n"), "\n"))
