-- The data of signs and other blocks as a bot has been sent it, and writing on signs.
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local wire = require "mcrun.drivers.bot.senses.wire"

local signs = { routes = {}, capabilities = { "block_extra" } }

local SIDES = { "front", "back" }
local LINES = 4
local LONGEST_LINE = 384
local FIRST_WITH_TWO_SIDES = 763
local FIRST_WITH_NBT_LINES = 770
local COMMAND_BLOCK_MODES = {
  ["minecraft:command_block"] = "REDSTONE",
  ["minecraft:chain_command_block"] = "SEQUENCE",
  ["minecraft:repeating_command_block"] = "AUTO",
}
---A server tells of a changed block at the end of its tick.
local NEWS_SECONDS = 1
local EDITOR_SECONDS = 5

---@class BotLink
---@field closed_editor? integer the serial of the last sign editor that the player has answered

---@param bot BotDriver
---@param position Point
---@param kind? string a part of the block's name
---@return table block as /world/block gives it
---@return table kept the block entity, or an empty table
local function block_at(bot, position, kind)
  local block = bot.routes["/world/block"](bot, position)
  if kind and not block.block:find(kind) then
    local message = ("the block at %s is %s, not a %s"):format(block.pos, block.block, kind)
    route.refuse(404, "TARGET_NOT_FOUND", message, { pos = block.pos, block = block.block })
  end
  local player = bot.link.player
  wire.rely_on(player, "the data of blocks", { "map_chunk", "tile_entity_data", "update_sign" })
  return block, player:block_entity(position.x, position.y, position.z) or {}
end

---@param value any
---@return table
local function compound(value)
  return type(value) == "table" and value or {}
end

---@param byte any
---@return boolean
local function is_set(byte)
  return (byte or 0) ~= 0
end

---@param player HostBot
---@param kept table
---@param side string
---@return table face with messages, color and has_glowing_text
local function face_of(player, kept, side)
  local data = compound(kept.data)
  if wire.is_since(player, FIRST_WITH_TWO_SIDES) then
    return compound(data[side .. "_text"])
  elseif side == "back" then
    route.refuse(501, "UNSUPPORTED", "before 1.20 a sign has no text on its back")
  end
  local messages = {}
  for line = 1, LINES do
    messages[line] = kept.sign and kept.sign["text" .. line] or data["Text" .. line]
  end
  return { messages = messages, color = data.Color, has_glowing_text = data.GlowingText }
end

---@param player HostBot
---@param face table
---@return string[]
local function lines_of(player, face)
  local lines, is_json = json.array(), not wire.is_since(player, FIRST_WITH_NBT_LINES)
  for line = 1, LINES do
    lines[line] = wire.plain(compound(face.messages)[line], is_json)
  end
  return lines
end

---@param block table
---@return string
local function spaced_position(block)
  return (block.pos:gsub(",", ", "))
end

---@param bot BotDriver
---@param position Point
---@param side string
---@return table data
local function describe_sign(bot, position, side)
  local block, kept = block_at(bot, position, "sign")
  local face = face_of(bot.link.player, kept, side)
  local lines = lines_of(bot.link.player, face)
  return {
    pos = spaced_position(block),
    side = side,
    lines = lines,
    waxed = is_set(compound(kept.data).is_waxed),
    glowing = is_set(face.has_glowing_text),
    color = wire.presentable(face.color or "black"),
    hasMessage = table.concat(lines) ~= "",
  }
end

---@param bot BotDriver
signs.routes["/block/sign"] = function(bot, input)
  if read.text(input, "op", "read") ~= "read" then
    route.refuse(501, "UNSUPPORTED", "a player changes a sign with /block/sign/edit")
  end
  return describe_sign(bot, read.coordinates(input), read.choice(input, "side", SIDES, "front"))
end

---@param bot BotDriver
signs.routes["/block/entity"] = function(bot, input)
  local block, kept = block_at(bot, read.coordinates(input))
  return { pos = block.pos, block = block.block, data = wire.presentable(kept.data or kept.sign) }
end

