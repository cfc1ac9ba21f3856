-- mcrun ps: lists the warm games.
local Warm = require "mcrun.game.warm"
local json = require "mcrun.core.json"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local command = {}

local MEGABYTE = 1024 * 1024

command.help = [[
Usage: mcrun ps

Lists the games that 'mcrun up' and --keep-running have left running, from any project.
]]

---Without the launches, which hold tokens.
---@param record WarmRecord
---@return table
local function describe(record)
  local programs = json.array()
  for index, name in ipairs(text.sorted_keys(record.programs)) do
    local kept = record.programs[name]
    local launch = kept.launch --[[@as ServerLaunch]]
    programs[index] = {
      name = name,
      pid = kept.pid,
      address = launch.port and "127.0.0.1:" .. launch.port,
      memory_mb = (system.memory_of(kept.pid) or 0) // MEGABYTE,
      folder = launch.folder,
    }
  end
  local started_at = text.timestamp(record.since)
  return { instance = record.name, file = record.file, started_at = started_at, programs = programs }
end

---@param file? string only the game of this instance
---@return integer, table
function command.show(file)
  local records, games, lines = Warm.all(), json.array(), {}
  for _, folder in ipairs(text.sorted_keys(records)) do
    local record = records[folder]
    if record.file == (file or record.file) then
      local game = describe(record)
      games[#games + 1] = game
      lines[#lines + 1] = ("%s (%s), up since %s"):format(
        record.name,
        record.file,
        os.date("%b %d %H:%M", record.since)
      )
      for _, program in ipairs(game.programs) do
        lines[#lines + 1] = ("  %-8s %-16s pid %-8d %5d MB  %s"):format(
          program.name,
          program.address or "",
          program.pid,
          program.memory_mb,
          program.folder
        )
      end
    end
  end
  io.write(text.printable(lines[1] and table.concat(lines, "\n") or "No game is running."), "\n")
  return 0, { schema = 1, games = games }
end

---@return integer, table
function command.run()
  return command.show(nil)
end

return command
