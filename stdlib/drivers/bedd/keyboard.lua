-- Keys and typing, and chat by means of both: Be.D.D. has no op for it.
local Turns = require "mcrun.core.turns"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local screen = require "mcrun.drivers.bedd.screen"

---@type BeddRoutes
local routes = {}

---How long the chat gets to close by itself after a line. An Escape that came later would open the
---pause menu.
local CLOSING_SECONDS = 0.5

---Java Edition's names where Be.D.D. has others, and the bindings of Bedrock's default layout.
local KEYS = {
  escape = "ESC",
  backspace = "BACK",
  control = "CTRL",
  equal = "EQUALS",
  ["left.shift"] = "SHIFT",
  ["left.control"] = "CTRL",
  ["left.alt"] = "ALT",
  ["page.up"] = "PGUP",
  ["page.down"] = "PGDN",
  ["grave.accent"] = "GRAVE",
  ["key.forward"] = "W",
  ["key.left"] = "A",
  ["key.back"] = "S",
  ["key.right"] = "D",
  ["key.jump"] = "SPACE",
  ["key.sneak"] = "SHIFT",
  ["key.sprint"] = "CTRL",
  ["key.inventory"] = "E",
  ["key.drop"] = "Q",
  ["key.chat"] = "T",
  ["key.command"] = "SLASH",
}
local MOUSE_BUTTONS = {
  ["mouse.left"] = "left",
  ["mouse.right"] = "right",
  ["mouse.middle"] = "middle",
  ["key.attack"] = "left",
  ["key.use"] = "right",
  ["key.pickitem"] = "middle",
}
local ACTIONS = { tap = "press", press = "down", release = "up" }

---@class BeddState
---@field chatting? Turns

---@param state BeddState
---@param key string in lower case
---@param action "tap"|"press"|"release"
local function strike(state, key, action)
  local button = MOUSE_BUTTONS[key]
  state.link:call(
    button
        and { op = "raw", button = button, action = action == "tap" and "click" or ACTIONS[action] }
      or { op = "key", key = KEYS[key] or key:upper(), action = ACTIONS[action] }
  )
end

---@param input table
---@return string[]
local function read_modifiers(input)
  local given, modifiers = input.modifiers or json.array(), {}
  if not json.is_array(given) then
    read.refuse("modifiers must be a list")
  end
  for index, name in ipairs(given) do
    modifiers[index] = read.choice({ modifier = name }, "modifier", { "shift", "control", "alt" })
  end
  return modifiers
end

routes["/input/key"] = function(state, input)
  local key, modifiers = read.text(input, "key"), read_modifiers(input)
  local action = read.choice(input, "action", { "tap", "press", "release" }, "tap")
  local function strike_modifiers(how)
    for _, modifier in ipairs(modifiers) do
      strike(state, modifier, how)
    end
  end
  if action ~= "release" then
    strike_modifiers("press")
  end
  local was_taken, failure = pcall(strike, state, key:lower(), action)
  if action ~= "press" or not was_taken then
    strike_modifiers("release")
  end
  return was_taken and { key = key, action = action } or error(failure)
end

---@param input table
---@param name string
---@return string
local function read_line(input, name)
  local line = input[name]
  if type(line) ~= "string" or line == "" or line:find("%c") then
    read.refuse("%s must be one line of text", name)
  end
  return line
end

routes["/input/text"] = function(state, input)
  local line, open = read_line(input, "text"), screen.current(state)
  if not open then
    route.refuse(409, "NO_SCREEN", "no screen is open to type into")
  end
  state.link:call { op = "text", text = line }
  return { text = line, screen = open }
end

---@param state BeddState
---@return string? draft nil if no screen with a text box is open
local function chat_draft(state)
  local seen = screen.snapshot(state)
  for _, widget in ipairs(seen.screen and seen.widgets or {}) do
    if widget.type == "TextInput" then
      return widget.value or ""
    end
  end
end

---@param state BeddState
---@param line string
---@return string? problem
local function type_and_send(state, line)
  local function holds(wanted)
    return screen.soon(function()
      return (chat_draft(state) or "") == wanted
    end)
  end
  state.link:call { op = "text", text = line }
  if not holds(line) then
    return ("nothing was sent, since the chat's box holds '%s'"):format(chat_draft(state))
  end
  strike(state, "enter", "tap")
  return not holds("") and "the line stayed in the chat's box" or nil
end

---Each step is seen to have worked, since keys that go astray fail in silence.
---@param state BeddState
---@param line string
local function say(state, line)
  local open = screen.current(state)
  if open then
    route.refuse(409, "busy", open .. " is open, and chat is typed as a player would type it")
  end
  strike(state, "key.chat", "tap")
  if not screen.soon(function()
    return chat_draft(state)
  end) then
    route.refuse(409, "NO_SCREEN", "the key T did not open the chat")
  end
  local problem = type_and_send(state, line)
  if not screen.soon(function()
    return not screen.current(state)
  end, CLOSING_SECONDS) then
    screen.routes["/ui/close"](state, {})
  end
  if problem then
    route.refuse(409, "NOT_SENT", problem)
  end
end

---@param state BeddState
---@param line string
local function say_in_turn(state, line)
  state.chatting = state.chatting or Turns.new()
  state.chatting:take(function()
    say(state, line)
  end)
end

routes["/chat/send"] = function(state, input)
  read.text(input, "message")
  local message = read_line(input, "message")
  say_in_turn(state, message)
  return { sent = message, via = message:find("^/") and "command" or "chat" }
end

routes["/command"] = function(state, input)
  local command = read_line(input, "cmd")
  say_in_turn(state, "/" .. command:gsub("^/", ""))
  return { cmd = command, sent = true }
end

return routes
