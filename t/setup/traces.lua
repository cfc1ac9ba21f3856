-- Stack traces in the forms that the loaders log them, and the mod that each is put down to.
local Traces = require "mcrun.game.traces"
local blame = require "mcrun.game.blame"
local harness = require "../_harness"

local SUSPECTS = blame.suspects {
  {
    id = "gears",
    ids = { "gears" },
    path = "/m/Gears 1.0.jar",
    packages = { "dev.gears", "kotlin" },
  },
  { id = "belts", ids = { "belts" }, path = "/m/belts.jar", packages = { "dev.belts", "kotlin" } },
}

local function traces_in(log)
  local found = {}
  local traces = Traces.new(function(trace)
    found[#found + 1] = trace
  end)
  for line in log:gmatch("[^\n]+") do
    traces:read(line)
  end
  traces:flush()
  return found
end

local function culprit(...)
  return blame.find({ { type = "a.Error", frames = { ... } } }, SUSPECTS)
end

test("a trace is one, with its causes and without what it suppressed", function()
  local found = traces_in [[
[12:00:00] [Server thread/ERROR]: Encountered an unexpected exception
net.minecraft.class_148: Ticking entity
	at knot//net.minecraft.server.MinecraftServer.tick(MinecraftServer.java:1) ~[server.jar:?]
	Suppressed: java.io.IOException: closing
		at dev.belts.Belt.close(Belt.java:2)
Caused by: java.lang.IllegalStateException: first line
second line
	at knot//dev.gears.Gear.turn(Gear.java:3)
	... 12 more
[12:00:00] [Server thread/INFO]: Stopping server]]
  assert_eq(#found, 1)
  assert_contains(found[1][1], { type = "net.minecraft.class_148", message = "Ticking entity" })
  assert_eq(#found[1][1].frames, 1)
  assert_contains(found[1][2], { type = "java.lang.IllegalStateException", message = "first line" })
  assert_eq(blame.find(found[1], SUSPECTS), "gears")
end)

test("prefixes on every line, colours, and traces that the JVM left without frames", function()
  local found = traces_in(table.concat({
    "\27[33m[12:00:00 WARN]: java.io.IOException: full\27[m",
    "\27[33m[12:00:00 WARN]: \tat Shop-2.jar//me.shop.Shop.save(Shop.java:9)\27[m",
    "[12:00:01] [main/INFO] (Minecraft) [STDERR]: java.lang.NullPointerException",
    'Exception in thread "pool 1" java.lang.OutOfMemoryError: Java heap space',
    "java.lang.NullPointerException: null",
  }, "\n"))
  assert_eq(#found, 4)
  assert_eq(blame.find(found[1], SUSPECTS), "Shop-2.jar")
  assert_eq(Traces.render(found[3]), "java.lang.OutOfMemoryError: Java heap space")
end)

test("talk of an exception is none", function()
  assert_eq(
    traces_in [[
[12:00:00 INFO]: <Bob> java.lang.NullPointerException: again
[12:00:00 INFO]: Error: no such block at spawn(0, 0)
[12:00:00 WARN]: Error loading class: a/b/C (java.lang.ClassNotFoundException: a.b.C)]],
    {}
  )
end)

test("a frame names its mod by package, jar, module or mixin handler", function()
  local game = "TRANSFORMER/minecraft@1.21.1/net.minecraft.world.Level.tick(Level.java:1)"
  assert_eq(culprit(game, "java.base/java.lang.Thread.run(Thread.java:1) ~[?:?]"), nil)
  assert_eq(
    culprit(game, "dev.belts.Belt$1.lambda$run$0(Belt.java:1)", "dev.gears.G.f(G.java)"),
    "belts"
  )
  assert_eq(culprit("kotlin.Intrinsics.check(Intrinsics.java:1)"), nil)
  assert_eq(culprit("a.b.c(SourceFile:1) ~[Gears 1.0.jar%23151!/:?] {re:classloading}"), "gears")
  assert_eq(culprit("TRANSFORMER/cogs@2.0/x.Cog.spin(Cog.java:1)"), "cogs")
  assert_eq(
    culprit("knot//net.minecraft.class_1.handler$zza000$cogs$onTick(class_1.java:9)"),
    "cogs"
  )
  assert_eq(culprit("net.minecraft.class_1.handler$zza000$onTick(class_1.java:9)"), nil)
  assert_eq(culprit("net.minecraft.class_1.belts$speed(class_1.java:9)"), "belts")
end)

test("every trace is found among noise, and none grows without bound", function()
  math.randomseed(harness.SEED)
  local lines = {}
  for index = 1, harness.ROUNDS do
    lines[#lines + 1] = "[x] <a> " .. harness.awkward_text():gsub("\n", "")
    lines[#lines + 1] = ("a.SomeError: %d\n"):format(index)
      .. ("\tat a.B.c(B.java:1)\n"):rep(math.random(0, 3))
  end
  assert_eq(#traces_in(table.concat(lines, "\n")), harness.ROUNDS)
  local deep = ("Caused by: a.MiddleError\n" .. ("\tat a.B.c(B.java:1)\n"):rep(200)):rep(20)
  local trace = traces_in("a.TopError\n" .. deep .. "Caused by: a.RootError")[1]
  assert_eq({ #trace, #trace[2].frames, trace[#trace].type }, { 8, 100, "a.RootError" })
end)
