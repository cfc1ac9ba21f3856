-- Tells which mod a stack trace points at.
local files = require "mcrun.core.files"

local blame = {}

---The modules of the game and its loaders, which stand in frames as those of mods do.
local PLATFORM = { minecraft = true, forge = true, neoforge = true }

---@class Suspects
---@field by_id table<string, string>
---@field by_jar table<string, string>
---@field by_package table<string, string|false> false where several mods have that package

---@param mods Mod[]
---@return Suspects
function blame.suspects(mods)
  local suspects = { by_id = {}, by_jar = {}, by_package = {} }
  for _, mod in ipairs(mods) do
    local name = mod.id or files.stem_of(mod.path)
    suspects.by_jar[files.name_of(mod.path)] = name
    for _, id in ipairs(mod.ids) do
      suspects.by_id[id] = name
    end
    for _, package in ipairs(mod.packages) do
      local known = suspects.by_package[package]
      suspects.by_package[package] = (known == nil or known == name) and name
    end
  end
  return suspects
end

---@param frame string as in "TRANSFORMER/id@1.0/a.b.Class.method(Class.java:1) ~[id.jar%2312!/:?]"
---@param suspects Suspects
---@return string? mod
local function mod_of_frame(frame, suspects)
  local call = frame:match("^[^(]*")
  local method = call:match("[^/]*$")
  -- Mixin moves a mod's code into the game's class, and names it handler$zza000$mod$method.
  local mixed_in = method:match("%.%a+%$%a%a%a%d%d%d%$([%w_-]+)%$[^.]+$")
    or method:match("%.md%x+%$([%w_-]+)%$[^.]+$")
  local prefix = method:match("[.$]([%w_-]+)%$[^.$]+$")
  local module = call:match("^TRANSFORMER/([%w_]+)@")
  local plugin_jar = call:match("^([^/]+%.jar)//")
  local jar = plugin_jar or frame:match("%) ~?%[([^%]]-%.jar)")
  return suspects.by_id[mixed_in]
    or mixed_in ~= "lambda" and mixed_in
    or suspects.by_id[prefix]
    or suspects.by_jar[jar]
    or not PLATFORM[module] and module
    or suspects.by_package[method:match("^(.+)%.[^.]+%.[^.]+$")]
    or plugin_jar
end

---The mod of the topmost frame that has one, beginning with the deepest cause.
---@param trace Trace
---@param suspects Suspects
---@return string? mod
function blame.find(trace, suspects)
  for index = #trace, 1, -1 do
    local named = (trace[index].message or ""):match(" from mod ([%w_-]+)")
    for _, frame in ipairs(trace[index].frames) do
      named = named or mod_of_frame(frame, suspects)
    end
    if named then
      return named
    end
  end
end

return blame
