-- Projects whose BeDD.exe and games are the stand-ins in t/servers/node.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local tables = require "mcrun.core.tables"

local support = { EXE = harness.ROOT .. "/t/servers/node/bedd-exe.js" }

local Project = {}
Project.__index = Project

---@param bedrock? table the instance's object
---@param more? table its other keys
function support.project(bedrock, more)
  local instance = tables.merge({ bedrock = tables.merge({ exe = support.EXE }, bedrock) }, more)
  local folder = harness.folder { ["instances/game.json"] = instance, ["home/servers/s1/x"] = "" }
  return setmetatable({ folder = folder, home = folder .. "/home", quirks = {} }, Project)
end

function Project:env()
  return { BEDD_HOME = self.home, BEDD_QUIRKS = json.encode(self.quirks) }
end

function Project:start(...)
  return harness.start { folder = self.folder, env = self:env(), ... }
end

function Project:mcrun(...)
  return self:start(...):finish()
end

function Project:run(source, ...)
  files.write(self.folder .. "/s.lua", source)
  return self:mcrun("s.lua", ...)
end

---Starts a game as its user would, which runs until the test ends.
---@return table what BeDD.exe printed
function Project:launch(...)
  local process = spawn { support.EXE, env = self:env(), ... }
  assert_eq(process:wait(), 0)
  return wait_until(function()
    return require("mcrun.core.json").parse(process:output():match("{.*") or "")
  end)
end

function Project:file(name)
  return files.read(self.home .. "/" .. name)
end

---@param which integer|string a slot, or a server's name
local function folder_of(which)
  return type(which) == "string" and "servers/" .. which or "instances/1.26.60.05-" .. which
end

function Project:log(which)
  return self:file(folder_of(which) .. "/game.log") or ""
end

function Project:token(which)
  return assert(self:file(folder_of(which) .. "/token"))
end

function Project:pid(which)
  return tonumber(self:file(folder_of(which) .. "/pid") or "")
end

function Project:runs(which)
  return harness.is_alive(assert(self:pid(which)))
end

return support
