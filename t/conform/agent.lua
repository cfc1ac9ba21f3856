-- conform on the agent, in the stand-in for Mojang's server.
local Game = require "../agent/_game"
local support = require "_support"

test("the 26.x server adapter passes on every route, with a fake player", function()
  local instance = { dir = "server", loader = "vanilla", gameVersion = "26.2", args = Game.args() }
  local run = support.conform {
    "--instance=game.json",
    "--client=none",
    files = { ["game.json"] = instance, ["server/eula.txt"] = "eula=true" },
  }
  local rows = run:gives(0).rows.server
  for _, result in ipairs { "not checked", "not declared" } do
    assert_eq(support.routes(rows, result), {}, run.output)
  end
  assert_eq(rows["/action/place"].result, "passed")
end)
