-- The routes that read a player's state, and move it.
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local expect = require "mcrun.cli.conform.expect"

local CLOSE = 0.1

---@param stage Stage
---@param position Point
---@param tolerance number
local function expect_player_at(stage, position, tolerance)
  expect.soon(function()
    local now = stage:look_at_player()
    expect.near({ x = now.x, y = now.y, z = now.z }, position, tolerance, "the player's position")
  end)
end

---A sample that, if it were obeyed, would leave the player as it is.
---@param make fun(now: PlayerView, position: number[]): table
---@return fun(stage: Stage, it: Subject): table
local function as_it_is(make)
  return function(stage, it)
    local now = stage:look_at_player()
    local sample = make(now, { now.x, now.y, now.z })
    sample.player = it.kind == "server" and stage.player or nil
    return sample
  end
end

---A route that is known to be served by its refusal, since a player cannot be put into its state.
---@param path string
---@param state string
---@return Check
local function only_when(path, state)
  return {
    path,
    why_not = ("the player would have to be %s; it is refused otherwise"):format(state),
    run = function(it, stage)
      stage:enter("creative")
      it:refuses(400, path)
    end,
  }
end

---For a client that cannot be put on the stage: it turns east where it is, and back afterwards.
---@param it Subject
---@return Point feet
local function face_east_in_place(it)
  local status = it:call("/status")
  local yaw, pitch = status.playerRot:match("^(.-),(.-)$")
  Stage.finally(function()
    it:call("/action/look", { look = { tonumber(yaw), tonumber(pitch) } })
  end)
  it:call("/action/look", { look = { -90, 0 } })
  return { x = status.playerPosX, y = status.playerPosY, z = status.playerPosZ }
end

