-- The routes of the probe API that a console can serve.
local blocks = require "mcrun.drivers.console.blocks"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local json = require "mcrun.core.json"
local queries = require "mcrun.drivers.console.queries"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"

---@type table<string, fun(state: ConsoleState, input: table): table>
local routes = { ["/world/block"] = blocks.serve }

local MOST_LOG_LINES = 1000
local NEED_LOG = { ["/log/tail"] = true, ["/mods"] = true }
local GAME_MODES = { [0] = "SURVIVAL", "CREATIVE", "ADVENTURE", "SPECTATOR" }
local DIMENSIONS_BEFORE_1_16 =
  { [-1] = "minecraft:the_nether", [0] = "minecraft:overworld", "minecraft:the_end" }
local PLAYER_PATHS =
  { "Pos", "Dimension", "Health", "foodLevel", "playerGameType", "abilities", "OnGround" }

---@param given string
---@return string command
local function one_line(given)
  local command = given:match("^%s*/?(.*%S)") or ""
  if command:find("%c") or command == "/" then
    read.refuse("cmd must be one line of text: a console would run each line as a command")
  end
  return command
end

---Many of vanilla's commands in one tick, unlogged. The gravest outcome counts.
---@param state ConsoleState
---@param given any[]
---@return table
local function run_all(state, given)
  local list = {}
  for index, command in ipairs(given) do
    list[index] = one_line(tostring(command))
    blocks.note(state, list[index])
  end
  local output = queries.ask(state, list)
  return { outcome = feedback.outcome(list[1], feedback.of_reply(output)), output = output }
end

routes["/command"] = function(state, input)
  if json.is_array(input.cmds) and input.cmds[1] then
    return run_all(state, input.cmds)
  end
  local given = read.text(input, "cmd")
  local command = one_line(given)
  blocks.note(state, command)
  local messages, stored = state.channel:run(command)
  if not messages then
    errors.raise("script", "'%s' on %s: %s", text.shorten(command, 200), state.side.id, stored)
  end
  ---@cast messages Message[]
  ---@cast stored Stored?
  local outcome = feedback.outcome(command, messages, stored)
  feedback.note_doubt(state.side, command, outcome)
  return {
    cmd = given,
    outcome = outcome,
    result = stored and stored.result,
    output = feedback.join(messages),
  }
end

routes["/status"] = function(state)
  local answer = queries.ask(state, { "list uuids", "time query gametime", "tick query" })
  local players, capacity = feedback.players(answer)
  local time = feedback.find(answer, "time", "^commands%.time%.query")
  local _, ticking = feedback.find(answer, "tick", "^commands%.tick%.status")
  local served = json.array()
  for _, name in ipairs(text.sorted_keys(routes)) do
    served[#served + 1] = (state.channel.output or not NEED_LOG[name]) and name or nil
  end
  local status = {
    side = "server",
    loader = state.loader,
    version = state.version,
    capabilities = json.array { "core", "command", "world", "player" },
    actions = json.array(),
    routes = served,
    players = players and #players,
    maxPlayers = capacity,
    gameTime = time and math.tointeger(time[1]),
  }
  if ticking ~= "" and not text.contains(ticking, "sprinting") then
    status.frozen = text.contains(ticking, "frozen")
  end
  return status
end

---@param state ConsoleState
---@param name string
local function need_log(state, name)
  if not state.channel.output then
    local message = "RCON has no log, so no route %s; a server that mcrun starts has it"
    errors.raise("unsupported", message, name)
  end
end

routes["/log/tail"] = function(state, input)
  local count = read.query_integer(input, "n", math.mininteger, math.maxinteger, 100)
  count = math.max(1, math.min(count, MOST_LOG_LINES))
  need_log(state, "/log/tail")
  local channel = state.channel --[[@as StdinConsole]]
  channel:sync()
  return { lines = json.array(channel:tail(count)) }
end

routes["/mods"] = function(state)
  need_log(state, "/mods")
  local loader, mods, ids = state.loader, state.mods or json.array(), {}
  local has_loader = loader ~= "vanilla" and loader ~= "minestom"
  if has_loader and not state.mods then
    errors.raise("unsupported", "the log of %s lists no mods; a probe has /mods", state.side.id)
  end
  for index, mod in ipairs(mods) do
    ids[index] = mod.id
  end
  return {
    side = "server",
    loader = loader,
    source = has_loader and "loader" or "none",
    count = #mods,
    mods = mods,
    ids = table.concat(ids, ","),
  }
end

routes["/player/state"] = function(state, input)
  local wanted, name = read.has(input, "player") and read.text(input, "player"), nil
  for _, online in ipairs(queries.players(state)) do
    name = name or (not wanted or wanted:lower() == online:lower()) and online or nil
  end
  if not name then
    route.refuse(
      404,
      "PLAYER_NOT_FOUND",
      wanted and wanted .. " is not online" or "nobody is online"
    )
  end
  local data = queries.player_data(state, name --[[@as string]], PLAYER_PATHS)
  local mode, at = GAME_MODES[data.playerGameType], data.Pos
  return {
    name = name,
    online = true,
    gamemode = mode,
    gamemodeId = data.playerGameType,
    survival = mode == "SURVIVAL",
    creative = mode == "CREATIVE",
    adventure = mode == "ADVENTURE",
    spectator = mode == "SPECTATOR",
    health = data.Health,
    dead = data.Health <= 0,
    food = data.foodLevel,
    dimension = DIMENSIONS_BEFORE_1_16[data.Dimension] or data.Dimension,
    position = ("%s,%s,%s"):format(json.encode(at[1]), json.encode(at[2]), json.encode(at[3])),
    pos = { x = at[1], y = at[2], z = at[3] },
    flying = data.abilities.flying == 1,
    invulnerable = data.abilities.invulnerable == 1,
    onGround = data.OnGround == 1,
  }
end

return routes
