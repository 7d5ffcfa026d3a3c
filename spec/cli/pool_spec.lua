local support = require "spec.support"

-- Blocks of each size grow and are freed, from before the pool, inside it and past its end. Then the state closes.
local CHURN = [[
local core, core_file = require "morphogen.core"
local lists = { {} }
core.pool_small_blocks(core_file)
for round = 1, 3 do
  for i = 1, 12000 do
    local list = i % 4 ~= round and lists[i] or {}
    for _ = 1, i % 40 do
      list[#list + 1] = i
    end
    lists[i], list.text = list, string.char(i % 256):rep(i % 1100)
  end
  collectgarbage()
end
for i, list in ipairs(lists) do
  assert(list.text == string.char(i % 256):rep(i % 1100))
  assert(table.concat(list) == tostring(i):rep(#list))
end
print(collectgarbage "count" > 12 * 1024)
]]

describe("the pool of a brief command", function()
  it("keeps what each block holds, overflows to the allocator, and outlasts the state", function()
    local status, output, complaint = support.shell(support.lua(CHURN))
    assert.same({ 0, "true\n", "" }, { status, output, complaint })
  end)
end)
