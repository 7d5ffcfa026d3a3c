local json = require "dkjson"
local mg = require "morphogen"
local support = require "spec.support"

local folder

local function run(words)
  local line = words:gsub("morphogen ", support.quote(support.BUILD .. "/bin/morphogen") .. " ")
  return support.shell(("cd %s && %s"):format(folder.path, line))
end

local function succeed(words)
  local status, output, complaints = run(words)
  assert.equal(0, status, complaints)
  return output, complaints
end

local function in_folder(name, specs)
  describe(name, function()
    before_each(function()
      folder = support.folder()
    end)
    after_each(function()
      local _ <close> = folder
    end)
    specs()
  end)
end

in_folder("morphogen list", function()
  it("shows genes with their bounds and docs, tags, and where each was defined", function()
    folder:write(
      "mod.lua",
      [[chromosome "critter.hat" { genes = { brim = { 0, 2, doc = "its\nwidth" } } }
        tag "critter.hat.top_hat" { level = 3 }]]
    )
    local output = succeed "morphogen list --mod mod.lua"
    assert.matches("\nchromosome critter.hat +mod.lua:1\n  gene brim +0 to 2 +default { 0, 2 } +its width\n", output)
    assert.matches("\n  tag top_hat +common, level 3 +mod.lua:2\n", output)
    assert.matches("\npattern giraffe +base/patterns/", output)
    local rows = json.decode((succeed "morphogen list 'Top hat' --json --mod mod.lua"))
    assert.same({ 1, "critter.hat.top_hat", 2 }, { #rows, rows[1].name, rows[1].line })
  end)

  it("suggests a name", function()
    assert.same(
      { 2, "", 'morphogen: unknown name "plumege"; did you mean "plumage"?\n' },
      { run "morphogen list plumege" }
    )
  end)
end)

in_folder("morphogen new", function()
  local SHOWS = {
    tag = "hatch --tag ears=fresh --quality low",
    chromosome = "hatch --tag fresh=trio --quality low",
    species = "hatch fresh --quality low",
    plant = "grow fresh --days 9 --quality low",
    pattern = "pattern fresh",
    grammar = "grow fresh.lua",
  }
  for kind, show in pairs(SHOWS) do
    it("writes a working " .. kind, function()
      assert.equal("fresh.lua\n", (succeed(("morphogen new %s Fresh"):format(kind))))
      assert.not_matches("my_", support.read(folder.path .. "/fresh.lua"))
      succeed(("morphogen %s --mod fresh.lua --seed 1 --size 16 -o a.png"):format(show))
      for _ = 1, support.sweep(0, 1) do
        succeed "morphogen check fresh.lua --strict"
      end
    end)
  end

  it("starts a tag from another, of any chromosome", function()
    local mine = mg.new()
    assert(mine.load(folder:write("a.lua", (succeed "morphogen new tag brush --like tail.fox -o -"))))
    local tags = {}
    for _, row in ipairs(mine.list("tag", "critter.tail")) do
      tags[row.short] = row
    end
    for name, range in pairs(tags.fox.genes) do
      assert.same(range, tags.brush.genes[name])
    end
  end)

  it("overwrites no file, and takes no name that is taken", function()
    folder:write("a.lua", "mine")
    assert.equal(1, (run "morphogen new grammar a"))
    assert.equal("mine", support.read(folder.path .. "/a.lua"))
    assert.matches("pepper is already defined", select(3, run "morphogen new plant pepper"))
  end)
end)

in_folder("morphogen check", function()
  it("suits CI", function()
    folder:write("mod.lua", "local _ = 2 ^ 0.5")
    assert.matches("^mod.lua:1: warning: ", (succeed "morphogen check mod.lua"))
    folder:write("old.lua", 'tag "critter.ears.gone" {}')
    local status, output = run "morphogen check mod.lua --against old.lua --json"
    local report = json.decode(output)
    assert.same({ 1, false, false, 1, 1 }, { status, report.ok, report.keeps_saves, report.errors, report.warnings })
    assert.same(
      { "mod.lua", 1, "power" },
      { report.findings[1].file, report.findings[1].line, report.findings[1].kind }
    )
    assert.equal(1, (run "morphogen check mod.lua --strict"))
  end)
end)

in_folder("morphogen bake", function()
  local critter = mg.species "critter"

  it("builds what the library does, on several cores, and goes on past bad lines", function()
    local pet = critter:random { seed = 9 }
    folder:write(
      "list.txt",
      ("\u{FEFF}1\r\n# a note\r\n\r\nnonsense\r\nbun = %s\r\n%s\r\n"):format(pet, pet:encode():sub(1, 50))
    )
    local status, output, complaints = run "morphogen bake list.txt -o out/pets --quality low --threads 2"
    assert.same({ 1, "out/pets/critter-1.glb\nout/pets/bun.glb\n" }, { status, output })
    assert.matches("^morphogen: list.txt:4: .*nonsense.*\nmorphogen: list.txt:6: .*cut short.*\n2 baked", complaints)
    local model <close> = pet:build { quality = "low" }
    assert.is_true(model:encode "glb" == support.read(folder.path .. "/out/pets/bun.glb"))
  end)

  it("resumes, and bakes again only what is missing or was made otherwise", function()
    local function bake(words)
      return select(2, succeed("morphogen bake --format txt --threads 1 " .. words))
    end
    assert.equal("3 baked, 0 already there, 0 failed\n", bake "1..3")
    os.remove(folder.path .. "/baked/critter-2.txt")
    assert.equal("2 baked, 2 already there, 0 failed\n", bake "1..4")
    assert.equal("1 baked, 0 already there, 0 failed\n", bake "1 --wildness 1")
    assert.equal(
      critter:random({ seed = 1, wildness = 1 }):encode() .. "\n",
      support.read(folder.path .. "/baked/critter-1.txt")
    )
  end)

  it("splits under xargs", function()
    local whole = succeed "printf '1\\n2\\n3\\n' | morphogen bake --format json --threads 1 -o a >/dev/null; cat a/*"
    assert.equal(
      whole,
      (succeed "echo 1 2 3 | xargs -n 2 -P 2 morphogen bake --format json --threads 1 -o b >/dev/null; cat b/*")
    )
    assert.equal(3, select(2, whole:gsub('"species"', "")))
  end)

  it("stops at a wrong option, which every order would share", function()
    local status, _, complaints = run "morphogen bake 1..50 --age old --threads 2"
    assert.equal(2, status)
    assert.matches("^[^\n]*old[^\n]*\n$", complaints)
  end)
end)
