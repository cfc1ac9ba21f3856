-- mcrun init
local Pipe = require "mcrun.repl.pipe"
local detect = require "mcrun.game.detect"
local editor_types = require "mcrun.cli.setup.editor_types"
local errors = require "mcrun.core.errors"
local examine = require "mcrun.cli.setup.examine"
local files = require "mcrun.core.files"
local instances = require "mcrun.game.instance"
local json = require "mcrun.core.json"
local registration = require "mcrun.cli.setup.registration"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local command = { options = registration.OPTIONS }

command.help = [[
Usage: mcrun init [NAME] [--dir DIR] [options]

Sets this folder up for a server that you have: mcrun.json, instances/NAME.json, a first
scenario and types for your editor. It asks for --dir on a terminal, and overwrites nothing.

]] .. registration.HELP

---Where people, and the Gradle plugins of the loaders, keep a project's server.
local USUAL_FOLDERS = { "run", "server", "run/server", "runs/server", "." }

local SCENARIO_FILE = "scenarios/first.lua"

local SERVER_SCENARIO = [[
-- Run with: mcrun scenarios

test("the server starts and obeys its console", function()
  server:command("say mcrun is here")
  server:wait_log("mcrun is here")
end)

-- With a player too:
--
-- test("a player hears the server", function()
--   server:command("say hello " .. client.name)
--   client:wait_chat("hello")
--   assert_no_exceptions()
-- end)
]]

local PLAIN_SCENARIO = [[
-- Run with: mcrun scenarios

test("the SIDE starts", function()
  assert_eq(SIDE:status().side, "SIDE")
end)
]]

local LUARC = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": [".mcrun"]
}
]]

---@param line string
local function say(line)
  io.write(text.printable(line), "\n")
end

---A Minestom server has only the commands that its author wrote, so it may lack `say`.
---@param fields table of the instance
---@return string
local function first_scenario(fields)
  local side = fields.side == "client" and "client" or fields.loader == "minestom" and "server"
  return side and PLAIN_SCENARIO:gsub("SIDE", side) or SERVER_SCENARIO
end

local answers = Pipe.new(io.stderr, true)

---@param question string
---@param default? string
---@return string
local function ask(question, default)
  local prompt = text.printable(question .. (default and (" [%s]"):format(default) or "")) .. ": "
  local answer = answers:read(prompt) or error(errors.new("usage", "no answer; pass --dir instead"))
  -- A folder that is dragged onto a terminal comes in quotes.
  answer = answer:gsub("^%s+", ""):gsub("%s+$", ""):gsub("^(['\"])(.*)%1$", "%2")
  return answer ~= "" and answer or default or ask(question)
end

---@return string?
local function usual_folder()
  for _, folder in ipairs(USUAL_FOLDERS) do
    if detect.server(folder) then
      return folder
    end
  end
end

---@param options Options
---@param root string
---@return table fields, string? remark
local function describe_by_asking(options, root)
  options.dir = ask("The server's folder", usual_folder())
  local folder = files.expand(options.dir)
  local server, why, candidates =
    detect.server(folder, { loader = options.loader, file = options.jar })
  if candidates then
    io.stderr:write(text.printable(why --[[@as string]]), "\n")
    options.jar = ask("The one to start", candidates[1].file)
  elseif not server and not (options.jar and options.loader) then
    io.stderr:write(text.printable(why --[[@as string]]), "\n")
    return describe_by_asking(options, root)
  end
  return registration.describe(options, root)
end

---@param options Options
---@param root string
---@return table? fields of the new instance, unless the project needs none
---@return string? remark
local function describe(options, root)
  if options.dir or options.side == "client" then
    return registration.describe(options, root)
  elseif next(instances.registered(root)) and not options.targets[1] then
    return nil
  elseif system.is_terminal(io.stdin) then
    return describe_by_asking(options, root)
  end
  local folder = usual_folder()
  local example = folder and ", as in 'mcrun init --dir " .. folder .. "'" or ""
  local without = "; without a server, run a scenario with --instance sandbox"
  error(errors.new("usage", "pass the server's folder with --dir" .. example .. without))
end

---@param options Options
---@return integer, table
function command.run(options)
  if options.targets[2] then
    errors.raise("usage", "init takes one name for the instance; pass its folder with --dir")
  end
  local root, name = assert(files.real_path(".")), options.targets[1] and options.targets[1].path
  local fields, remark = describe(options, root)
  name = name or fields and (fields.loader or "client")
  local instance_file = fields and registration.file_of(name --[[@as string]])
  local document = { schema = 1, name = name, written = json.array(), kept = json.array() }
  local function write(path, content)
    local is_new = registration.write_new(path, content)
    table.insert(is_new and document.written or document.kept, path)
    say((is_new and "wrote %s" or "kept  %s, which was there"):format(path))
    return is_new
  end

  local is_default = true
  if fields then
    say("found " .. registration.summary(fields) .. (remark and "\n" .. remark or ""))
    local content = registration.render(fields)
    if
      not write(instance_file, content) and files.read(instance_file --[[@as string]]) ~= content
    then
      say("      it differs from what was found; 'mcrun init NAME' writes that under another name")
    end
    is_default = write("mcrun.json", json.encode({ instance = name }, true) .. "\n")
    write(SCENARIO_FILE, first_scenario(fields))
  end
  write(".mcrun/types.lua", editor_types())
  if
    not write(".luarc.json", LUARC) and not text.contains(files.read(".luarc.json") or "", ".mcrun")
  then
    say('      for completion, add ".mcrun" to its "workspace.library"')
  end

  if instance_file then
    document.findings = examine.instance(function()
      return instances.load(instance_file)
    end).findings
    io.write(document.findings[1] and "\n" or "", examine.render(document.findings))
    say("\nNext: mcrun " .. (is_default and "" or ("--instance %s "):format(name)) .. SCENARIO_FILE)
  end
  return 0, document
end

return command
