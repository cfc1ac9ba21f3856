-- The dialogs that a server has shown since 1.21.6: what they say, and pressing their buttons.
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local locator = require "mcrun.game.locator"
local nbt = require "mcrun.drivers.bot.senses.nbt"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"
local wire = require "mcrun.drivers.bot.senses.wire"

local dialogs = { routes = {}, capabilities = { "dialog" } }

local DEFAULT_TEXT_LENGTH = 32

---What a button has made of the dialog that the server sent last.
---@class BotLink
---@field dialog? {serial: integer, shown?: table}

---@param value any one item, a list of them or nothing
---@return any[]
local function as_list(value)
  local is_list = type(value) == "table" and (value[1] ~= nil or next(value) == nil)
  return is_list and value or { value }
end

---@param holder table
---@return string
local function type_of(holder)
  return (tostring(holder.type):gsub("^minecraft:", ""))
end

---@param player HostBot
---@param reference table|string|integer the dialog itself, or its name or id in the registry
---@return table
local function resolve(player, reference)
  if type(reference) == "table" then
    return reference
  end
  local registry = wire.latest(player, "the registry of dialogs", "registry_data")
  for index, entry in ipairs(registry and registry.entries or {}) do
    if reference == index - 1 or entry.key == locator.qualified(tostring(reference)) then
      if not entry.value then
        local message = "the dialog %s is part of the game, and the bot has no copy of it"
        route.refuse(501, "UNSUPPORTED", message:format(entry.key))
      end
      return entry.value
    end
  end
  return wire.refuse_unknown("the dialog", "the server has not registered " .. reference)
end

---@param link BotLink
---@return table? dialog, integer serial
local function shown(link)
  local player = link:on_screen()
  if not player:can_send("custom_click_action") then
    route.refuse(501, "UNSUPPORTED", "the game has dialogs from 1.21.6 on")
  end
  local packet, serial = wire.latest(player, "the dialog", "show_dialog")
  if not packet or select(2, player:latest("clear_dialog")) > serial then
    return nil, serial
  elseif link.dialog and link.dialog.serial == serial then
    return link.dialog.shown, serial
  end
  -- During configuration there is no registry to refer to, and the field is the dialog itself.
  local field = packet.dialog
  return resolve(player, link:is_held() and field or field.data or field.dialog), serial
end

