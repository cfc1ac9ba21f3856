-- What a model can have a player do. Whatever changes the game goes through `deeds`.
local camera = require "mcrun.api.pictures.camera"
local errors = require "mcrun.core.errors"
local parameters = require "mcrun.agent.tools.parameters"
local re = require "mcrun.core.re"
local sides = require "mcrun.api.sides"
local space = require "mcrun.game.space"
local surroundings = require "mcrun.agent.tools.surroundings"

local id, integer, place = parameters.id, parameters.integer, parameters.place
local stacks = surroundings.stacks

local COUNT = integer(1, 64)
local LONGEST_CHAT, LONGEST_NAME = 256, 64
local TABLE_RADIUS = 16
local MOST_FOUND = 8
---Servers before 1.19 trim a message before they look for the slash.
local COMMAND = re.compile [[^[\s\p{Z}\p{C}]*/]]

---The game kicks for a burst of more than ten messages, and forgives one a second.
local FREE_MESSAGES = 8
---@type table<table, integer> by player
local messages_sent = setmetatable({}, { __mode = "k" })

---@class ToolDefinition
---@field name string
---@field description string
---@field required? table<string, ToolParameter>
---@field optional? table<string, ToolParameter>
---@field perform fun(deeds: Deeds, given: table, player: Player): string, string? text, and a PNG

---@param player Player
---@param target string a name that an entity in view has, or else a type
---@return EntityLocator
local function entity_locator(player, target)
  return player:entities({ name = target })[1] and { name = target }
    or { type = (target:lower():gsub(" ", "_")) }
end

---@param player Player
---@return string
local function whereabouts(player)
  local feet = player:position()
  return ("You are at %.1f %.1f %.1f."):format(feet.x, feet.y, feet.z)
end

---@param trades Trade[]
---@return string
local function offers(trades)
  local lines = { trades[1] and "Offers:" or "It offers nothing." }
  for index, trade in ipairs(trades) do
    lines[index + 1] = ("%d: %s for %s%s"):format(
      trade.index,
      stacks { trade.result },
      stacks { trade.price, trade.secondPrice },
      trade.disabled and " (sold out)" or ""
    )
  end
  return table.concat(lines, "\n")
end

