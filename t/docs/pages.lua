-- The documentation is true: its examples pass, its links lead somewhere, its table is current.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local pages = { "README.md", "CHANGELOG.md" }
for _, name in ipairs(files.list(harness.ROOT .. "/docs")) do
  pages[#pages + 1] = name:find("%.md$") and "docs/" .. name or nil
end

local BACK_TO_SPAWN = "assert(server:command 'tp @a 0.5 40 8.5 180 0')"

---The anchors that GitHub gives a page's headings.
local function anchors_of(path)
  local anchors = {}
  for heading in ("\n" .. harness.read(path):gsub("\n```.-\n```", "")):gmatch("\n#+ ([^\n]+)") do
    anchors[#anchors + 1] = heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")
  end
  return anchors
end

local all_examples = {}
test("the examples, on one game", function()
  harness.run({ ".", "--instance=sandbox", files = all_examples }):gives(0)
end)

for _, page in ipairs(pages) do
  local content = harness.read(harness.ROOT .. "/" .. page)
  local examples, count = {}, 0
  for language, code in content:gmatch("\n```(%a+)\n(.-)\n```") do
    if language == "lua" or language == "json" then
      count = count + 1
      local name = ("%s/example %02d.%s"):format(page, count, language)
      examples[name], all_examples[name] = code, code
    end
  end

  if count > 0 then
    all_examples[page .. "/back to the spawn.lua"] = BACK_TO_SPAWN
    harness.soak_test("the examples of " .. page .. ", on a game of their own", function()
      harness.run({ ".", "--instance=sandbox", files = examples }):gives(0)
    end)
  end

  test("the links of " .. page, function()
    local path = harness.ROOT .. "/" .. page
    for target, anchor in content:gmatch("%]%(([^)#:]*)#?([%w_-]*)%)") do
      local linked = target == "" and path or files.folder_of(path) .. "/" .. target
      assert(harness.exists(linked), target)
      if anchor ~= "" then
        assert_contains(anchors_of(linked), anchor, target)
      end
    end
    assert_match(content, "^# ")
  end)
end

test("the README leads to every page", function()
  local readme = harness.read(harness.ROOT .. "/README.md")
  for _, page in ipairs { table.unpack(pages, 2) } do
    assert_contains(readme:match("\n## Documentation\n.*"), "](" .. page .. ")")
  end
end)

test("the manual has every command and option of the help", function()
  local running = harness.read(harness.ROOT .. "/docs/running.md")
  local command_line = require "mcrun.cli.options"
  for _, name in ipairs(command_line.command_names()) do
    assert_match(running, ("`(mcrun )?%s[` ]"):format(name))
  end
  for option in pairs(command_line.setters("run")) do
    assert_match(running, option .. "[` ]")
    assert_contains(command_line.command("run").help, option)
  end
end)

test("the table of routes", function()
  local by_agent, all = {}, {}
  for _, route in ipairs(server:status().routes) do
    by_agent[route], all[route] = true, true
  end
  local by_bot = require("mcrun.drivers.bot").routes
  for route in pairs(by_bot) do
    all[route] = true
  end
  local by_console = require("mcrun.drivers.console").routes
  local bedd = require "mcrun.drivers.bedd"
  local by_bedd = tables.merge({}, bedd.client.routes, bedd.server.routes)
  local by_modlab = require("mcrun.drivers.modlab").routes
  tables.merge(all, by_bedd, by_modlab)
  local rows = {
    "| Route | The agent on Minestom | The console | The bot | Be.D.D. | Mod Lab |",
    "|---|---|---|---|---|---|",
  }
  for _, route in ipairs(text.sorted_keys(all)) do
    local cells = { ("`%s`"):format(route) }
    for _, served in ipairs { by_agent, by_console, by_bot, by_bedd, by_modlab } do
      cells[#cells + 1] = served[route] and "yes" or ""
    end
    rows[#rows + 1] = ("| %s |"):format(table.concat(cells, " | "))
  end

  local path = harness.ROOT .. "/docs/drivers.md"
  local before, written, after =
    harness.read(path):match("^(.*<!%-%- routes %-%->\n)(.-)(<!%-%- end.*)$")
  local current = table.concat(rows, "\n") .. "\n"
  if params.update then
    assert(files.write(path, before .. current .. after))
  else
    assert_eq(written, current, "out of date: run this test with --set update=1")
  end
end)
