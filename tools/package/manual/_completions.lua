-- Completions. Each shell has a template here, with the logic, and gets a table of facts for it.
local completions = {}

---The same quotes serve bash and zsh.
local function posix_quote(plain)
  return "'" .. plain:gsub("'", [['\'']]) .. "'"
end

local function fish_quote(plain)
  return "'" .. plain:gsub("['\\]", "\\%0") .. "'"
end

local function powershell_quote(plain)
  return "'" .. plain:gsub("'", "''") .. "'"
end

local SHELLS = {
  bash = { quote = posix_quote, row = "        %s\n" },
  zsh = { quote = posix_quote, row = "    %s\n" },
  fish = { quote = fish_quote, row = "        %s \\\n" },
  ps1 = { quote = powershell_quote, row = "        %s\n" },
}

---What follows an option: "-" for nothing, else words, "<path>" and "<instance>", or "<text>".
local function value_of(option)
  local words = { table.unpack(option.choices) }
  words[#words + 1] = option.name == "--instance" and "<instance>" or nil
  words[#words + 1] = option.takes_path and "<path>" or nil
  return not option.takes_value and "-" or words[1] and table.concat(words, " ") or "<text>"
end

---Rows of COMMAND:WORD:VALUE:MEANING, where the word may come after that command.
local function rows_of(run, commands)
  local rows = {}
  local function add(...)
    rows[#rows + 1] = table.concat({ ... }, ":")
  end
  for _, command in ipairs(commands) do
    add("run", command.name, "-", command.summary)
  end
  for _, command in ipairs { run, table.unpack(commands) } do
    for _, action in ipairs(command.actions) do
      add(command.name, action, "-", "")
    end
    for _, option in ipairs(command.options) do
      add(command.name, option.name, value_of(option), option.meaning)
    end
  end
  return rows
end

completions.EXTENSIONS = { "bash", "zsh", "fish", "ps1" }

function completions.render(extension, template, run, commands)
  local shell, lines = SHELLS[extension], {}
  for index, row in ipairs(rows_of(run, commands)) do
    lines[index] = shell.row:format(shell.quote(row))
  end
  local before, after = template:match("^(.*\n) *# ROWS\n(.*)$")
  return before .. table.concat(lines) .. after
end

return completions
