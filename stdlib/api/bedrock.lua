-- What only Bedrock has: Be.D.D.'s own ops, and further clients.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Side = require "mcrun.game.side"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local operators = require "mcrun.game.operators"
local reply = require "mcrun.game.reply"
local sides = require "mcrun.api.sides"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

local bedrock = {}

local OP_ROUTE = "/bedd/op"
local OP_OPTIONS = { timeout = "seconds" }
local CLIENT_OPTIONS =
  { name = "string", slot = "number", instance = "string", attach = "string", op = "boolean" }

---Sends any of Be.D.D.'s ops to a side on Bedrock, and raises unless the reply says `ok`.
---@param self SideHandle
---@param name string
---@param fields? table
---@param options? {timeout?: number}
---@return table reply
function bedrock.op(self, name, fields, options)
  local side = sides.resolve(self)
  if side.driver.name ~= "bedd" then
    local message = "%s has the %s driver, and ops are the bedd driver's"
    errors.raise("unsupported", message, side.id, side.driver.name)
  end
  local body = { op = arguments.check(name, "string", "an op's name") }
  if fields ~= nil then
    body = tables.merge({}, arguments.check(fields, "table", "an op's fields"), body)
  end
  local answer = side:request {
    side = side.id,
    method = "POST",
    path = OP_ROUTE,
    route = OP_ROUTE,
    body = json.encode(body),
    fields = body,
    timeout = options and arguments.options(options, OP_OPTIONS, "bedd").timeout
      or Side.DEFAULT_TIMEOUT,
  }
  return answer.data or error(reply.refusal(answer, "script"))
end

---@class BedrockClientOptions
---@field name string its side's, not its player's
---@field slot? integer
---@field instance? string Be.D.D.'s name for it
---@field attach? string the pid, instance or label of one that runs
---@field op? boolean

---@param options BedrockClientOptions
local function check_choice(options)
  local settings = require "mcrun.game.bedrock.settings"
  if #tables.joined({ options.slot }, { options.instance }, { options.attach }) ~= 1 then
    errors.raise("misuse", "bedrock_client needs one of slot, instance and attach")
  end
  local key = options.slot and "slot" or "instance"
  local rule = options.slot and settings.slot or settings.name
  local is_sound, outcome = pcall(rule, options[key] or "none", "bedrock_client's " .. key)
  if not is_sound then
    errors.raise("misuse", "%s", outcome)
  end
end

---Starts one more Bedrock client, which joins where `client` does and is stopped when the test
---ends. With `attach` it takes one that runs, and leaves it running.
---@param options BedrockClientOptions
---@return Player
function bedrock.client(options)
  options = arguments.options(options, CLIENT_OPTIONS, "bedrock_client")
  local name = arguments.check(options.name, "string", "bedrock_client's name")
  check_choice(options)
  local game = Attempt.current.game
  if not game.plan.bedrock then
    errors.raise("unsupported", "bedrock_client needs a run on Bedrock (%s)", game.plan.label)
  end
  game:ensure()
  if game.sides[name] or name == "server" or name == "client" then
    errors.raise("misuse", "there already is a side named '%s'", name)
  end

  local games = require("mcrun.game.bedrock").of(game)
  local function leave()
    local side = game.sides[name]
    operators.revoke(game, side)
    game.sides[name] = nil
    side:close()
    games:stop(name)
  end
  Owner.current().closers[leave] = true
  local _ <close> = task.outside_deadlines()
  local side = games:open(name, options)
  games:arrive(side)
  if options.op and not side.player then
    errors.raise("unsupported", "%s cannot be made an operator: no server told its name", name)
  elseif options.op then
    operators.grant(game, side)
  end
  return require("mcrun.api.player").new(name, side)
end

return bedrock
