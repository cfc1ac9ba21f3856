-- Options for a JVM that reach it through its environment: one that another program starts, or
-- options that must stay off the command line, which other users can read.
local tool_options = {}

local VARIABLE = "JAVA_TOOL_OPTIONS"

---@param environment table<string, string|false> changes to ours
---@param options string[]
function tool_options.add(environment, options)
  local words = { environment[VARIABLE] or os.getenv(VARIABLE) }
  for _, option in ipairs(options) do
    -- The JVM knows no escapes here, but it joins quoted pieces as a shell does.
    words[#words + 1] = option:find("[%s'\"]") and '"' .. option:gsub('"', [["'"'"]]) .. '"'
      or option
  end
  environment[VARIABLE] = table.concat(words, " ")
end

return tool_options
