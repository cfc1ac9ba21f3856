-- The globals of a network: `servers` and `link`.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Server = require "mcrun.api.server"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local text = require "mcrun.core.text"

local network = {}

---@return table<string, Server>
local function handles()
  local game, all = Attempt.current.game, {}
  for _, member in ipairs(game.members) do
    all[member.id] = Server.new(member.id)
  end
  for id in pairs(game.plan.probes) do
    all[id] = id ~= "client" and Server.new(id) or nil
  end
  return all
end

---The servers, proxies and services of a network, by name.
---@type table<string, Server>
network.servers = setmetatable({}, {
  __index = function(_, name)
    local all = handles()
    if not all[name] then
      local kind = Attempt.current.game.plan.instance and "misuse" or "unsupported"
      local message = "this run has no server '%s' (%s)%s"
      errors.raise(kind, message, name, Attempt.current.game.plan.label, text.suggestion(name, all))
    end
    return all[name]
  end,
  __pairs = function()
    local all, index = handles(), 0
    local names = text.sorted_keys(all)
    return function()
      index = index + 1
      return names[index], all[names[index]]
    end
  end,
})

---The connections between two parts of a network. A fault ends with the test.
---@class Link
---@field package links Links
---@field package names string[]
local Link = { __name = "link" }
Link.__index = Link

function Link:__tostring()
  return ("<link %s>"):format(table.concat(self.names, ", "))
end

---@type table<string, Fault> by the link's name
local in_force = {}

---Afterwards each is as it was before, so a fault from before_all outlasts a test's own.
---@param link Link
---@param fault Fault
local function set(link, fault)
  for _, name in ipairs(link.names) do
    local earlier = in_force[name]
    table.insert(Owner.current().deferred, function()
      in_force[name] = earlier
      link.links:set(name, earlier or {})
    end)
    in_force[name] = fault
    link.links:set(name, fault)
  end
end

---Holds everything back for this long, each way.
---@param seconds number
function Link:delay(seconds)
  if arguments.check(seconds, "seconds", "a delay") == math.huge then
    errors.raise("misuse", "a delay has an end; cut { silent = true } holds everything back")
  end
  set(self, { delay = seconds })
end

---Closes its connections and refuses new ones.
---@param options? {silent?: boolean} `silent` leaves them open and carries nothing, as a pulled cable does
function Link:cut(options)
  set(self, {
    cut = arguments.options(options, { silent = "boolean" }, "cut").silent and "silent" or "reset",
  })
end

---Ends its delay or cut. What it held back arrives.
function Link:restore()
  set(self, {})
end

---@param party string|SideHandle
---@param game Game
---@return string
local function id_of(party, game)
  local id = type(arguments.check(party, "string|table", "an end of a link")) == "table"
      and party.id
    or party
  return id == "server" and game.server_id or id --[[@as string]]
end

---The link between two servers, proxies or services, or between the players ("client") and one.
---@param one string|SideHandle
---@param other? string|SideHandle without it, all the links of the first
---@return Link
function network.link(one, other)
  local game = Attempt.current.game
  game:ensure()
  if not game.network then
    errors.raise("unsupported", "links are those of a network, and this is %s", game.plan.label)
  end
  local links = game.network.links
  return setmetatable(
    { links = links, names = links:between(id_of(one, game), other and id_of(other, game)) },
    Link
  )
end

return network
