-- Has a model pick one of the author's choices. Nothing else that it says gets out.
local Conversation = require "mcrun.agent.conversation"
local Endpoint = require "mcrun.agent.endpoint"
local Script = require "mcrun.agent.script"
local casting = require "mcrun.agent.casting"
local parameters = require "mcrun.agent.tools.parameters"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local tools = require "mcrun.agent.tools"

local MOST_TRIES, MOST_TOKENS = 2, 20000
local SYSTEM = 'Call the tool "pick" with the choice that fits best, or with "none". The choices:'

---@param options ChoiceOptions
---@return string? choice
return function(options)
  options = casting.choice_options(options)
  local names, lines, choice = text.sorted_keys(options.choices), { SYSTEM }, nil
  for index, name in ipairs(names) do
    lines[index + 1] = ("%s: %s"):format(name, options.choices[name])
  end
  local pick = tools.define {
    name = "pick",
    description = "Give the answer.",
    required = { choice = parameters.choice("none", table.unpack(names)) },
    perform = function(_, given)
      choice = options.choices[given.choice] and given.choice
      return "Picked."
    end,
  }
  local conversation = Conversation.new(Endpoint.new(options.model), { pick }, MOST_TOKENS)
  local fill = Script.current():reserve()
  local _ <close> = task.on_exit(function()
    fill { Script.cue("answer", choice) }
  end)
  for _ = 1, MOST_TRIES do
    local reply = conversation:ask { system = table.concat(lines, "\n"), task = options.question }
    local call = reply and reply.calls[1]
    local result = call and pick.run(nil, call.arguments)
    if not reply or result and result.ok then
      break
    end
    reply.calls = { call }

    conversation:add { reply = reply, results = { result and result.text or 'Call "pick".' } }
  end
  timeline.emit {
    kind = "choice",
    question = options.question,
    text = choice or "none",
    tokens = conversation.tokens,
  }
  return choice
end