---@type ToolDefinition[]
return {
  {
    name = "go",
    description = "Walk to a place, or to a player or creature.",
    optional = { to = place(), target = parameters.text("A name or an entity type", LONGEST_NAME) },
    perform = function(deeds, given, player)
      if (given.to == nil) == (given.target == nil) then
        errors.raise("misuse", "give either 'to' or 'target'")
      elseif given.to then
        deeds:act("walk_to", given.to[1], given.to[2], given.to[3], { reach = 1 })
      else
        deeds:act("follow", entity_locator(player, given.target))
      end
      return whereabouts(player)
    end,
  },
  {
    name = "collect",
    description = "Mine the nearest blocks of a kind and pick up what they drop.",
    required = { block = id "Such as oak_log" },
    optional = { count = COUNT, tool = id "An item to mine with" },
    perform = function(deeds, given)
      local gains = {}
      for item, count in
        pairs(deeds:act("collect", given.block, { count = given.count, item = given.tool }))
      do
        gains[#gains + 1] = { id = item, count = count }
      end
      return gains[1] and ("Got %s."):format(stacks(gains))
        or "Mined, but got nothing. It may need a better tool."
    end,
  },
  {
    name = "build",
    description = "Place a block from the inventory, or fill a box with it.",
    required = { block = id "Such as oak_planks", at = place() },
    optional = { to = place "The box's opposite corner" },
    perform = function(deeds, given)
      return ("Placed %d %s."):format(
        deeds:act("build", given.block, given.at, given.to),
        given.block
      )
    end,
  },
  {
    name = "fight",
    description = "Chase the nearest such creature and strike it until it is dead.",
    required = { target = parameters.text("A name or an entity type", LONGEST_NAME) },
    perform = function(deeds, given, player)
      return ("It died at blow %d."):format(
        deeds:act("fight", entity_locator(player, given.target))
      )
    end,
  },
  {
    name = "craft",
    description = "Craft an item from the inventory, at a crafting table if one is near.",
    required = { item = id "Such as stick" },
    optional = { count = COUNT },
    perform = function(deeds, given, player)
      local has_table =
        player:find_blocks("crafting_table", { radius = TABLE_RADIUS, limit = 1 })[1]
      if has_table then
        deeds:act("open", "crafting_table")
      elseif player:has_window() then
        deeds:in_window("close")
      end
      deeds:act("craft", { item = given.item, count = given.count })
      if has_table then
        deeds:in_window("close")
      end
      return ("You now have %d %s."):format(player:inventory():count(given.item), given.item)
    end,
  },
  {
    name = "equip",
    description = "Take an item in hand, or wear it.",
    required = { item = id "Such as iron_sword" },
    optional = { to = parameters.choice("hand", "off_hand", "armor") },
    perform = function(deeds, given)
      return ("Equipped %s."):format(stacks { deeds:act("equip", given) })
    end,
  },
  {
    name = "eat",
    description = "Eat or drink an item.",
    required = { item = id "Such as bread" },
    perform = function(deeds, given, player)
      deeds:act("eat", given)
      return ("Your food is now %s of 20."):format(player:vitals().food)
    end,
  },
  {
    name = "chest",
    description = "Look into the nearest chest, or the container at a place, and put or take items.",
    required = { action = parameters.choice("view", "put", "take") },
    optional = { item = id "What to put or take", count = integer(1, 2304), at = place() },
    perform = function(deeds, given, player)
      if given.action ~= "view" and not given.item then
        errors.raise("misuse", "'item' is missing")
      end
      deeds:act("open", given.at or "chest")
      local news = ""
      if given.action ~= "view" then
        local method = given.action == "put" and "deposit" or "withdraw"
        local moved = deeds:in_window(method, { item = given.item, count = given.count })
        news = ("Moved %d %s. "):format(moved, given.item)
      end
      local contents = stacks(player:window():items())
      deeds:in_window("close")
      return ("%sIt holds %s."):format(news, contents)
    end,
  },
  {
    name = "smelt",
    description = "Smelt or cook in the nearest furnace, and take the result.",
    required = { item = id "Such as raw_iron" },
    optional = { count = integer(1, 8), fuel = id "Such as coal", fuel_count = COUNT },
    perform = function(deeds, given)
      deeds:act("open", "furnace")
      local fuel = given.fuel and { item = given.fuel, count = given.fuel_count }
      local result =
        deeds:in_window("smelt", { input = given.item, count = given.count, fuel = fuel })
      deeds:in_window("close")
      return ("Got %d %s."):format(given.count or 1, surroundings.short(result.id))
    end,
  },
  {
    name = "trade",
    description = "List the nearest villager's offers, or take one of them.",
    optional = { offer = integer(0, 255, "Its number in the list") },
    perform = function(deeds, given, player)
      local trader = { type = "villager" }
      if not player:entities(trader)[1] then
        trader.type = "wandering_trader"
        if not player:entities(trader)[1] then
          errors.raise("script", "there is no villager in view")
        end
      end
      deeds:act("follow", trader)
      deeds:act("use_entity", trader)
      local news = given.offer
          and ("Got %s."):format(stacks { deeds:in_window("trade", given.offer) })
        or offers(player:window():trades())
      deeds:in_window("close")
      return news
    end,
  },
  {
    name = "chat",
    description = "Say something to everyone. It cannot be a command.",
    required = { message = parameters.text("One line", LONGEST_CHAT) },
    perform = function(deeds, given, player)
      if COMMAND:find(given.message) then
        errors.raise("misuse", "a message cannot start with '/': this tool sends no commands")
      end
      -- Whatever time has passed, since a replay does not stop to think.
      local speaker = rawget(player, "side") or player
      messages_sent[speaker] = (messages_sent[speaker] or 0) + 1
      if messages_sent[speaker] > FREE_MESSAGES then
        deeds:sleep(1)
      end
      deeds:act("chat", given.message)
      return "Said."
    end,
  },
  {
    name = "look",
    description = "Describe yourself and your surroundings, or find the nearest blocks of a kind.",
    optional = { block = id "What to find" },
    perform = function(_, given, player)
      if not given.block then
        return surroundings.describe(player)
      end
      local places = {}
      for index, block in ipairs(player:find_blocks(given.block, { limit = MOST_FOUND })) do
        places[index] = space.words(block)
      end
      return places[1] and ("%s at %s"):format(given.block, table.concat(places, ", "))
        or ("No %s is in view."):format(given.block)
    end,
  },
  {
    name = "see",
    description = "Take a picture of what is before your eyes.",
    optional = { toward = place "[x, y, z] to turn to first" },
    perform = function(deeds, given, player)
      if given.toward then
        deeds:act("look_at", table.unpack(given.toward))
      end
      return "Here is the picture.", camera.take(sides.resolve(player)).png
    end,
  },
  {
    name = "wait",
    description = "Let time pass, as for an answer in chat.",
    required = { seconds = integer(1, 30) },
    perform = function(deeds, given)
      deeds:sleep(given.seconds)
      return "Waited."
    end,
  },
}
