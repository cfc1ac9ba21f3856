-- What the agent's jar brings into a game, and how its token is kept.
local archive = require "mcrun.core.archive"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local sides = require "mcrun.api.sides"

local JAR = instances.share_folder() .. "/mcrun-probe.jar"

test("it holds no library that could clash with a mod's", function()
  local classes = 0
  for _, name in ipairs(assert(archive.names(JAR))) do
    if not name:find("/$") and name ~= "META-INF/MANIFEST.MF" and not name:find("%.names$") then
      assert_match(name, [[^mcrun/probe/.*\.class$]])
      classes = classes + 1
    end
  end
  assert(classes > 0)
  assert_not_contains(archive.read(JAR, "META-INF/MANIFEST.MF"), "Class-Path")
end)

-- A clock cannot show this across a socket, so the class file has to.
test("the token is compared in constant time", function()
  local class = archive.read(JAR, "mcrun/probe/ProbeServer.class")
  assert(class:find("java/security/MessageDigest", 1, true) and class:find("isEqual", 1, true))
  assert(not class:find("java/util/Arrays", 1, true))
end)

test("the token is not on the game's command line", function()
  local side = sides.resolve(server)
  local command = assert(files.read(("/proc/%d/cmdline"):format(side.process.pid)))
  assert_contains(command, "sandbox.jar")
  assert(not command:find(side.options.token, 1, true))
end)