---@param bot BotDriver
signs.routes["/block/command-block"] = function(bot, input)
  local block, kept = block_at(bot, read.coordinates(input), "command_block")
  local data, player = compound(kept.data), bot.link.player
  if not data.Command then
    local message = "the server has not sent the command at %s; it does so when an operator in "
      .. "creative mode uses the block"
    route.refuse(404, "TARGET_NOT_FOUND", message:format(block.pos), { pos = block.pos })
  end
  local is_json = not wire.is_since(player, FIRST_WITH_NBT_LINES)
  return wire.presentable {
    pos = spaced_position(block),
    command = data.Command,
    mode = COMMAND_BLOCK_MODES[block.block],
    automatic = is_set(data.auto),
    conditional = block.properties.conditional == "true",
    powered = is_set(data.powered),
    trackOutput = is_set(data.TrackOutput),
    successCount = data.SuccessCount,
    lastOutput = data.LastOutput and wire.plain(data.LastOutput, is_json),
  }
end

---@param input table
---@return string[]
local function read_lines(input)
  local lines = input.lines
  if type(lines) ~= "table" or #lines > LINES or #lines == 0 and next(lines) then
    read.refuse("lines must be a list of at most %d strings", LINES)
  end
  local padded = json.array()
  for index = 1, LINES do
    local line = lines[index] or ""
    if
      type(line) ~= "string"
      or (utf8.len(line) or math.huge) > LONGEST_LINE
      or line:find("%c")
    then
      read.refuse("line %d must be one line of at most %d characters", index, LONGEST_LINE)
    end
    padded[index] = line
  end
  return padded
end

---@param link BotLink
---@param position? Point
---@return table? editor the packet that opened it, if it is open, and for that block
local function open_editor(link, position)
  local editor, serial = wire.latest(link.player, "the sign editor", "open_sign_entity")
  if editor and serial ~= link.closed_editor then
    local at = editor.location
    editor.serial = serial
    return (not position or at.x == position.x and at.y == position.y and at.z == position.z)
        and editor
      or nil
  end
end

---@param bot BotDriver
---@param position? Point
---@return table editor
local function await_editor(bot, position)
  local link = bot.link
  -- The editor that placing a sign opened may be for one that has since been replaced.
  local can_reopen = wire.is_since(link.player, FIRST_WITH_TWO_SIDES)
  if position and (can_reopen or not open_editor(link, position)) then
    block_at(bot, position, "sign")
    bot.routes["/action/use"](bot, { target = "block", pos = position })
  end
  link:await(function()
    return open_editor(link, position)
  end, position and NEWS_SECONDS or EDITOR_SECONDS)
  link:in_world()
  local editor = open_editor(link, position)
  if not editor then
    local reason = position and "the sign is waxed or protected, or the version is before 1.20"
      or "give pos to have the player click a sign"
    route.refuse(409, "REFUSED", "the server has opened no sign editor: " .. reason)
  end
  return editor --[[@as table]]
end

---Without a position it answers the editor that is open, which plugins use to ask for text.
---@param bot BotDriver
signs.routes["/block/sign/edit"] = function(bot, input)
  local link, lines = bot.link, read_lines(input)
  local position = read.has(input, "pos") and read.block_position(input, "pos")
    or read.has(input, "x") and read.coordinates(input)
    or nil
  local wanted_side = read.has(input, "side") and read.choice(input, "side", SIDES)
  local player = bot:living_player()
  local editor = await_editor(bot, position)
  local side = wanted_side or not position and editor.isFrontText == false and "back" or "front"
  local function shown()
    return position and table.concat(describe_sign(bot, position, side).lines, "\n")
  end
  local before = shown()

  ---@type table<string, any>
  local fields = { location = editor.location, isFrontText = side == "front" }
  for index, line in ipairs(lines) do
    -- The game with one hand sends components.
    fields["text" .. index] = player:can_send("use_item") and line or json.encode(line)
  end
  assert(player:send_packet("update_sign", fields))
  link.closed_editor = editor.serial
  link:settle()

  local data = { sent = true, pos = editor.location, side = side, lines = lines }
  if position then
    data.applied = before == table.concat(lines, "\n")
      or link:await(function()
        return shown() ~= before
      end, NEWS_SECONDS)
    data.shown = describe_sign(bot, position, side).lines
  end
  return data
end

return signs
