-- The prompt on a live game.
local Terminal = require "_terminal"
local harness = require "../_harness"

local KEEP_ALIVE_MS = 1500

test("it idles, survives an error, Ctrl-C, a kick and a death, and saves what worked", function()
  local limits = ("-Dminestom.keep-alive-delay=100 -Dminestom.keep-alive-kick=%d"):format(
    KEEP_ALIVE_MS
  )
  local terminal =
    Terminal.open { "repl", "--instance=sandbox", env = { JAVA_TOOL_OPTIONS = limits } }
  terminal:shows [[joined as Tester(?s).*>\z]]
  terminal:enter("local name = client.name")
  terminal:type("client:position("):shows [[position\(\z]]
  sleep(KEEP_ALIVE_MS / 1000 + 0.5)
  terminal:enter(")", "y = 40")
  assert_not_contains(terminal:screen(), "disconnected")

  terminal:enter([[server:command("say \u{9B}2Jhello")]], [=[\[client chat\] [^\n]*\\x9B2Jhello]=])
  terminal:enter([[server:command "nonsense"]], "not a valid command")
  terminal:type([[print(6 * 7) client:wait_chat("never", { timeout = 99 })]] .. "\r"):shows("\n42")
  terminal:press("C-c"):shows("interrupted")
  terminal:enter([[server:command("kick " .. name)]], "client was disconnected")
  terminal:enter([[client:chat "back"]], "<Tester> back")
  terminal:enter([[server:command("kill " .. name)]], "client died")
  terminal:enter(".save session.lua", "nothing was checked")
  terminal:enter("assert_eq(client:vitals().health, 20)")
  terminal:enter(".save session.lua", "saved 9 entries")
  terminal:enter([[probe.get(server, "/mods")]], "reply {\n  json = {")
  terminal:enter([[client:command "shop" return client:wait_window()]], 'title = "Shop"')
  if harness.IS_SOAK then
    -- The limit is real: a prompt that stands still is dropped.
    terminal:signal("STOP")
    sleep(KEEP_ALIVE_MS / 1000 * 2)
    terminal:signal("CONT"):shows("disconnected: [^\n]*Timeout")
  end
  terminal:press("C-d"):ends_with(0)

  harness.run({ "session.lua", "--instance=sandbox", folder = terminal.folder }):gives(0, "PASS")
end)

if harness.IS_SOAK then
  test("after a crash the next entry has a server again", function()
    local terminal = Terminal.open({ "repl", "--instance=sandbox" }):shows [[joined as(?s).*>\z]]
    terminal:enter [[game = require("mcrun.test.attempt").current.game]]
    terminal:type([[os.execute("kill -s KILL -- -" .. game.sides.server.process.pid)]] .. "\r")
    terminal:shows([[(?s)the server [^\n]*(signal|code|stopped).*>\z]])
    terminal:enter("client:position()", "joined as Tester.*y = 40"):press("C-d"):ends_with(0)
  end)

  test("it uses the game that was left running", function()
    local folder = harness.folder()
    local function mcrun(...)
      local env = { MCRUN_CACHE = folder .. "/cache" }
      return harness.start { folder = folder, env = env, "--instance=sandbox", ... }
    end
    defer(function()
      mcrun("stop"):finish()
    end)
    mcrun("up"):finish():gives(0)
    for _, entry in ipairs { 'server:command "setblock 3 50 3 stone"', "server:block(3, 50, 3)" } do
      local run = mcrun("repl")
      run.process:send(entry)
      run.process:close_input()
      assert_match(run:finish():gives(0).stdout, "Changed|minecraft:stone")
    end
  end)

  test("a failed JSON step pauses with the world alive", function()
    local step = { id = "s", target = "client", path = "/status", expect = { status = 404 } }
    local files = { ["s.json"] = { steps = { step } } }
    local terminal =
      Terminal.open { files = files, "s.json", "--instance=sandbox", "--pause-on-fail" }
    terminal:shows([[paused>\z]]):enter("client:position()", "y = 40"):press("C-d"):ends_with(1)
  end)
end
