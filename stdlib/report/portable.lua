-- A copy of a run's evidence that is fit to publish: the same pictures, no local path, no credential.
local Evidence = require "mcrun.report.evidence"
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local platform = require "mcrun.core.platform"
local re = require "mcrun.core.re"
local tables = require "mcrun.core.tables"
local text = require "mcrun.core.text"

local portable = {}

local REPORTS = { Evidence.TIMELINE, "results.json", "summary.md", "junit.xml", "report.html" }
local ARTIFACT = re.compile [[^(?:logs|screenshots)/[^/\\]+\.(?:log|png)\z]]

-- `/run/dump` is the one route that begins as a path does.
local NO_ROUTE = [[(?!dump\b)]]
-- JSON doubles a backslash and may escape a slash, and a URL encodes both.
local SLASH = [[(?:\\*+/|(?i:%2F|\\++u002F))]]
local SEPARATOR = ([[(?:%s|\\++|(?i:%%5C))]]):format(SLASH)
-- Any folder but the last may have spaces in its name.
local WORD = [[(?:[^\s\x1B/\\"<>|*?:,;]++)]]
local REST = ([[(?:%s(?: %s){0,8}%s)*+%s?]]):format(WORD, WORD, SEPARATOR, WORD)
-- Not inside a word, but after a colour's code or an escaped line break.
local AT_A_START = [[(?:(?<![A-Za-z0-9])|(?<=[\d[]m)|(?<=\\[nt]))]]
local WINDOWS_PATH = ([[(?:%s[A-Za-z](?::|(?i:%%3A))|(?<![\w\\])\\{2,4}+[\w.$-]{2,}+(?=\\))%s%s]]):format(
  AT_A_START,
  SEPARATOR,
  REST
)
-- What names its user goes wherever it stands, as in a relative path.
local HOME_PATH = ([[(?<!\\)%s(?:home|Users)%s%s]]):format(SEPARATOR, SEPARATOR, REST)
-- As a shell abbreviates a home. A relative coordinate is never followed by a slash.
local TILDE_PATH = ([[%s~(?:[A-Za-z_][\w.-]*+)?%s%s]]):format(AT_A_START, SLASH, REST)
local USUAL_ROOTS = {
  "home",
  "Users",
  "tmp",
  "var",
  "private",
  "Volumes",
  "mnt",
  "media",
  "opt",
  "root",
  "srv",
  "usr",
  "builds",
  "github",
  "workspace",
  "__w",
}
local SECRET_NAME = [[(?:token|password|secret|authorization|api[_-]?key)]]
local BARE_VALUE = [[\K[^\s"'\\,&}]++]]
local CREDENTIAL = "(?i)"
  .. table.concat({
    SECRET_NAME .. [[\\?["']?\s*+[:=]\s*+(?:\\?"\K[^"\\\n]++|'\K[^'\n]++)]],
    SECRET_NAME .. [[\\?["']?\s*+[:=]\s*+(?:(?:Bearer|Basic)\s++)?]] .. BARE_VALUE,
    [[(?:\bBearer\s++|(?<![\w-])--[\w-]{0,40}?]] .. SECRET_NAME .. "[\\s,]++)" .. BARE_VALUE,
    [[://[^\s/:@"]++:\K[^\s/@"]++(?=@)]],
  }, "|")

---@param path string
---@return string
local function stand_in(path)
  local name = path:sub((select(2, re.find(path, "^.*" .. SEPARATOR)) or 0) + 1)
  -- A file's name helps the reader. A folder's may be the user's own.
  local is_file = name:find("%.%w+%p*$")
    and not re.find(path, ("(?i)(?:home|Users)%s+%s\\z"):format(SEPARATOR, re.escape(name)))
  return is_file and "<local>/" .. name or "<local>"
end

---A route or a command begins with a slash too, so a path is what begins with a folder of a root.
---@return fun(content: string): string
function portable.new_cleaner()
  local roots = tables.joined(USUAL_ROOTS, files.list("/"))
  for index, name in ipairs(roots) do
    roots[index] = re.escape(name)
  end
  local unix_path = ([[(?:%s(?<![_./\\-])|(?<=file://)|(?<=\.\.\.)|(?<= -[A-Z]))%s(?:%s)%s%s%s]]):format(
    AT_A_START,
    SLASH,
    table.concat(roots, "|"),
    SLASH,
    NO_ROUTE,
    REST
  )
  -- The user's name may have a space, and be the last thing in a path.
  local home = re.escape(platform.home() or ""):gsub("\\/", { ["\\/"] = SEPARATOR })
  local spaced_home = home:find(" ") and ("%s(?!%s)|"):format(home, SEPARATOR) or ""
  local kinds = { WINDOWS_PATH, HOME_PATH, TILDE_PATH, unix_path }
  local path = re.compile(spaced_home .. table.concat(kinds, "|"))
  local credential = re.compile(CREDENTIAL)
  return function(content)
    return re.replace(re.replace(text.valid(content), path, stand_in), credential, function()
      return "<hidden>"
    end)
  end
end

---Raises unless every picture is still what the run took.
---@param folder string
---@param results Results
function portable.check_pictures(folder, results)
  for _, picture in ipairs(results.pictures) do
    local actual = ARTIFACT:find(tostring(picture.path))
      and digest.of_file(files.join(folder, picture.path))
    if not actual or actual ~= picture.sha256 then
      local what = actual and "is not the picture that the run took" or "is missing"
      errors.raise("usage", "%s in %s %s", picture.path, folder, what)
    end
  end
end

---@param path string
---@param content string
local function write(path, content)
  files.make_folders(files.folder_of(path))
  errors.need("write the portable report", files.write(path, content))
end

---@param folder string
---@param clean fun(content: string): string
---@return string lines
local function clean_timeline(folder, clean)
  local lines = {}
  for event in Evidence.events_in(folder) do
    for key, value in pairs(event) do
      event[key] = type(value) == "string" and clean(value) or value
    end
    lines[#lines + 1] = json.lines { event }
  end
  return table.concat(lines)
end

---@param folder string
---@param results Results
---@param copy string a folder that does not exist yet
function portable.write(folder, results, copy)
  portable.check_pictures(folder, results)
  if files.kind(copy) then
    errors.raise("usage", "%s exists already; remove it first", copy)
  end
  local clean, names, root = portable.new_cleaner(), tables.joined(REPORTS), files.real_path(folder)
  write(files.join(copy, Evidence.TIMELINE), clean_timeline(folder, clean))
  for _, name in ipairs(results.files) do
    -- A timeline may come from elsewhere, and must not pull other files into what gets published.
    local path = ARTIFACT:find(name) and files.real_path(files.join(folder, name))
    local content = path and text.starts_with(path, root .. "/") and files.read(path)
    if content then
      write(files.join(copy, name), name:find("%.png$") and content or clean(content))
      names[#names + 1] = name
    end
  end
  local problem = Evidence.write_reports(copy, assert(Evidence.results_in(copy)))
  errors.need("write the portable report", not problem, problem)
  local sums = {}
  for index, name in ipairs(names) do
    sums[index] = ("%s  %s\n"):format(digest.of_file(files.join(copy, name)), name)
  end
  write(files.join(copy, "SHA256SUMS"), table.concat(sums))
end

return portable