---@type Check[]
return {
  {
    "/player/fake",
    does = "a player joins and leaves",
    sample = { player = "ConformGuest", op = "leave" },
    run = function(it)
      local who, leaving = { player = "ConformGuest" }, { player = "ConformGuest", op = "leave" }
      it:need("/player/state")
      Stage.finally(function()
        it:ask("/player/fake", leaving)
      end)
      expect.equal(it:call("/player/fake", who).online, true, "online")
      expect.equal(it:call("/player/state", who).name, who.player, "name")
      expect.equal(it:call("/player/fake", leaving).online, false, "online")
      it:refuses(404, "/player/state", who)
    end,
  },
  {
    "/player/state",
    does = "follows the player's position and game mode",
    only_reads = true,
    run = function(it, stage)
      if it.kind == "server" then
        it:refuses(404, "/player/state", { player = Stage.marker() })
      end
      local feet = stage:enter("adventure")
      local state = it:call("/player/state", { player = stage.player })
      expect.has(
        state,
        { gamemode = "ADVENTURE", adventure = true, survival = false, dead = false }
      )
      expect.equal(state.name:lower(), stage.player:lower(), "name")
      local x, y, z = tostring(state.position):match("^(.-),(.-),(.-)$")
      expect.near({ x = tonumber(x), y = tonumber(y), z = tonumber(z) }, feet, CLOSE, "position")
    end,
  },
  {
    "/entity/list",
    does = "lists an entity where it is, within its radius",
    sample = { r = 4 },
    only_reads = true,
    run = function(it, stage)
      stage:enter("creative")
      local entity = expect.entity(it, stage, 3)
      expect.near(entity.distance, 3, CLOSE, "distance")
      local near = it:call("/entity/list", { r = 2, player = stage.player })
      expect.lacks(near.entities, { id = entity.id }, "the entities within 2 blocks")
      expect.equal(near.count, #near.entities, "count")
    end,
  },
  {
    "/action/teleport",
    does = "moves the player",
    sample = as_it_is(function(_, position)
      return { to = position, look = { 0, 0 } }
    end),
    run = function(it, stage)
      local to = stage:enter("creative")
      to.x = to.x + 2
      local data = it:call("/action/teleport", { to = to, player = stage.player })
      expect.equal(data.applied, true, "applied")
      expect_player_at(stage, to, CLOSE)
      it:refuses(404, "/action/teleport", { to = to, player = Stage.marker() })
    end,
  },
  {
    "/action/gamemode",
    does = "changes the game mode",
    sample = as_it_is(function(now)
      return { mode = now.gamemode }
    end),
    run = function(it, stage)
      stage:enter("creative")
      it:refuses(400, "/action/gamemode", { mode = "no-such-mode", player = stage.player })
      local data = it:call("/action/gamemode", { mode = "Adventure", player = stage.player })
      expect.equal({ data.applied, tostring(data.before):lower() }, { true, "creative" })
      expect.equal(stage:look_at_player().gamemode, "adventure", "the game mode")
    end,
  },
  {
    "/action/command",
    does = "runs a command as the player, and knows one that does not exist",
    sample = as_it_is(function()
      return { cmd = "list" }
    end),
    run = function(it, stage)
      local function outcome_of(line)
        return it:call("/action/command", { cmd = line, player = stage:need_player() }).outcome
      end
      stage:look_at_player()
      expect.equal(outcome_of(Stage.marker()), "invalid", "the outcome of a made-up command")
      -- Anyone may use one of these, unless a plugin forbids it.
      if outcome_of("list") ~= "ok" and outcome_of("say " .. Stage.marker()) ~= "ok" then
        Subject.cannot_check("%s may use neither 'list' nor 'say'", stage.player)
      end
    end,
  },
  {
    "/action/ability",
    does = "switches an ability on and off",
    sample = as_it_is(function(now)
      return { flying = now.flying or false }
    end),
    run = function(it, stage)
      stage:enter("creative")
      for _, flying in ipairs { true, false } do
        local data = it:call("/action/ability", { flying = flying, player = stage.player })
        expect.equal(data.flyingAfter, flying, "flyingAfter")
      end
      -- A client that stands on the ground stops flying by itself, so this is what can be seen.
      for _, invulnerable in ipairs(it.kind == "server" and { false, true } or {}) do
        it:call("/action/ability", { invulnerable = invulnerable, player = stage.player })
        it:need("/player/state")
        local state = it:call("/player/state", { player = stage.player })
        expect.equal(state.invulnerable, invulnerable, "invulnerable, in /player/state")
      end
    end,
  },
  {
    "/action/move",
    does = "walks to a point",
    sample = as_it_is(function(_, position)
      return { mode = "walk", to = position, durationMs = 100, reach = 0.5 }
    end),
    run = function(it, stage)
      local to = stage:enter("creative")
      to.x = to.x + 2
      local data = it:call("/action/move", { mode = "walk", to = to, reach = 0.5 })
      expect.equal(data.moved, true, "moved")
      expect_player_at(stage, to, 0.9)
    end,
  },
  {
    "/action/look",
    does = "turns to a point",
    sample = { look = { 0, 0 } },
    run = function(it, stage)
      local feet = it.status.gamemode and stage:enter("creative") or face_east_in_place(it)
      local south = { feet.x, feet.y + 1.62, feet.z + 8 }
      expect.near(it:call("/action/look", { at = south }).yaw, 0, 1, "yaw")
      expect.soon(function()
        local yaw = tonumber(it:call("/status").playerRot:match("[^,]*"))
        expect.near(yaw, 0, 1, "the yaw of /status")
      end)
    end,
  },
  {
    "/action/jump",
    does = "rises by a block and a quarter, and lands",
    run = function(it, stage)
      local feet = stage:enter("survival")
      expect.near(it:call("/action/jump").height, 1.25, CLOSE, "height")
      expect_player_at(stage, feet, CLOSE)
    end,
  },
  { "/action/sneak", why_not = "no route shows it from outside", sample = { sneak = false } },
  {
    "/action/spectate",
    why_not = "no route shows it from outside",
    sample = { entityId = 0 },
  },
  {
    "/action/sleep",
    why_not = "it would move the respawn point; it is a 404 without a bed",
    sample = function(stage)
      return { bedPos = stage:cell(2, 0) }
    end,
    run = function(it, stage)
      stage:enter("survival")
      it:refuses(404, "/action/sleep", { bedPos = stage:cell(2, 0) })
    end,
  },
  only_when("/action/wake", "asleep"),
  only_when("/action/respawn", "dead"),
  only_when("/action/dismount", "riding"),
}
