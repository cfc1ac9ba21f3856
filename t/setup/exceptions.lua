-- Exceptions in the log of a game that mcrun started, and of one that it attached to.
local harness = require "../_harness"

test("a mod's exceptions are grouped, put down to it, and fail the check", function()
  local sandbox = harness.ROOT .. "/build/share/sandbox/sandbox.jar"
  local folder = harness.folder {
    ["game/mods/faulty.jar"] = harness.read(harness.ROOT .. "/build/t/faulty.jar"),
    ["instances/modded.json"] = {
      loader = "minestom",
      dir = "game",
      javaVersion = 25,
      ready = "faulty is installed",
      args = { "-XX:TieredStopAtLevel=1", "-javaagent:mods/faulty.jar", "-jar", sandbox },
    },
    ["s.lua"] = [[
        test("start", function() assert_no_exceptions() end)
        test("quiet", function() assert_no_exceptions { start = false } end)
        test("thrown", function()
          client:chat("boom 1")
          client:chat("boom 22")
          assert_no_exceptions { ignore = "bad config" }
        end)
        test("forgotten", function() assert_no_exceptions { ignore = re.compile "bad c\\w+" } end)
        test("ignored", function()
          client:chat("boom 3")
          assert_no_exceptions { ignore = { "other", "faulty" } }
        end)
        test("unchecked", function() client:chat("boom <b>") assert(true) end)
        test("everything", function() assert_no_exceptions { ignore = "" } end)
        test("no log", function() assert_no_exceptions { side = client } end)
      ]],
  }
  defer(function()
    harness.run { "stop", "modded", folder = folder }
  end)
  local run = harness.run { "s.lua", "--keep-running", folder = folder }
  run:gives(
    1,
    "the game logged an exception: java.lang.IllegalArgumentException from faulty",
    "the game logged 2 exceptions: java.lang.IllegalStateException from faulty",
    "at example.faulty.Faulty.hear(",
    "server, 3 times, from faulty: java.lang.IllegalStateException: boom 1"
  )
  assert_eq(
    harness.verdicts(run.results.tests),
    { "fail", "pass", "fail", "pass", "pass", "pass", "fail", "unsupported" }
  )
  local found = run.results.exceptions
  assert_eq(#found, 3)
  assert_contains(found[1], { message = "bad config", at_start = true, instance = "modded" })
  assert_contains(found[2], { mod = "faulty", count = 3, test = "thrown", side = "server" })
  assert_contains(run:file("out/summary.md"), [[IllegalStateException: boom \<b\>]])

  local warm = harness.run { "s.lua", "--filter=^(start|quiet|thrown)$", folder = folder }
  warm:gives(1, "the game is warm", "IllegalArgumentException from faulty", "2 exceptions")
  assert_eq(harness.verdicts(warm.results.tests), { "fail", "pass", "fail" })
end)

test("an attached game is judged by its log stream, which a flood cannot hide behind", function()
  local run = harness.lua(
    [[
      local function log(message, times)
        probe.post("server", "/fixture/log", { message = message, ["repeat"] = times })
      end
      test("clean", function() assert_no_exceptions() end)
      test("thrown", function()
        log("Failed\na.b.OddError: no\n\tat TRANSFORMER/cogs@1/x.Cog.spin(Cog.java:1)", 2)
        assert_no_exceptions()
      end)
      test("many kinds", function()
        for batch = 1, 3 do
          local lines = {}
          for index = 1, 60 do lines[index] = ("a.Kind%dx%dError"):format(batch, index) end
          log(table.concat(lines, "\n"))
        end
        assert_no_exceptions { ignore = "Kind" }
      end)
      test("lost", function()
        log("noise", 5000)
        assert_no_exceptions()
      end)
    ]],
    harness.stand_in("server").attach
  )
  run:gives(1, "2 exceptions: a.b.OddError from cogs", "too many kinds", "log were lost")
  assert_eq(harness.verdicts(run.results.tests), { "pass", "fail", "fail", "fail" })
  assert_eq({ #run.results.exceptions, run.results.unlisted_exceptions }, { 100, 81 })
end)
