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
  terminal:press("C-d"):ends_with(0)

  harness.run({ "session.lua", "--instance=sandbox", folder = terminal.folder }):gives(0, "PASS")
end)
