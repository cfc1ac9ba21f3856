-- The API reference as the page docs/api.md. A test in t/docs keeps that current.
local reference = require "mcrun.api.reference"

local HEADING = [[
# API reference

Every name that a [Lua scenario](lua.md) has beside Lua's own. `help(x)` at the [prompt](repl.md) and
the editor's types say the same: all three are made from the annotations in `stdlib/`.
A `?` marks what may be absent. Times are seconds.
]]

---Outside code, `<` would begin a tag; and `|` ends a cell even inside code.
local function cell(words)
  local escaped = (words .. "``"):gsub("([^`]*)(`[^`]*`)", function(prose, code)
    return prose:gsub("[<*]", "\\%0") .. code
  end)
  return (escaped:sub(1, -3):gsub("|", "\\|"))
end

local function detail_cell(details)
  local lines = {}
  for index, detail in ipairs(details) do
    local code = detail.name and ("%s: %s"):format(detail.name, detail.type) or detail.type
    lines[index] = cell(("`%s` %s"):format(code, detail.note):gsub(" $", ""))
  end
  return table.concat(lines, "<br>")
end

local function table_of(entries)
  local rows = { "| Name | Meaning | Takes | Gives |", "|---|---|---|---|" }
  for _, entry in ipairs(entries) do
    rows[#rows + 1] = ("| `%s%s` | %s | %s | %s |"):format(
      entry.name:gsub("^.*:", ":"),
      entry.signature or "",
      cell(entry.description),
      detail_cell(entry.parameters),
      detail_cell(entry.returns)
    )
  end
  return table.concat(rows, "\n") .. "\n"
end

local function section_of(class)
  local parts, fields = { "## " .. class.name .. "\n" }, {}
  parts[#parts + 1] = class.description ~= "" and class.description .. "\n" or nil
  for name, meaning in class.declaration:gmatch("@alias (%S+) ([^\n]*)") do
    fields[#fields + 1] = ("- `%s` is `%s`\n"):format(name, meaning)
  end
  for _, field in ipairs(class.fields) do
    fields[#fields + 1] = ("- %s\n"):format(detail_cell({ field }):gsub("\\|", "|"))
  end
  parts[#parts + 1] = fields[1] and table.concat(fields)
  parts[#parts + 1] = class.all_methods[1] and table_of(class.all_methods)
  return parts[2] and table.concat(parts, "\n")
end

return function()
  local all, classes = reference.get(), {}
  for _, class in ipairs(all.types) do
    classes[#classes + 1] = not class.is_part and class or nil
  end
  table.sort(classes, function(left, right)
    return left.name < right.name
  end)
  local parts = { HEADING, "## Globals\n", table_of(all.globals) }
  for _, class in ipairs(classes) do
    parts[#parts + 1] = section_of(class)
  end
  return table.concat(parts, "\n")
end
