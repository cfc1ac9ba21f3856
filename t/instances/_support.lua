-- Projects with a server folder of their own.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"

local support = { snapshot = jars.snapshot }

local SHARE = harness.ROOT .. "/build/share"
local PASSING = "assert(server:status())"

support.SANDBOX = json.decode(files.read(SHARE .. "/instances/sandbox.json"))

local Project = {}
Project.__index = Project

---Starts mcrun in the project, with a cache and a temporary folder that no other test shares.
function Project:start(arguments)
  arguments.folder, arguments.env = self.folder, arguments.env or {}
  arguments.env.MCRUN_CACHE, arguments.env.TMPDIR = self.cache, self.temporary
  return harness.start(arguments)
end

function Project:run(arguments)
  return self:start(arguments):finish()
end

function Project:lua(source, ...)
  self:write("s.lua", source)
  return self:run { "s.lua", ... }
end

function Project:write(name, content)
  local path = self.folder .. "/" .. name
  files.make_folders(files.folder_of(path))
  assert(files.write(path, type(content) == "table" and json.encode(content) or content))
end

function Project:read(name)
  return files.read(self.folder .. "/" .. name)
end

function support.project(contents)
  contents["s.lua"] = contents["s.lua"] or PASSING
  local folders = { cache = harness.folder(), temporary = harness.folder() }
  folders.folder = harness.folder(contents)
  return setmetatable(folders, Project)
end

---A project whose "java" is a shell script, to see what a server would find.
function support.scripted(script, instance, contents)
  instance.loader, instance.dir = instance.loader or "fabric", instance.dir or "game"
  instance.javaExe, instance.args = "./java", instance.args or { "-jar", "server.jar" }
  contents = contents or {}
  contents["instances/i.json"], contents.java = instance, "#!/bin/sh\n" .. script
  contents["game/server.jar"] = contents["game/server.jar"] or "jar"
  local made = support.project(contents)
  assert(os.execute(("chmod +x '%s/java'"):format(made.folder)))
  return made
end

---Runs such a project, whose script ends before the game is ready, and gives what that printed.
function Project:printed(...)
  local run = self:run({ "s.lua", ... }):gives(3, "while starting")
  return run:file("out/logs/server.log")
end

---A project with a copy of the sandbox in "my server".
function support.sandbox(settings, contents)
  local made = support.project(contents or {})
  local to = made.folder .. "/my server"
  assert_eq(files.copy_tree { from = SHARE .. "/sandbox", to = to, link = { ".jar", ".jsa" } }, nil)
  if settings then
    local instance = json.decode(json.encode(support.SANDBOX))
    instance.name, instance.dir = "mine", "my server"
    for key, value in pairs(settings) do
      instance[key] = value
    end
    made:write("instances/mine.json", instance)
  end
  return made
end

function support.wait_until_empty(folder)
  wait_until(function()
    assert_eq(files.list(folder), {})
  end)
end

return support
