local console = require "morphogen.cli.console"
local work = require "morphogen.support.work"

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param report morphogen.CheckReport
---@param counts table<string, integer>
---@param is_passed boolean
local function print_json(report, counts, is_passed)
  local json, items = work.load "morphogen.support.json", {}
  for i, finding in ipairs(report.findings) do
    items[i] = json.encode(finding)
  end
  local saves = report.keeps_saves ~= nil and ('"keeps_saves":%s,'):format(report.keeps_saves) or ""
  local template = '{"ok":%s,"errors":%d,"warnings":%d,%s"findings":[%s]}'
  console.print(template:format(is_passed, counts.error, counts.warning, saves, table.concat(items, ",")))
end

---@param report morphogen.CheckReport
---@param counts table<string, integer>
local function print_lines(report, counts)
  for _, finding in ipairs(report.findings) do
    console.print(work.load("morphogen.check.findings").format(finding))
  end
  if report.keeps_saves ~= nil then
    console.print(report.keeps_saves and "stored codes keep their meaning" or "some stored codes lose their meaning")
  end
  console.note(("%s, %s"):format(counted(counts.error, "error"), counted(counts.warning, "warning")))
end

---@param mg morphogen
---@param arguments morphogen.Arguments
---@return morphogen.CheckReport
local function run_check(mg, arguments)
  local progress <close> = work.load("morphogen.cli.progress").new()
  return work.load("morphogen.check").run(mg, arguments.paths, {
    mods = arguments.mods,
    against = arguments.against[1] and arguments.against,
    progress = function(name, done, total)
      progress:show(done, total, name)
    end,
  })
end

---@type morphogen.Command
return {
  summary = "Report a mod's mistakes, then try its tags and warn of what would disappoint.",
  examples = { "morphogen check my_mod.lua", "morphogen check my_mod --against released/my_mod --strict --json" },
  operands = {
    {
      name = "paths",
      value = "PATH",
      help = "A content file or a mod folder; the built-in content by default.",
      count = "*",
    },
  },
  flags = {
    {
      name = "against",
      value = "OLD",
      help = "Say whether codes stored under OLD keep their meaning.",
      repeats = true,
    },
    { name = "strict", help = "Exit with 1 for warnings too." },
    { name = "json", help = "Print the findings as JSON." },
  },
  loads_mods = true,

  run = function(mg, arguments)
    if #arguments.paths == 0 then
      arguments.paths, arguments.mods = arguments.mods, {}
    end
    if #arguments.paths == 0 then
      console.note "checking all the built-in content, which takes many minutes; give a PATH to check your own"
    end
    local report, counts = run_check(mg, arguments), { error = 0, warning = 0, note = 0 }
    for _, finding in ipairs(report.findings) do
      counts[finding.severity] = counts[finding.severity] + 1
    end
    local is_passed = counts.error == 0 and not (arguments.strict and counts.warning > 0)
    if arguments.json then
      print_json(report, counts, is_passed)
    else
      print_lines(report, counts)
    end
    return is_passed and 0 or 1
  end,
}
