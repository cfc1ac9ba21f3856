-- Runs the probe API's contract against the sides of a game. Each route is one test.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local contract = require "mcrun.cli.conform.contract"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local refusals = require "mcrun.cli.conform.refusals"
local spec = require "mcrun.cli.conform.spec"
local text = require "mcrun.core.text"

local ROUTE_SECONDS = 60
local GUARDS = "(guards)"

---@class RouteResult
---@field route string
---@field result "passed"|"failed"|"known difference"|"not checked"|"not declared"
---@field detail? string what was checked, or why not, or what went wrong

---@class SideResult
---@field side string
---@field driver string
---@field routes RouteResult[]

---A side to check, and where.
---@alias Part {subject: Subject, stage: Stage}

---@class Conformance
---@field sides SideResult[]
---@field private game Game
---@field private options Options
---@field private is_broken? boolean the game has gone, or never came
local Conformance = {}
Conformance.__index = Conformance

---@param game Game
---@param options Options
---@return Conformance
function Conformance.new(game, options)
  local self = { game = game, options = options, sides = json.array() }
  return setmetatable(self, Conformance)
end

---@private
---@param name string
---@param body function
---@return Attempt unfinished
function Conformance:attempt(name, body)
  local attempt = Attempt.begin {
    name = name,
    file = "conform",
    game = self.game,
    owner = Owner.new(),
    limit = self.options.timeout or ROUTE_SECONDS,
  }
  attempt:run(body)
  attempt:clean_up()
  for _, side in pairs(self.game.sides) do
    self.is_broken = self.is_broken or side.broken and attempt:has_failed()
  end
  return attempt
end

---@param subject Subject
---@param stage Stage
---@param path string
---@param progress {refused: integer}
---@return string does what has been seen to work
local function check_route(subject, stage, path, progress)
  local check = contract.find(path, subject.kind)
  if not spec.operation(path, subject.kind) then
    Subject.cannot_check("openapi.yaml does not describe it for a %s", subject.kind)
  elseif check.is_off_limits then
    Subject.cannot_check("%s", check.why_not)
  elseif subject.kind == "client" and not check.works_in_menu and not subject.status.inWorld then
    Subject.cannot_check("the client is in no world; join one first")
  end
  local _, failure = xpcall(check.run or function() end, errors.catch, subject, stage)
  if failure and failure.kind ~= "skip" and failure.kind ~= "unsupported" then
    error(failure)
  end
  -- While the stage still stands, so that a request which is wrongly obeyed does no harm.
  local sample = check.sample
  if type(sample) == "function" then
    sample = sample(stage, subject)
  end
  if subject.declared[path] then
    progress.refused = refusals.check_malformed(subject, path, sample or {}, check.only_reads)
  end
  if failure then
    Subject.cannot_check("%s", failure.message)
  end
  return check.does or Subject.cannot_check("%s", check.why_not) --[[@as string]]
end

