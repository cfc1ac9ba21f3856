-- The tests and hooks of one scenario file, and the order in which they run.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Tries = require "mcrun.test.tries"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local needs = require "mcrun.test.needs"
local randomness = require "mcrun.test.randomness"
local tables = require "mcrun.core.tables"
local traits = require "mcrun.test.traits"

local DEFAULT_LIMIT_SECONDS = 300
local HOOKS = { "before_all", "before_each", "after_each", "after_all" }

---@class SuiteOptions
---@field path string
---@field name string of the test, when the file is one
---@field game Game
---@field timeout? number from the command line, which outranks a test's own
---@field seed integer
---@field rounds? integer
---@field retries? integer
---@field is_over fun(): boolean
---@field shuffles? boolean
---@field selects fun(name: string, tags?: string[]): boolean
---@field renew_game fun(): Game?, string? ends the game and gives a fresh one, or says why not
---@field carries_on fun(verdict: string): boolean told every verdict; false ends the run

---@class Test: Traits
---@field name string
---@field body function

---@class Suite
---@field private options SuiteOptions
---@field private tests Test[]
---@field private defaults Traits
---@field private hooks table<string, function[]>
---@field private is_loading boolean
---@field private owner Owner
---@field private test_seed integer
---@field private is_random? boolean the set-up has drawn a random number
local Suite = {}
Suite.__index = Suite

---The one whose file's top level is running.
---@type Suite?
Suite.loading = nil

---@param options SuiteOptions
---@return Suite
function Suite.new(options)
  local self = { options = options, tests = {}, hooks = {}, is_loading = true, owner = Owner.new() }
  self.defaults = traits.NONE
  for _, name in ipairs(HOOKS) do
    self.hooks[name] = {}
  end
  return setmetatable(self, Suite)
end

---@private
---@param caller string
function Suite:check_loading(caller)
  if not self.is_loading then
    errors.raise("misuse", "%s() belongs at the top of the file; inside a test, use step()", caller)
  end
end

---@return table<string, any> globals `test` and the hooks
function Suite:globals()
  local globals = {}
  ---Declares a test. It passes if at least one check ran and all of them held.
  ---@param name string
  ---@param options TestOptions|function|nil
  ---@param body? function
  function globals.test(name, options, body)
    self:check_loading("test")
    if body == nil then
      options, body = nil, options
    end
    local test = {
      name = arguments.check(name, "string", "a test's name"),
      body = arguments.check(body, "function", "a test's body"),
    }
    ---@cast options TestOptions?
    table.insert(self.tests, tables.merge(test, traits.read(options, self.defaults, "test")))
  end
  ---Options for the tests that follow in this file. A test's own tags and requirements add to them.
  ---@param options TestOptions
  function globals.test_defaults(options)
    self:check_loading("test_defaults")
    self.defaults = traits.read(options, traits.NONE, "test_defaults")
  end
  for name, list in pairs(self.hooks) do
    ---A hook of this file. The `_all` ones run once around its tests, the `_each` ones around each;
    ---the `after_` ones run whatever has failed.
    ---@param hook function
    globals[name] = function(hook)
      self:check_loading(name)
      table.insert(list, arguments.check(hook, "function", name .. "'s argument"))
    end
  end
  return globals
end

---@private
---@param name string
---@param owner Owner
---@param test? Test
---@param tries? Tries
---@return Attempt
function Suite:begin(name, owner, test, tries)
  local options = self.options
  local limit = options.timeout or test and test.timeout or DEFAULT_LIMIT_SECONDS
  options.game:recast(test ~= nil and test.isolate == "player")
  return Attempt.begin {
    name = name,
    file = options.path,
    game = options.game,
    owner = owner,
    limit = limit,
    seed = options.seed,
    number = tries and tries.number > 1 and tries.number or nil,
  }
end

---@private
---@param attempt Attempt
---@param tries Tries
---@return boolean again whether the test gets another attempt
function Suite:finish(attempt, tries)
  local again = tries:add(attempt:verdict()) and not self.options.is_over()
  attempt:finish(true, again)
  return again
end

---@private
---@param attempt Attempt
function Suite:clean_up(attempt)
  attempt:clean_up()
  attempt.is_random = self.options.shuffles or self.is_random or select(2, randomness.finish())
end

---Runs the hooks that come after something, last one first, whatever has failed.
---@private
---@param attempt Attempt
---@param name string
function Suite:run_after(attempt, name)
  for index = #self.hooks[name], 1, -1 do
    attempt:run(self.hooks[name][index], name)
  end
end

---Gives a test the game that it has asked for.
---@private
---@param test Test
---@return string? reason why it cannot have that
function Suite:isolate(test)
  local options = self.options
  local plan = options.game.plan
  if test.isolate == "server" then
    local game, reason = options.renew_game()
    options.game = game or options.game
    return reason and "a game that mcrun can start afresh, and " .. reason
  elseif test.isolate and (plan.has_real_client or plan.bedrock or plan.probes.client) then
    return "the bot as the client, and this run has a real one"
  end
end

---A test with a server of its own has the file's `_all` hooks to itself as well.
---@private
---@param attempt Attempt
---@param test Test
function Suite:run_with_hooks(attempt, test)
  local is_alone, is_set_up = test.isolate == "server", true
  for _, hook in ipairs(is_alone and self.hooks.before_all or {}) do
    is_set_up = is_set_up and attempt:run(hook, "before_all")
  end
  if is_set_up then
    -- What they checked does not speak for the test.
    attempt.checks = 0
    attempt:run(function()
      for _, hook in ipairs(self.hooks.before_each) do
        hook()
      end
      test.body()
    end)
    self:run_after(attempt, "after_each")
  end
  if is_alone then
    local checks = attempt.checks
    self:run_after(attempt, "after_all")
    attempt.checks = checks
  end
