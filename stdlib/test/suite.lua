-- The tests and hooks of one scenario file, and the order in which they run.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local Tries = require "mcrun.test.tries"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local randomness = require "mcrun.test.randomness"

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
---@field selects fun(name: string): boolean
---@field carries_on fun(verdict: string): boolean told every verdict; false ends the run

---@class Test
---@field name string
---@field body function
---@field timeout? number

---@class Suite
---@field private options SuiteOptions
---@field private tests Test[]
---@field private hooks table<string, function[]>
---@field private is_loading boolean
---@field private owner Owner
---@field private test_seed integer
---@field private is_random? boolean the set-up has drawn a random number
local Suite = {}
Suite.__index = Suite

---@param options SuiteOptions
---@return Suite
function Suite.new(options)
  local self = { options = options, tests = {}, hooks = {}, is_loading = true, owner = Owner.new() }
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
  ---@param options {timeout?: number}|function|nil
  ---@param body? function
  function globals.test(name, options, body)
    self:check_loading("test")
    if body == nil then
      options, body = nil, options
    end
    table.insert(self.tests, {
      name = arguments.check(name, "string", "a test's name"),
      timeout = arguments.options(options, { timeout = "seconds" }, "test").timeout,
      body = arguments.check(body, "function", "a test's body"),
    })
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
---@param limit? number
---@param tries? Tries
---@return Attempt
function Suite:begin(name, owner, limit, tries)
  local options = self.options
  limit = options.timeout or limit or DEFAULT_LIMIT_SECONDS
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
  attempt.is_random = self.is_random or select(2, randomness.finish())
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

---@private
---@param test Test
---@param tries Tries
---@return Attempt unfinished
function Suite:try(test, tries)
  local attempt = self:begin(test.name, Owner.new(), test.timeout, tries)
  randomness.restart(self.test_seed, test.name, tries:round())
  attempt:run(function()
    for _, hook in ipairs(self.hooks.before_each) do
      hook()
    end
    test.body()
  end)
  self:run_after(attempt, "after_each")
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

---@param chunk function the file, with `globals` in its environment
---@param tries Tries of the file's top level
---@return boolean again whether the file is to be loaded and run once more
function Suite:run(chunk, tries)
  local options = self.options
  local setup = self:begin(options.name, self.owner, nil, tries)
  randomness.restart(options.seed, files.name_of(options.path), tries:round())
  local is_set_up = setup:run(chunk)
  self.is_loading = false
  if #self.tests == 0 then
    local again = self:finish_as_one_test(setup, tries)
    options.carries_on(not again and tries.trouble or "pass")
    return again
  end

  local selected = {}
  for _, test in ipairs(self.tests) do
    selected[#selected + 1] = options.selects(test.name) and test or nil
  end
  local runs_hooks = is_set_up and #selected > 0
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
  for _, test in ipairs(selected) do
    if carries_on and not options.is_over() then
      carries_on =
        options.carries_on(setup.worst and self:skip_test(test, setup) or self:run_test(test))
    end
  end
  self:tear_down(runs_hooks)
  return again and not options.is_over()
end

return Suite
