-- Writes the man page and the completions of the mcrun that runs this, into params.into.
local completions = require "_completions"
local files = require "mcrun.core.files"
local help = require "_help"
local man_page = require "_man"

local TEMPLATE = "tools/package/manual/mcrun."

local run, commands = help.commands()
for _, extension in ipairs(completions.EXTENSIONS) do
  local script =
    completions.render(extension, files.read_text(TEMPLATE .. extension), run, commands)
  assert(files.write(files.join(params.into, "mcrun." .. extension), script))
end
assert(files.write(files.join(params.into, "mcrun.1"), man_page(run, commands)))
