-- mcrun doctor
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"

local FABRIC = jars.zip {
  ["META-INF/MANIFEST.MF"] = "Main-Class: net.fabricmc.installer.ServerLauncher\n",
  ["install.properties"] = "game-version=1.21.4",
}

---Examines a sound Fabric server with these changes, and checks that nothing was written.
local function doctor(instance, changes, ...)
  local contents =
    { ["game/server.jar"] = FABRIC, ["game/eula.txt"] = "\u{FEFF}#x\r\neula=TRUE\r\n" }
  for name, content in pairs(changes or {}) do
    contents[name] = content or nil
  end
  instance.dir, contents["instances/a.json"], contents[".stderr"] =
    instance.dir or "game", instance, ""
  local folder = harness.folder(contents)
  local function stamps()
    local all = assert(files.stamps(folder, { ".stderr" }))
    return all
  end
  local before = stamps()
  local run =
    harness.run { folder = folder, env = { MCRUN_CACHE = folder .. "/cache" }, "doctor", ... }
  assert_eq(stamps(), before)
  return run
end

test("a sound instance has no finding, and its commands are not run", function()
  doctor({ prepare = "touch prepared", build = "touch built" }):gives(
    0,
    "a: fabric 1.21.4",
    "nothing found"
  )
  doctor({ dir = "later", prepare = "mkdir later" }):gives(1, "not examined")
  doctor({ build = "touch built", mods = "build/*.jar" }):gives(
    1,
    "no file matches",
    '"build" command'
  )
end)

test("the instance file, the folder and the loader", function()
  doctor({ lodaer = "fabric" }):gives(3, "unknown key 'lodaer'", "did you mean 'loader'")
  doctor({ dir = "gone" }):gives(3, "there is no folder")
  doctor({}, { ["game/server.jar"] = false }):gives(3, "holds no server", '"loader" and "args"')
  doctor({ loader = "forge", args = { "-jar", "old.jar" } }):gives(
    3,
    "folder holds fabric",
    "args name old.jar"
  )
  doctor({ loader = "fabric", gameVersion = "1.21", args = { "-jar", "server.jar" } }):gives(
    3,
    "server.jar is 1.21.4"
  )
  doctor({}, { ["mcrun.json"] = { instance = "b" } }):gives(3, "no instance 'b'")
  doctor({ files = { ["config/a.toml"] = "a.toml" } }):gives(3, 'correct "files"')
  doctor({ driver = "probe" }):gives(3, "needs the mcdev_probe mod", "fix: set probeJar")
  doctor({}, nil, "--instance=a, a"):gives(0)
  harness.run({ "doctor" }):gives(2, "mcrun init")
end)

test("Java and the EULA", function()
  doctor({ javaVersion = 999 }):gives(3, "needs Java 999", "fix: install it")
  doctor({ javaExe = "no/java" }):gives(3, "there is no program")
  local old = { ["jdk/bin/java"] = "", ["jdk/release"] = 'JAVA_VERSION="17.0.2"' }
  doctor({ javaExe = "jdk/bin/java" }, old):gives(
    3,
    "is Java 17, but this game needs Java 21 or later"
  )
  local run = doctor({}, { ["game/eula.txt"] = "#eula=true\neula=false" }, "--format=json"):gives(3)
  local finding = json.decode(run.stdout).instances[1].findings[1]
  assert_contains(finding, { is_fatal = true, problem = "Minecraft's EULA has not been accepted" })
  assert_contains(finding.fix, "game/eula.txt")
  doctor({ files = { ["eula.txt"] = "ours" } }, { ["game/eula.txt"] = false, ours = "eula=true" }):gives(
    0
  )
end)

test("mods and the client", function()
  local needy = jars.fabric("needy", "1", { depends = { lib = "*" } })
  doctor({}, {
    ["game/mods/a.jar"] = needy,
    ["game/mods/b.jar"] = needy,
    ["game/mods/plugin.jar"] = jars.plugin("Shop"),
  }):gives(1, "both 'needy'", "needs 'lib'", "plugin.jar will not work")
  doctor({}, { ["game/mods/a.jar"] = needy, ["lib.jar"] = jars.fabric("lib") }, "--mod=lib.jar"):gives(
    0
  )
  doctor({ mods = "p.jar" }, { ["p.jar"] = jars.plugin("Shop") }):gives(3, "cannot use")
  doctor({ client = { root = "launcher", version = "1.21.4" } }):gives(3, "launcher")
end)

test("the port of a server that works in place, which is left to its owner", function()
  local listener = socket.listen(function(connection)
    connection:close()
  end)
  defer(function()
    listener:close()
  end)
  local settings =
    { ["game/server.properties"] = "online-mode=true\nserver-port=" .. listener.port }
  doctor({ start = { exe = "sh" } }, settings):gives(
    3,
    listener.port .. " is in use",
    "online-mode=false"
  )
  doctor({}, settings):gives(0)
end)

test("a save that is missing, or open", function()
  doctor({ save = "wrold" }, { ["game/world/level.dat"] = "" }):gives(3, "did you mean 'world'")
  local save = harness.folder {
    ["level.dat"] = "",
    ["Hold.java"] = [[
      void main() throws Exception {
        var lock = new RandomAccessFile("session.lock", "rw").getChannel().lock();
        IO.readln("held\n");
        lock.release();
      }
    ]],
  }
  local holder =
    spawn { require("mcrun.game.java").find(25), "Hold.java", cwd = save, ready = "held" }
  doctor({ save = save }):gives(3, "is open in a running game")
  assert(harness.is_alive(holder.pid))
  holder:stop()
  doctor({ save = save }):gives(0)
end)

test("the memory of a process counts its descendants", function()
  local script = "x=$(head -c 30000000 /dev/zero | tr '\\0' x); echo full; sleep 100; echo $x"
  local parent = spawn { "sh", "-c", 'setsid sh -c "$0" & wait', script, ready = "full" }
  assert_near(system.memory_of(parent.pid), 90e6, 60e6)
  parent:stop()
  assert_eq(system.memory_of(parent.pid), nil)
end)

test("a network is described by its members", function()
  local network = { servers = { lobby = { dir = "game" }, arena = { dir = "game" } } }
  local contents = { ["instances/n.json"] = network, ["game/server.jar"] = FABRIC }
  harness.run({ files = contents, "doctor" }):gives(3, "n: a network of arena, lobby")
end)