---@param player HostBot
---@param dialog table
---@return {label: any, action?: table}[]
local function buttons_of(player, dialog)
  local kind, buttons = type_of(dialog), {}
  if kind == "notice" then
    return { dialog.action or { label = "Ok" } }
  elseif kind == "confirmation" then
    return { dialog.yes, dialog.no }
  elseif kind == "server_links" or tostring(dialog.dialogs):find("^#") then
    route.refuse(501, "UNSUPPORTED", "the bot lists neither server links nor tags of dialogs")
  end
  for index, reference in ipairs(as_list(dialog.dialogs)) do
    local listed = resolve(player, reference)
    local action = { type = "show_dialog", dialog = listed }
    buttons[index] = { label = listed.external_title or listed.title, action = action }
  end
  for _, button in ipairs(as_list(dialog.actions)) do
    buttons[#buttons + 1] = button
  end
  buttons[#buttons + 1] = dialog.exit_action
  return buttons
end

---@param input table of a dialog
---@return table description with the value that it has at first
local function describe_input(input)
  local kind = type_of(input)
  local described = { key = input.key, type = kind, label = wire.plain(input.label) }
  if kind == "boolean" then
    described.value = (input.initial or 0) ~= 0
  elseif kind == "number_range" then
    described.min = math.min(input.start, input["end"])
    described.max = math.max(input.start, input["end"])
    described.value = input.initial or (input.start + input["end"]) / 2
  elseif kind == "single_option" then
    described.options = json.array()
    for index, option in ipairs(as_list(input.options)) do
      -- A list of strings and compounds wraps the strings.
      described.options[index] = option.id or option[""] or option
      if index == 1 or (option.initial or 0) ~= 0 then
        described.value = described.options[index]
      end
    end
  else
    described.value = input.initial or ""
    described.maxLength = input.max_length or DEFAULT_TEXT_LENGTH
  end
  return described
end

---@param bot BotDriver
dialogs.routes["/dialog"] = function(bot)
  local dialog = shown(bot.link)
  if not dialog then
    return { open = false }
  end
  local body, inputs, buttons = json.array(), json.array(), json.array()
  for index, part in ipairs(as_list(dialog.body)) do
    local message = part.description or part
    body[index] = wire.plain(message.contents or part.description)
  end
  for index, input in ipairs(as_list(dialog.inputs)) do
    inputs[index] = describe_input(input)
  end
  for index, button in ipairs(buttons_of(bot.link.player, dialog)) do
    buttons[index] = wire.plain(button.label)
  end
  return wire.presentable {
    open = true,
    type = type_of(dialog),
    title = wire.plain(dialog.title),
    body = body,
    inputs = inputs,
    buttons = buttons,
  }
end

---Whether a player could have entered it.
---@param described table
---@param value any
---@return boolean
local function can_hold(described, value)
  if type(value) ~= type(described.value) then
    return false
  end
  for _, option in ipairs(described.options or {}) do
    if option == value then
      return true
    end
  end
  return described.type == "boolean"
    or described.min and value >= described.min and value <= described.max
    or described.maxLength and (utf8.len(value) or math.huge) <= described.maxLength
end

---@param dialog table
---@param given table<string, any>
---@return table<string, any> values, table<string, string> as_text for a command's template
local function fill_in(dialog, given)
  local values, as_text = {}, {}
  for _, input in ipairs(as_list(dialog.inputs)) do
    local described, value = describe_input(input), given[input.key]
    if value == nil then
      value = described.value
    elseif not can_hold(described, value) then
      read.refuse("%s does not fit the input %s", inspect(value), inspect(described))
    end
    if type(value) == "boolean" then
      values[input.key] = value
      as_text[input.key] = input[value and "on_true" or "on_false"] or tostring(value)
    elseif type(value) == "number" then
      values[input.key] = value + 0.0
      as_text[input.key] = tostring(math.tointeger(value) or value)
    else
      values[input.key] = value
      as_text[input.key] = described.options and value or value:gsub("[\\\"']", "\\%0")
    end
  end
  for key in pairs(given) do
    if values[key] == nil then
      read.refuse("the dialog has no input '%s'%s", key, text.suggestion(key, values))
    end
  end
  return values, as_text
end

---Tells the server what the action has for it. Others, such as opening a link, end at the player.
---@param bot BotDriver
---@param action table
---@param values table<string, any>
---@param as_text table<string, string>
local function perform(bot, action, values, as_text)
  local kind = type_of(action)
  if kind == "run_command" or kind == "dynamic/run_command" then
    if bot.link:is_held() then
      read.refuse("the game runs no command for a player that is not yet in a world")
    end
    local command = action.command or action.template:gsub("%$%(([%w_]+)%)", as_text)
    bot.routes["/command"](bot, { cmd = command })
  elseif kind == "custom" or kind == "dynamic/custom" then
    for key, value in pairs(action.additions or {}) do
      if values[key] == nil then
        values[key] = value
      end
    end
    local payload = nbt.encode(kind == "dynamic/custom" and values or action.payload)
    local fields = { id = locator.qualified(action.id), payload = payload }
    assert(bot.link.player:send_packet("custom_click_action", fields))
    bot.link:settle()
  end
end

---@param bot BotDriver
dialogs.routes["/dialog/click"] = function(bot, input)
  local place = read.has(input, "index") and read.integer(input, "index", 0, math.maxinteger)
  local label, given = not place and read.text(input, "button"), input.inputs or {}
  if type(given) ~= "table" then
    read.refuse("inputs must be an object")
  end
  local link = bot.link
  local dialog, serial = shown(link)
  if not dialog then
    return route.refuse(404, "TARGET_NOT_FOUND", "no dialog is open")
  end
  local labels = {}
  for index, button in ipairs(buttons_of(link.player, dialog)) do
    labels[index] = wire.plain(button.label)
    if index - 1 == place or label and labels[index] == text.plain(label) then
      local action, values, as_text = button.action or {}, fill_in(dialog, given)
      local following = type_of(action) == "show_dialog" and resolve(link.player, action.dialog)
      perform(bot, action, values, as_text)
      link.dialog =
        { serial = serial, shown = following or dialog.after_action == "none" and dialog or nil }
      return { clicked = true, button = labels[index], action = action.type and type_of(action) }
    end
  end
  local message = ("the dialog has no button %s, only %s"):format(
    inspect(label or place),
    inspect(labels)
  )
  return route.refuse(404, "TARGET_NOT_FOUND", message)
end

return dialogs
