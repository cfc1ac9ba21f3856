-- Following a flood of log lines on the console driver, from the server's pipe to a wait's match.
local files = require "mcrun.core.files"
local measure = require "_measure"

local SERVER = [[
say() { echo "[12:00:00] [Server thread/INFO]: $1"; }
say 'Done (0.1s)! For help, type "help"'
while read -r verb first _ holder; do
    case $verb in
    scoreboard) say "$holder has no scores to show" ;;
    flood) (seq -f '[12:00:00] [Worker-Main-1/INFO]: Loaded chunk %.0f of the overworld in 3 ms' \
        "$first" && say "The flood is over") | cat & ;;
    stop) exit ;;
    esac
done
]]

local SCENARIO = [[
server:try("flood " .. params.lines)
server:wait_log(re.compile "^The \\w+ is over$", { timeout = 600 })
server:wait_log(("Loaded chunk %s of"):format(params.lines), { timeout = 600 })
]]

local function follow(lines)
  local script = files.real_path(measure.file("flood.sh", SERVER))
  local instance = measure.file(
    "flood.json",
    json.encode { loader = "vanilla", dir = ".", start = { exe = "sh", args = { script } } }
  )
  measure.file("server.properties", "online-mode=false\n")
  local cost = measure.once(
    measure.mcrun(
      "--instance=" .. instance,
      "--side=server",
      "--timeout=600",
      "--set=lines=" .. lines,
      measure.file("flood.lua", SCENARIO)
    )
  )
  measure.show(lines .. " lines", cost)
  return cost
end

test("a million log lines", function()
  local quarter, whole = follow(250000), follow(1000000)
  measure.goal("the time for four times the lines", whole.cpu / quarter.cpu, { at_most = 5 })
  measure.goal("peak MiB", whole.memory, { at_most = 256 })
end)

test("more lines than are kept", function()
  measure.goal("peak MiB", follow(4000000).memory, { at_most = 600 })
end)
