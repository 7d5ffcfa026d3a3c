local mg = require "morphogen"
local session = require "spec.helpers.command"

describe("morphogen bake", function()
  local cli = session(before_each, after_each)

  local critter = mg.species "critter"

  it("builds what the library does, on several cores, and goes on past bad lines", function()
    local pet = critter:random { seed = 9 }
    cli:write(
      "list.txt",
      ("\u{FEFF}1\r\n# a note\r\n\r\nnonsense\r\nbun = %s\r\n%s\r\n"):format(pet, pet:encode():sub(1, 50))
    )
    local status, output, complaints = cli:run "morphogen bake list.txt -o out/pets --quality low --threads 2"
    assert.same({ 1, "out/pets/critter-1.glb\nout/pets/bun.glb\n" }, { status, output })
    assert.matches("^morphogen: list.txt:4: .*nonsense.*\nmorphogen: list.txt:6: .*cut short.*\n2 baked", complaints)
    local model <close> = pet:build { quality = "low" }
    assert.is_true(model:encode "glb" == cli:read "out/pets/bun.glb")
  end)

  it("takes names and codes as a spreadsheet saves them, and keeps every file in its folder", function()
    local code = critter:random({ seed = 9 }):encode()
    cli:write("pets.csv", ('Zoë,%s\n"Mr Bun";"%s"\nkit\t%s\n../out=1\n1,2\nseed:a=b\n'):format(code, code, code))
    local status, output, complaints = cli:run "morphogen bake pets.csv --format txt --threads 1"
    assert.equal(1, status)
    assert.matches("^baked/Zoë.txt\nbaked/Mr Bun.txt\nbaked/kit.txt\nbaked/critter%-seed%-%x+.txt\n$", output)
    assert.matches(':4: "../out" cannot name a file.*:5: several columns could be .*\n4 baked', complaints)
    assert.equal(code .. "\n", cli:read "baked/Mr Bun.txt")
  end)

  it("resumes, and bakes again only what is missing or was made otherwise", function()
    local function bake(words)
      return select(2, cli:succeed("morphogen bake --format txt --threads 1 " .. words))
    end
    assert.equal("3 baked, 0 already there, 0 failed\n", bake "1..3")
    os.remove(cli.folder.path .. "/baked/critter-2.txt")
    assert.equal("2 baked, 2 already there, 0 failed\n", bake "1..4")
    assert.equal("1 baked, 0 already there, 0 failed\n", bake "1 --wildness 1")
    assert.equal(critter:random({ seed = 1, wildness = 1 }):encode() .. "\n", cli:read "baked/critter-1.txt")
  end)

  it("splits under xargs", function()
    local whole =
      cli:succeed "printf '1\\n2\\n3\\n' | morphogen bake --format json --threads 1 -o a >/dev/null; cat a/*"
    assert.equal(
      whole,
      (cli:succeed "echo 1 2 3 | xargs -n 2 -P 2 morphogen bake --format json --threads 1 -o b >/dev/null; cat b/*")
    )
    assert.equal(3, select(2, whole:gsub('"species"', "")))
  end)

  it("stops at a wrong option, which every order would share", function()
    local status, _, complaints = cli:run "morphogen bake 1..50 --age old --threads 2"
    assert.equal(2, status)
    assert.matches("^[^\n]*old[^\n]*\n$", complaints)
  end)

  -- The names and the codes that a list gives, what was said of it, and the exit status.
  local function bake_list(list)
    cli:write("pets.csv", list)
    local status, output, complaints = cli:run "morphogen bake pets.csv --format txt --threads 1 --force"
    local pets = {}
    for name in output:gmatch "baked/([^\n]*)%.txt\n" do
      pets[#pets + 1] = { name, mg.decode(cli:read(("baked/%s.txt"):format(name))) }
    end
    return pets, complaints, status
  end

  local first, second = critter:random { seed = 9 }, critter:random { seed = 7 }
  local function filled(list)
    return (list:gsub("CODE", first:encode()))
  end

  for kind, list in pairs {
    ["a table in Markdown"] = "| name | code |\n|:---|---:|\n| Барсик | CODE |\n| ポチ | 7 |\n",
    ["a header and notes"] = "name,code,notes\r\nБарсик,CODE,likes carrots\r\nポチ,7,\r\n",
    ["the code first"] = "Genome;Owner name;Pet name\nCODE;Ann;Барсик\n7;Bo;ポチ",
    ["no header"] = "1\tБарсик\tCODE\n7,ポチ,a note\n",
    ["a title, a hint and empty rows"] = "\u{FEFF}sep=,\nMy pets of 2024,\n,,\n Name , Code \n\nБарсик,CODE\n,\nポチ,7\n",
    ["quotes round commas and lines"] = 'notes,name,code\n"a, ""b""\nc",Барсик,"CODE"\n"",ポチ,"7"\n',
    ["codes and seeds apart"] = "id|name|seed|code\r1|Барсик||CODE\r2|ポチ|7.0|\r",
    ["two files joined"] = "name,code\nБарсик,CODE\n\u{FEFF}seed,name\n7,ポチ\n",
    ["a header in another language"] = "имя;код\nБарсик;CODE\nポチ;7\n",
  } do
    it("reads a spreadsheet with " .. kind, function()
      local pets, _, status = bake_list(filled(list))
      assert.same({ 0, 2, "Барсик", "ポチ" }, { status, #pets, pets[1][1], pets[2][1] })
      assert.equal(first, pets[1][2])
      assert.equal(second, pets[2][2])
    end)
  end

  it("takes a word under the heading seed, and any name that a file can have", function()
    local pets = bake_list 'name,seed\n"O\'Malley, Jr. (2)",Bramble\n'
    assert.equal("O'Malley, Jr. (2)", pets[1][1])
    assert.equal(critter:random { seed = "Bramble" }, pets[1][2])
  end)

  it("says why it cannot read a list, and does not guess", function()
    for list, cause in pairs {
      ["name,code\nZo\xEB,CODE\n"] = "pets.csv:2: this line is not UTF-8",
      ["n\0a\0m\0e\0"] = "pets.csv: this file is not UTF-8",
      ["MGGD\1\0\0"] = "pets.csv: this is a saved garden",
      ["PK\3\4\20\0"] = "pets.csv: this is a workbook",
      ["name,seed\nPip,1.234\n"] = 'pets.csv:2: the seed "1.234" is not a plain whole number',
      ["name,seed\nPip,n/a\n"] = 'pets.csv:2: "n/a" does not look like a seed',
      ["name,seed\nPip,\27c\n"] = [["\27c" does not look like a seed; if it is one, write "seed:" before it]],
      ['name,code,notes\n#\nBun,,"two\nlines"\nPip,,\n'] = "pets.csv:5: the code column is empty",
      [first:encode("json"):gsub('"patternWarp"', '"a\27c"')] = "pattern.genes.a c: this cannot name a gene",
      ["kid,CODE,CODE\n"] = "pets.csv:1: several columns could be the code",
    } do
      local pets, complaints, status = bake_list(filled(list))
      assert.matches(cause, complaints, 1, true)
      assert.same({ 1, {} }, { status, pets })
    end
  end)

  it("reads a list of many pieces without losing or joining a line", function()
    local padding = ("#\r\n"):rep(70000) -- three bytes each, so that a piece ends at every place in one
    local pets, complaints = bake_list(filled(padding .. "a=CODE\r\nnonsense\r\n" .. padding .. "b=7"))
    assert.same({ "a", "b" }, { pets[1][1], pets[2][1] })
    assert.matches("^morphogen: pets.csv:70002: ", complaints)
  end)

  it("starts on a run of a million, or on a list with no end, at once and in little memory #posix", function()
    local limit = os.getenv "LD_PRELOAD" and "" or "ulimit -v 300000;" -- the sanitizers reserve terabytes
    for _, start in ipairs { "morphogen bake 1..1000000", "seq inf | morphogen bake" } do
      -- The workers hold standard error, so joining it to the output waits for them to end.
      local _, output = cli:run(("{ (%s %s --format txt --threads 2 --force) | head -1; } 2>&1"):format(limit, start))
      assert.matches("^baked/critter%-1.txt\n", output)
    end
  end)

  it("bakes a seed once, and keeps its name, however long the run that holds it", function()
    local orders, count, refusals = require "morphogen.cli.bake.orders", 0, {}
    orders.read(mg, { "1..3000", "2990..3010", "7", "Critter-8=9", "critter-08=9" }, {
      settings = { options = { species = "critter" } },
      take = function()
        count = count + 1
      end,
      refuse = function(_, where, problem)
        refusals[#refusals + 1] = where .. ": " .. problem
      end,
    })
    assert.same({ 3011, { "argument 4: the name Critter-8 is taken by argument 1" } }, { count, refusals })
  end)

  it("makes a file again if it, or one that goes with it, was emptied or cut short", function()
    local function bake()
      return select(2, cli:succeed "morphogen bake 'Mr Bun=1' --format obj,txt --quality low")
    end
    bake()
    for name, kept in pairs { ["Mr Bun.txt"] = 0, ["Mr Bun.obj"] = 100, ["Mr_Bun_1.png"] = 9 } do
      local whole = cli:read("baked/" .. name)
      cli:write("baked/" .. name, whole:sub(1, kept))
      assert.equal("1 baked, 0 already there, 0 failed\n", bake())
      assert.is_true(whole == cli:read("baked/" .. name), name)
    end
    assert.equal("0 baked, 1 already there, 0 failed\n", bake())
  end)

  it("removes the drafts that a killed run left, but not while another run may be writing them", function()
    local function parts_after_baking()
      return (cli:succeed "morphogen bake 1 --format txt >/dev/null; find baked -name '*.part' | sort")
    end
    local drafts = { "baked/.baked/critter-2.glb.0.part", "baked/critter-3.glb.12.part", "baked/download.zip.part" }
    do
      local _ <close> = require("morphogen.cli.bake.folder").claim(cli.folder.path .. "/baked", false)
      for _, name in ipairs(drafts) do
        cli:write(name, "half")
      end
      assert.equal(3, select(2, parts_after_baking():gsub("\n", "")))
    end
    assert.equal("baked/download.zip.part\n", parts_after_baking())
  end)
end)
