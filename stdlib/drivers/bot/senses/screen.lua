-- What the game would draw around a bot's view: titles, the sidebar, boss bars and the tab list.
local entities = require "mcrun.drivers.bot.senses.entities"
local json = require "mcrun.core.json"
local teams = require "mcrun.drivers.bot.senses.teams"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local screen = { routes = {}, capabilities = { "hud" } }

local TITLE_PACKETS = {
  "title",
  "set_title_text",
  "set_title_subtitle",
  "set_title_time",
  "clear_titles",
  "action_bar",
}
local SCORE_PACKETS =
  { "scoreboard_objective", "scoreboard_score", "reset_score", "scoreboard_display_objective" }
local SLOT_TAB_LIST, SLOT_SIDEBAR, SLOT_FIRST_TEAM_SIDEBAR = 0, 1, 3
local TEAM_COLORS = 16
local FORMAT_BLANK, FORMAT_FIXED = 0, 2
local SIDEBAR_LINES = 15
local BAR_COLORS = { [0] = "pink", "blue", "red", "green", "yellow", "purple", "white" }
local BAR_STYLES = { [0] = "progress", "notched_6", "notched_10", "notched_12", "notched_20" }
local FIRST_WITH_BOSS_BARS = 107
local BOSSES = {
  wither = { name = "Wither", health = 300 },
  ender_dragon = { name = "Ender Dragon", health = 200 },
}

screen.events = {
  ---@param bot BotDriver
  title = function(bot, _, fields)
    bot.side:emit("title", fields)
  end,
}

---@param bot BotDriver
screen.routes["/hud/title"] = function(bot)
  local player = bot.link:in_world()
  wire.rely_on(player, "the title", TITLE_PACKETS)
  local titles = player:titles()
  return {
    title = text.valid(titles.title or ""),
    subtitle = text.valid(titles.title and titles.subtitle or ""),
    actionbar = text.valid(titles.action_bar or ""),
    fadeIn = titles.fade_in,
    stay = titles.stay,
    fadeOut = titles.fade_out,
  }
end

