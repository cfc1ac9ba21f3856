-- The help texts as a man page.
local help = require "_help"
local version = require "mcrun.version"

local HEAD = [[
.TH MCRUN 1 %s "mcrun %s" "User Commands"
.nh
.ad l
.SH NAME
mcrun \- end-to-end tests of Minecraft mods, plugins and servers
.SH DESCRIPTION]]

local FOOT = [[
.SH ENVIRONMENT
.TP
.B MCRUN_TOKEN
The token of a probe that is attached.
.TP
.B MCRUN_RCON_PASSWORD
The password of a console that is attached.
.TP
.B MCRUN_CACHE
Where mcrun keeps what it can make again.
The default is \fI$XDG_CACHE_HOME/mcrun\fR, else \fI\(ti/.cache/mcrun\fR.
.TP
.B JAVA_HOME
The Java to use, if the game can run on it.
.TP
.B NO_COLOR
Turns colours off.
.SH FILES
.TP
.I mcrun.json
Names the instance for the scenarios in and below its folder.
.TP
.I instances/NAME.json
How a game is started.
.TP
.I mcrun\-results/
The evidence of each run.
.SH SEE ALSO
The manual and the examples are in \fIshare/doc/mcrun\fR, beside the folder that holds the program.
]]

local ESCAPES = { ["\\"] = "\\e", ["-"] = "\\-", ["'"] = "\\(aq", ["~"] = "\\(ti", ["`"] = "\\(ga" }

local function escape(plain)
  return (("\n" .. plain):gsub("[\\'~`-]", ESCAPES):gsub("\n%.", "\n\\&."):sub(2))
end

local function render(block, heading)
  local content = escape(block.text)
  if block.kind == "heading" then
    return heading:format(content)
  elseif block.kind == "entry" then
    return (".TP\n\\fB%s\\fR\n%s"):format(escape(block.term), content ~= "" and content or "\\&")
  end
  return (block.kind == "literal" and ".PP\n\\fB%s\\fR" or ".PP\n%s"):format(
    block.kind == "literal" and content:gsub("^ +", ""):gsub("\n *", "\n.br\n") or content
  )
end

return function(run, commands)
  local day = os.date("!%Y-%m-%d", tonumber(os.getenv("SOURCE_DATE_EPOCH")))
  local parts = { HEAD:format(day, version) }
  local function add(command, heading)
    for _, block in ipairs(help.blocks(command.help)) do
      parts[#parts + 1] = render(block, heading)
    end
  end
  add(run, ".SS %s")
  parts[#parts + 1] = ".SH COMMANDS"
  for _, command in ipairs(commands) do
    parts[#parts + 1] = ".SS mcrun " .. command.name
    add(command, ".PP\n%s:")
  end
  parts[#parts + 1] = FOOT
  -- A heading begins a paragraph by itself.
  return (table.concat(parts, "\n"):gsub("(\n%.S[HS] [^\n]*)\n%.PP", "%1"))
end
