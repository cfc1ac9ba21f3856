-- The arguments by which an allowed function would reach beyond the game.
local Attempt = require "mcrun.test.attempt"
local allowed = require "mcrun.api.confined.allowed"
local errors = require "mcrun.core.errors"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local url = require "mcrun.game.url"

local guards = {}

local WITHHELD = "%s is withheld: confined Lua reaches the game, but no file, process or address"
local LOOPBACK = { ["127.0.0.1"] = true, localhost = true }

---@param what string
---@return any # nothing: it raises
function guards.withhold(what)
  errors.raise("misuse", WITHHELD, what)
end

---@param side any
local function refuse_url(side)
  if type(side) == "string" and text.contains(side, "://") then
    guards.withhold("a URL in place of a side")
  end
end

---@param id any
local function refuse_service(id)
  local member = Attempt.current.game:member(id)
  if member and member.role == "service" then
    guards.withhold(("a command to the service %s"):format(id))
  end
end

---@param options table any that is passed to the host
function guards.options(options)
  refuse_url(options.side)
end

---@param class string
---@param name string
---@param receiver table
function guards.method(class, name, receiver)
  if class == "server" and not allowed.FOR_SERVICES[name] then
    refuse_service(receiver.id)
  end
end

---@param target any
---@param path any
local function check_request(target, path)
  refuse_url(target)
  refuse_service(type(target) == "table" and target.id or target)
  local route = type(path) == "string" and url.route(path)
  if route and not allowed.ROUTES[route] then
    guards.withhold("the route " .. route)
  end
end

---@param options any
local function check_join(options)
  if type(options) == "table" and options.address ~= nil then
    guards.withhold("a bot's address")
  end
end

---By the name of the function; each sees its arguments.
---@type table<string, fun(...: any)>
guards.FUNCTIONS = {
  ["probe.connect"] = check_request,
  ["probe.get"] = check_request,
  ["probe.post"] = check_request,
  ["probe.request"] = function(target, _, path)
    check_request(target, path)
  end,
  arena = function(options)
    if type(options) == "table" and options.structure ~= nil then
      guards.withhold("an arena's structure file")
    elseif type(options) == "table" and type(options.server) == "table" then
      refuse_service(options.server.id)
    end
  end,
  bot = check_join,
  bots = function(_, options)
    check_join(options)
  end,
  spawn = function(what)
    if type(what) ~= "function" then
      guards.withhold("spawning a process")
    end
  end,
}

---@param game Game
---@param host string
---@param port integer
---@return boolean
local function belongs_to(game, host, port)
  local addresses = { game.address }
  for _, member in ipairs(game.members) do
    local address = member.instance.address or { host = "127.0.0.1", port = member.port }
    addresses[#addresses + 1] = member.role ~= "service" and address or nil
  end
  for _, address in ipairs(addresses) do
    local is_same_host = host == address.host or LOOPBACK[host] and LOOPBACK[address.host]
    if is_same_host and port == address.port then
      return true
    end
  end
  return false
end

---An operator can have the server send a player to any address. In all the tests of the file that
---calls this, a bot goes only to the game's own.
function guards.watch_transfers()
  local file = Attempt.current.file
  timeline.on("transfer", function(event)
    local attempt = Attempt.current
    if
      attempt
      and attempt.file == file
      and not belongs_to(attempt.game, event.host, event.port)
    then
      local side, what = attempt.game.sides[event.side], "a transfer to %s:%s"
      -- At once: the bot connects as soon as this callback has returned to the loop.
      side.state.link:close()
      side:lost(WITHHELD:format(what:format(event.host, event.port)))
    end
  end)
end

return guards
