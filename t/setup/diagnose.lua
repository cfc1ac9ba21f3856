-- Lines in the forms that Java and the loaders print, and the cause that each is taken for.
local diagnose = require "mcrun.game.diagnose"
local harness = require "../_harness"

local CASES = {
  ["EULA has not been accepted"] = [[
[12:00:00] [ServerMain/INFO]: You need to agree to the EULA in order to run the server. Go to eula.txt for more info.]],
  ["needs Java 21"] = [[
Exception in thread "main" java.lang.UnsupportedClassVersionError: net/minecraft/bundler/Main has been compiled by a more recent version of the Java Runtime (class file version 65.0), this version of the Java Runtime only recognizes class file versions up to 61.0]],
  ["needs Java 22"] = [[
	 - Mod 'Gears' (gears) 1.0 requires version 22 or later of 'OpenJDK 64-Bit Server VM' (java), but only the wrong version is present: 21!]],
  ["Java 16 at most"] = "Unsupported Java detected (61.0). Only up to Java 16 is supported.",
  ["only on Java 8"] = [[
java.lang.ClassCastException: class jdk.internal.loader.ClassLoaders$AppClassLoader cannot be cast to class java.net.URLClassLoader]],
  ["classes of Java 25"] = "Caused by: java.lang.IllegalArgumentException: Unsupported class file major version 69",
  ["the option UseConcMarkSweepGC"] = "Unrecognized VM option 'UseConcMarkSweepGC'",
  ["server.jar is missing"] = "Error: Unable to access jarfile server.jar",
  ["holds /srv/./world/session.lock"] = [[
net.minecraft.util.SessionLock$ExceptionWorldConflict: /srv/./world/session.lock: already locked (possibly by other Minecraft instance?)]],
  ["port that the game listens on is in use"] = "\27[33m[12:00:00 WARN]: **** FAILED TO BIND TO PORT!\27[m",
  ["address that this machine does not have"] = [[
[12:00:00 WARN]: **** FAILED TO BIND TO PORT!
[12:00:00 WARN]: The exception was: java.net.BindException: Cannot assign requested address: bind]],
  ["met: gears needs any version of fabric-api; belts needs version 2 or later of cogs"] = [[
	 - Mod 'Gears' (gears) 2.3.4-b requires any version of fabric-api, which is missing!
	 - Mod 'Gears' (gears) 2.3.4-b requires any version of fabric-api, which is missing!
	 - Mod 'Bob's Belts' (belts) 1 requires version 2 or later of cogs, which is missing!]],
  ["Gears needs any version of qsl"] = "Gears requires any version of qsl, which is missing!",
  ["gears needs cogs 4.7 or above; gears needs belts any"] = [[
net.neoforged.fml.ModLoadingException: Loading errors encountered:
	- Mod §egears§r requires §6cogs§r §o4.7 or above§r
	  Currently, cogs is not installed
	- Mod gears requires belts any]],
  ["cogs is wanted by gears (version [1,))"] = [[
[main/ERROR] [ne.mi.fm.lo.ModSorter/LOADING]: Missing or unsupported mandatory dependencies:
	Mod ID: 'cogs', Requested by: 'gears', Expected range: '[1,)', Actual version: '[MISSING]']],
  ["gears needs Forge@[12.17,)"] = [=[
net.minecraftforge.fml.common.MissingModsException: Mod gears (Gears) requires [Forge@[12.17,)]]=],
  ["mod gears could not be applied (gears.mixins.json:EntityMixin)"] = [[
[main/FATAL] [mixin/]: Mixin apply for mod gears failed gears.mixins.json:EntityMixin from mod gears -> net.minecraft.class_1297: org.spongepowered.asm.mixin.injection.throwables.InvalidInjectionException Critical injection failure
java.lang.RuntimeException: Mixin transformation of net.minecraft.class_1297 failed]],
  ["a mixin could not be applied (gears.mixins.json:EntityMixin)"] = [[
[main/FATAL]: Mixin apply failed gears.mixins.json:EntityMixin -> net.minecraft.entity.Entity: InvalidMixinException]],
  ["net/minecraft/client/Minecraft, which only a client has"] = [[
java.lang.RuntimeException: Attempted to load class net/minecraft/client/Minecraft for invalid dist DEDICATED_SERVER]],
  ["out of memory (Java heap space)"] = "java.lang.OutOfMemoryError: Java heap space",
  ["no display with OpenGL"] = [[
java.lang.IllegalStateException: Failed to initialize GLFW, errors: [GLFW 0x1000E] X11: The DISPLAY environment variable is missing]],
}

local function lines_of(log)
  local lines = {}
  for line in log:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

test("each cause is named, with a cure", function()
  for problem, log in pairs(CASES) do
    local finding = assert(diagnose(lines_of("Loading\n" .. log .. "\nStopping")), problem)
    assert_contains(finding.problem, problem)
    assert_match(finding.fix, [[^[^%]{20,}$]])
  end
end)

test("a log without a known cause gets no guess", function()
  math.randomseed(harness.SEED)
  local lines = { "java.lang.NullPointerException", "\xFF\xFE", ("a: "):rep(100000) }
  for index = 4, harness.ROUNDS do
    lines[index] = harness.awkward_text()
  end
  assert_eq(diagnose(lines), nil)
end)

test(
  "a real Java's refusals reach the user, and so does the trace of an unknown failure",
  function()
    harness.needs("Java")
    local java = require("mcrun.game.java").find(25)
    local function start(args, contents)
      contents["s.lua"], contents["game/keep"] = "server:status()", ""
      contents["instances/a.json"] =
        { loader = "minestom", dir = "game", javaExe = java, args = args }
      return harness.run { "s.lua", files = contents }
    end
    start({ "-jar", "gone.jar" }, {}):gives(3, "gone.jar is missing. To fix it, run the loader's")
    start({ "-Xmx1m", "Main" }, {}):gives(3, "ran out of memory")
    start({ "Main" }, { ["game/Main.class"] = "\xCA\xFE\xBA\xBE\0\0\0\x90" .. ("\0"):rep(32) }):gives(
      3,
      "needs Java 100"
    )

    local run = start({ "-jar", harness.ROOT .. "/build/t/faulty.jar" }, {})
    run:gives(3, "server, once, first while starting: java.lang.IllegalStateException: no start")
    assert_not_contains(run.output, "To fix it")
  end
)