---@param subject Subject
---@return string does
local function check_guards(subject)
  local paths = { "/status" }
  for _, path in ipairs(text.sorted_keys(subject.declared)) do
    local operation = spec.operation(path, subject.kind)
    local takes_body = operation and operation.method == "POST" and next(operation.inputs)
    local is_harmless = operation and contract.find(path, subject.kind).only_reads or takes_body
    paths[#paths + 1] = is_harmless and not subject.failed[path] and path ~= "/status" and path
      or nil
  end
  refusals.check_guards(subject, paths)
  return ("refuses no token, a wrong one, an Origin and a foreign Host on %d routes"):format(#paths)
end

---@param differences string[]
---@return string
local function each_once(differences)
  local seen = {}
  for _, difference in ipairs(differences) do
    seen[difference] = true
  end
  return table.concat(text.sorted_keys(seen), "; ")
end

---@private
---@param subject Subject
---@param stage Stage
---@param path string
---@return RouteResult
function Conformance:check(subject, stage, path)
  local progress, does = { refused = 0 }, nil
  subject.differences = {}
  local attempt = self:attempt(subject.side.id .. " " .. path, function()
    if path == GUARDS then
      does = check_guards(subject)
    elseif not subject.declared[path] then
      Subject.cannot_check("not declared")
    else
      does = check_route(subject, stage, path, progress)
    end
  end)
  local verdict, row = attempt:finish(true), { route = path }
  local refused = progress.refused > 0 and ("; refuses %d malformed"):format(progress.refused) or ""
  if verdict ~= "pass" and verdict ~= "skipped" then
    subject.failed[path] = true
    row.result, row.detail = "failed", tostring(attempt.worst or "nothing was checked")
  elseif path ~= GUARDS and not subject.declared[path] then
    row.result = "not declared"
  elseif verdict == "skipped" then
    row.result, row.detail = "not checked", attempt.worst.message .. refused
  elseif subject.differences[1] then
    row.result, row.detail = "known difference", "the mod " .. each_once(subject.differences)
  else
    row.result, row.detail = "passed", does .. refused
  end
  return row
end

---@param subject Subject
---@param stage Stage
function Conformance:check_side(subject, stage)
  local side, rows, filter = subject.side, json.array(), self.options.filter
  local driver = subject.is_mod and "the mcdev_probe mod" or side.driver.name
  table.insert(self.sides, { side = side.id, driver = driver, routes = rows })
  local paths = contract.order(subject)
  paths[#paths + 1] = side.driver.name == "probe" and GUARDS or nil
  for _, path in ipairs(paths) do
    if Attempt.is_hurried or self.is_broken then
      break
    elseif not filter or filter:find(path) then
      rows[#rows + 1] = self:check(subject, stage, path)
      self.is_broken = self.is_broken or self.options.bail and subject.failed[path]
    end
  end
  table.sort(rows, function(a, b)
    return a.route < b.route
  end)
end

---A server that is checked alone gets a bot, if there is a way in.
---@private
---@return Side? player, string why_none
function Conformance:find_client()
  local game = self.game
  if game:is_planned("client") then
    return game:side("client"), "the client is in no world, or does not tell its player's name"
  elseif not game.address or self.options.player or self.options.client == "none" then
    return nil, "needs a player: give --address HOST:PORT for a bot, or --player NAME"
  end
  local _, failure = xpcall(function()
    game:join("client", { name = Stage.OWN_PLAYER })
  end, errors.catch)
  if failure and failure.kind ~= "environment" then
    error(failure)
  end
  return game.sides.client, "needs a player, and " .. tostring(failure)
end

---@private
---@return Part[]
function Conformance:cast()
  local game, wanted, parts = self.game, self.options.side or "both", {}
  game:ensure()
  local player, no_player = self:find_client()
  local client = player and Subject.new(player)
  local name = client and client.status.inWorld and client.status.player or nil

  local servers = {}
  for _, side in ipairs(game:servers()) do
    servers[#servers + 1] = Subject.new(side)
  end
  for _, server in ipairs(wanted ~= "client" and servers or {}) do
    local lent = self.options.player or name
    local cast = { server = server, client = lent == name and client or nil }
    cast.player, cast.no_player = lent, no_player
    parts[#parts + 1] = { subject = server, stage = Stage.new(cast) }
  end
  if client and wanted ~= "server" and game:is_planned("client") then
    local cast = { server = servers[1], client = client, player = name, no_player = no_player }
    parts[#parts + 1] = { subject = client, stage = Stage.new(cast) }
  end
  if not parts[1] then
    local what = wanted == "both" and "side named server or client" or wanted
    errors.raise("usage", "there is no %s to check (%s)", what, game.plan.label)
  end
  return parts
end

---Starts the game or attaches to it. If that fails, it is reported as a test.
---@return Part[]
function Conformance:reach()
  local parts = {}
  local attempt = self:attempt("reaching the game", function()
    parts = self:cast()
  end)
  attempt:finish(false)
  return parts
end

return Conformance
