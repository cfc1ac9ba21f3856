-- The man page and the completions, in the programs that read them.
local command_line = require "mcrun.cli.options"
local harness = require "../_harness"
local support = require "_support"
local text = require "mcrun.core.text"

local MANUAL = harness.ROOT .. "/build/manual/mcrun."

local commands = { "run", table.unpack(command_line.command_names()) }

test("the help names every command and option, and no option that is not there", function()
  local main_help, all = command_line.command("run").help, {}
  for _, name in ipairs(commands) do
    local help = command_line.command(name).help
    assert_match(main_help, "(?m)^  ([a-z]+, )*" .. (name == "run" and "mcrun" or name) .. "\\b")
    for option in pairs(command_line.setters(name)) do
      assert_match(help .. main_help, option .. "(?![a-z-])")
      all[option] = true
    end
  end
  for _, name in ipairs(commands) do
    for option in command_line.command(name).help:gmatch("%-%-%l[%l-]*") do
      assert(all[option], ("the help of %s names %s"):format(name, option))
    end
  end
end)

test("the man page is sound, and has every word of the help", function()
  assert_eq(support.output { "mandoc", "-T", "lint", "-W", "warning", MANUAL .. "1" }, "")
  local page = support
    .output({ "mandoc", "-T", "ascii", "-O", "width=900", MANUAL .. "1" })
    :gsub(".\b", "")
    :gsub("[%s:]+", " ")
  for _, name in ipairs(commands) do
    assert_contains(page, (command_line.command(name).help:gsub("[%s:]+", " ")))
  end
end)

---As an interactive shell would split the line, and call the function.
local BASH = [=[
source "$1"
for line in "${@:2}"; do
  read -ra COMP_WORDS <<<"${line//=/ = }"
  [[ $line != *' ' ]] || COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _mcrun mcrun "${COMP_WORDS[-1]}"
  echo "${COMPREPLY[*]}"
done]=]

local FISH = [[
source $argv[1]
for line in $argv[2..]
  echo (complete --do-complete $line | string replace --regex '^--\w+=|\t.*' '' --all)
end]]

---zsh completes only in its line editor, so one runs on a terminal and notes what is added.
local ZSH = [=[
zmodload zsh/zpty
mkdir .functions && cp $1 .functions/_mcrun
print -r >.rc '
  fpath=(.functions $fpath); autoload compinit; compinit -u -D
  compadd() {
    local -a added
    (( ${@[(I)-[ADO]]} )) || builtin compadd -O added "$@"
    found+=($added)
    builtin compadd "$@"
  }
  offer() { found=(); zle complete-word; print -r -- ${(u)found} >>.offers; BUFFER= }
  zle -N offer; bindkey "^I" offer; unsetopt auto_list'
zpty shell zsh -f
zpty -w shell 'source ./.rc; print REA"DY"'
zpty -r shell seen '*READY*'
zpty -w shell "${(pj:\t:)@[2,-1]}"$'\t''print DO"NE"'
zpty -r shell seen '*DONE*'
cat .offers]=]

local POWERSHELL = [[
Get-Content -Raw $args[0] | Invoke-Expression
foreach ($line in $args[1..99]) {
  (TabExpansion2 $line $line.Length).CompletionMatches.ListItemText -join ' '
}]]

local OFFERS = {
  ["mcrun matr"] = "matrix",
  ["mcrun --bail --timeout 5 doc"] = "doctor",
  ["mcrun por"] = "portal.lua",
  ["mcrun portal.lua matr"] = "",
  ["mcrun --keep-r"] = "--keep-running",
  ["mcrun --jobs 2 --wat"] = "--watch",
  ["mcrun init --pause-on"] = "",
  ["mcrun init --client-v"] = "--client-version",
  ["mcrun --save init --wat"] = "--watch",
  ["mcrun --side "] = "both client server",
  ["mcrun --client gr"] = "gradle",
  ["mcrun conform --side "] = "client server",
  ["mcrun up --instance fab"] = "fabric",
  ["mcrun --mod por"] = "portal.lua",
  ["mcrun mod "] = "install list remove",
  ["mcrun mod install por"] = "portal.lua",
}

local function check_shell(extension, script, ...)
  local command, lines = { ... }, text.sorted_keys(OFFERS)
  lines[#lines + 1] = extension ~= "ps1" and "mcrun --side=bo" or nil
  local name = ".script." .. extension
  command.cwd =
    harness.folder { [name] = script, ["portal.lua"] = "", ["instances/fabric.json"] = "" }
  command.env = { HOME = harness.folder(), POWERSHELL_TELEMETRY_OPTOUT = "1" }
  for _, word in ipairs { name, MANUAL .. extension, table.unpack(lines) } do
    command[#command + 1] = word
  end
  local next_line = support.output(command):gmatch("(.-)\n")
  for _, line in ipairs(lines) do
    local words = {}
    for word in next_line():gmatch("%S+") do
      words[#words + 1] = word
    end
    table.sort(words)
    assert_eq(table.concat(words, " "), OFFERS[line] or "both", line)
  end
end

test("completion in bash", function()
  check_shell("bash", BASH, "bash")
end)

test("completion in zsh", function()
  check_shell("zsh", ZSH, "zsh", "-f")
end)

test("completion in fish", function()
  check_shell("fish", FISH, "fish", "--no-config")
end)

harness.soak_test("completion in PowerShell", function()
  check_shell("ps1", POWERSHELL, "pwsh", "-NoProfile", "-File")
end)
