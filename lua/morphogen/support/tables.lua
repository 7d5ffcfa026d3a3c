-- Shallow copies and joins of lists and maps.
local tables = {}

---Adds `values` to the end of `list`.
---@param list any[]
---@param values any[]
---@return any[] list
function tables.append(list, values)
  return table.move(values, 1, #values, #list + 1, list)
end

---@param list any[]
---@return any[]
function tables.copy_list(list)
  return table.move(list, 1, #list, 1, {})
end

---A new list of the values of both.
---@param first any[]
---@param second any[]?
---@return any[]
function tables.joined(first, second)
  return tables.append(tables.copy_list(first), second or {})
end

---A new table with the fields of each map, up to the first nil. A later map's field replaces an earlier one's.
---@param ... table?
---@return table
function tables.merged(...)
  local all = {}
  for _, map in ipairs { ... } do
    for key, value in pairs(map) do
      all[key] = value
    end
  end
  return all
end

return tables