---@param records table[]
---@param field string
---@param wanted any
---@return table[]
local function those_with(records, field, wanted)
  local found = {}
  for _, record in ipairs(records) do
    found[#found + 1] = record[field] == wanted and record or nil
  end
  return found
end

---@param player HostBot
---@param slot integer
---@return table? objective, table[] scores
local function displayed(player, slot)
  wire.rely_on(player, "the scoreboard", SCORE_PACKETS)
  local name = (those_with(player:ledger("slots"), "slot", slot)[1] or {}).objective
  if not name then
    return nil, {}
  end
  return those_with(player:ledger("objectives"), "name", name)[1],
    those_with(player:ledger("scores"), "objective", name)
end

---@param player HostBot
---@param objective table
---@param score table
---@return string
local function number_text(player, objective, score)
  local style = score.format and score or objective
  return style.format == FORMAT_BLANK and ""
    or style.format == FORMAT_FIXED and wire.text(player, style.fixed)
    or tostring(score.value)
end

---Orders by the keys that `keys_of` gives, each deciding where those before it are equal.
---@param list table[]
---@param keys_of fun(item: table): any[]
local function sort_by(list, keys_of)
  local keys = {}
  for _, item in ipairs(list) do
    keys[item] = keys_of(item)
  end
  table.sort(list, function(a, b)
    for index, key in ipairs(keys[a]) do
      if key ~= keys[b][index] then
        return key < keys[b][index]
      end
    end
    return false
  end)
end

---A sidebar for the colour of the player's team goes before the one for everybody.
---@param player HostBot
---@param team? Team
---@return table? objective, table[] scores
local function sidebar_of(player, team)
  if team and team.color and team.color >= 0 and team.color < TEAM_COLORS then
    local objective, scores = displayed(player, SLOT_FIRST_TEAM_SIDEBAR + team.color)
    if objective then
      return objective, scores
    end
  end
  return displayed(player, SLOT_SIDEBAR)
end

---@param bot BotDriver
screen.routes["/hud/sidebar"] = function(bot)
  local player = bot.link:in_world()
  local team_of = teams.by_member(player)
  local objective, scores = sidebar_of(player, team_of[bot.options.name])
  local lines, rows = json.array(), json.array()
  if not objective then
    return { shown = false, lines = lines, rows = rows }
  end
  sort_by(scores, function(score)
    return { -score.value, score.holder:lower(), score.holder }
  end)
  for _, score in ipairs(scores) do
    if #lines < SIDEBAR_LINES and not text.starts_with(score.holder, "#") then
      local label = score.label and wire.text(player, score.label) or score.holder
      lines[#lines + 1] = teams.decorate(player, team_of[score.holder], label)
      rows[#lines] = {
        text = lines[#lines],
        number = number_text(player, objective, score),
        holder = text.valid(score.holder),
        score = score.value,
      }
    end
  end
  return {
    shown = true,
    objective = text.valid(objective.name),
    title = wire.label(player, objective.title),
    lines = lines,
    rows = rows,
  }
end

---Before 1.9 a bar is the name and the health of a boss, which plugins keep hidden in view.
---@param player HostBot
---@return table[]
local function bars_of_bosses(player)
  local bars = json.array()
  -- An undecodable spawn must raise even when no entity is known.
  entities.find(player)
  for _, id in ipairs(player:entity_ids()) do
    local entity = entities.find(player, id)
    local boss = entity and BOSSES[entity.name]
    if entity and boss then
      local metadata = entities.metadata(player, entity)
      local progress = entities.health(entity, metadata) / (entity.note.max_health or boss.health)
      bars[#bars + 1] = {
        entityId = id,
        title = metadata.custom_name ~= "" and metadata.custom_name or boss.name,
        progress = wire.presentable(math.min(math.max(progress, 0), 1)),
        color = BAR_COLORS[0],
        style = BAR_STYLES[0],
      }
    end
  end
  return bars
end

---@param bot BotDriver
screen.routes["/hud/bossbars"] = function(bot)
  local player = bot.link:in_world()
  if not wire.is_since(player, FIRST_WITH_BOSS_BARS) then
    local bars = bars_of_bosses(player)
    return { count = #bars, bars = bars }
  end
  wire.rely_on(player, "which boss bars show", { "boss_bar" })
  local bars = json.array()
  for index, bar in ipairs(player:ledger("boss_bars")) do
    bars[index] = {
      uuid = wire.uuid(bar.entityUUID),
      title = wire.text(player, bar.title),
      progress = wire.presentable(bar.health),
      color = BAR_COLORS[bar.color],
      style = BAR_STYLES[bar.dividers],
    }
  end
  return { count = #bars, bars = bars }
end

---@param bot BotDriver
screen.routes["/hud/tablist"] = function(bot)
  local player = bot.link:in_world()
  wire.rely_on(player, "the tab list", { "player_info", "player_remove" })
  local frame = wire.latest(player, "the tab list", "playerlist_header") or {}
  local team_of, score_of = teams.by_member(player), {}
  for _, score in ipairs(select(2, displayed(player, SLOT_TAB_LIST))) do
    score_of[score.holder] = score.value
  end

  local players = json.array()
  for _, entry in ipairs(player:ledger("players")) do
    local team = team_of[entry.name]
    if entry.listed ~= 0 and entry.listed ~= false then
      players[#players + 1] = {
        name = text.valid(entry.name),
        uuid = wire.uuid(entry.uuid),
        text = entry.label and wire.text(player, entry.label)
          or teams.decorate(player, team, entry.name),
        gamemode = wire.GAME_MODES[entry.game_mode or 0],
        latency = entry.latency or 0,
        order = entry.order or 0,
        team = team and text.valid(team.name),
        score = score_of[entry.name],
      }
    end
  end
  sort_by(players, function(entry)
    local is_spectator = entry.gamemode == "spectator"
    return {
      -entry.order,
      is_spectator and 1 or 0,
      entry.team or "",
      entry.name:lower(),
      entry.uuid,
    }
  end)
  return {
    header = wire.text(player, frame.header),
    footer = wire.text(player, frame.footer),
    count = #players,
    players = players,
  }
end

return screen