end

---@private
---@param test Test
---@param tries Tries
---@return Attempt unfinished
function Suite:try(test, tries)
  local obstacle = self:isolate(test)
  local attempt = self:begin(test.name, Owner.new(), test, tries)
  randomness.restart(self.test_seed, test.name, tries:round())
  local can_run = not obstacle and not test.requires[1]
    or attempt:run(function()
      if obstacle then
        errors.raise("unsupported", 'isolate = "%s" needs %s', test.isolate, obstacle)
      end
      needs.check(attempt.game, test.requires)
    end)
  if can_run then
    self:run_with_hooks(attempt, test)
  end
  self:clean_up(attempt)
  return attempt
end

---@private
---@param test Test
---@return string verdict
function Suite:run_test(test)
  local tries = Tries.new(self.options.rounds, self.options.retries)
  repeat
    local again = self:finish(self:try(test, tries), tries)
  until not again
  return tries.trouble or "pass"
end

---@private
---@param test Test
---@param setup Attempt
---@return string verdict
function Suite:skip_test(test, setup)
  local attempt = self:begin(test.name, self.owner)
  local reason = setup:has_failed() and "the file's set-up failed" or setup.worst.message
  attempt:fail(errors.new("skip", reason))
  return attempt:finish(true)
end

---The file had no `test`, so what has run was the test.
---@private
---@param attempt Attempt
---@param tries Tries
---@return boolean again
function Suite:finish_as_one_test(attempt, tries)
  if not attempt.worst and #self.hooks.before_all + #self.hooks.before_each > 0 then
    attempt:fail(errors.new("misuse", "before_all and before_each need a test() to come before"))
  elseif not attempt.worst and self.defaults ~= traits.NONE then
    attempt:fail(errors.new("misuse", "test_defaults() needs a test() to apply to"))
  end
  self:run_after(attempt, "after_each")
  self:run_after(attempt, "after_all")
  self:clean_up(attempt)
  if self.options.selects(self.options.name) or attempt:has_failed() or tries.number > 1 then
    return self:finish(attempt, tries)
  end
  attempt:finish(false)
  return false
end

---A set-up is reported only if one of its attempts has failed.
---@private
---@param setup Attempt
---@param tries Tries
---@return boolean again
function Suite:finish_setup(setup, tries)
  if setup:has_failed() then
    return self:finish(setup, tries)
  end
  -- To get through is all that is asked of it.
  setup.checks = math.max(setup.checks, 1)
  setup:finish(tries.number > 1)
  return false
end

---The first test would find it running again, and pass without the fault that it is about.
---@param setup Attempt
local function refuse_servers_left_down(setup)
  local id = not setup.worst and setup.game:taken_down()
  if id then
    local message = "the set-up leaves %s down, but each test starts it again; use before_each"
    setup:fail(errors.new("misuse", message:format(id), { frames = {} }))
  end
end

---@private
---@param runs_hooks boolean
function Suite:tear_down(runs_hooks)
  local teardown = self:begin(self.options.name .. ", after all its tests", self.owner)
  randomness.restart(self.test_seed, "", 0)
  if runs_hooks then
    self:run_after(teardown, "after_all")
  end
  self:clean_up(teardown)
  local verdict = teardown:finish(false)
  self.options.carries_on(teardown:has_failed() and verdict or "pass")
end

---@private
---@return Test[] shared, Test[] alone those of the selected tests that get a server each
function Suite:select()
  local options, selected, shared, alone = self.options, {}, {}, {}
  for _, test in ipairs(self.tests) do
    selected[#selected + 1] = options.selects(test.name, test.tags) and test or nil
  end
  if options.shuffles then
    randomness.shuffle(selected, options.seed, function(test)
      return files.name_of(options.path) .. " " .. test.name
    end)
  end
  for _, test in ipairs(selected) do
    table.insert(test.isolate == "server" and alone or shared, test)
  end
  return shared, alone
end

---@private
---@param tests Test[]
---@param setup Attempt
function Suite:run_tests(tests, setup)
  for _, test in ipairs(tests) do
    if not self.options.is_over() then
      self.options.carries_on(setup.worst and self:skip_test(test, setup) or self:run_test(test))
    end
  end
end

---@param chunk function the file, with `globals` in its environment
---@param tries Tries of the file's top level
---@return boolean again whether the file is to be loaded and run once more
function Suite:run(chunk, tries)
  local options = self.options
  local setup = self:begin(options.name, self.owner, nil, tries)
  randomness.begin_file(options.seed, files.name_of(options.path), tries:round())
  Suite.loading = self
  local is_set_up = setup:run(chunk)
  self.is_loading, Suite.loading = false, nil
  if #self.tests == 0 then
    local again = self:finish_as_one_test(setup, tries)
    options.carries_on(not again and tries.trouble or "pass")
    return again
  end

  local shared, alone = self:select()
  local runs_hooks = is_set_up and #shared > 0
  for _, hook in ipairs(runs_hooks and self.hooks.before_all or {}) do
    is_set_up = is_set_up and setup:run(hook, "before_all")
  end
  setup:settle()
  refuse_servers_left_down(setup)
  -- Drawn, so that a file which calls math.randomseed itself decides for its tests.
  self.test_seed, self.is_random = randomness.finish()
  setup.is_random = self.is_random
  local again = self:finish_setup(setup, tries)

  local carries_on = not again and options.carries_on(tries.trouble or "pass")
  self:run_tests(carries_on and shared or {}, setup)
  self:tear_down(runs_hooks)
  self:run_tests(carries_on and alone or {}, setup)
  return again and not options.is_over()
end

return Suite
