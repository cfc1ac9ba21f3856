-- Where a model is served, and one request to it that outlasts a busy or confused server.
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local http = require "mcrun.core.http"
local json = require "mcrun.core.json"
local re = require "mcrun.core.re"
local secrets = require "mcrun.core.secrets"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local OPTIONS = {
  name = "string",
  url = "string",
  key_env = "string",
  tools = "boolean",
  timeout = "seconds",
  parameters = "table",
}
local DEFAULT_SECONDS = 120
local MOST_FAULTS = 4
local FIRST_PAUSE, LONGEST_PAUSE = 0.25, 16
local LONGEST_COMPLAINT = 300
local MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
local ADDRESS = re.compile [=[(?i)\A(https?)://([\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/[\w./~%-]*)?\z]=]
local THIS_MACHINE =
  re.compile [=[(?i)\A(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])\z]=]
local TOO_LONG = re.compile [[(?i)context[ _](?:size|length|window)]]
local NO_TOOLS = re.compile [[(?i)support tools|param: tools|--jinja|enable-auto-tool-choice]]
local NO_IMAGES = re.compile [[(?i)image input|image_url|support images?\b|multimodal]]

---@class Endpoint
---@field name? string the model's
---@field has_tools boolean
---@field parameters table
---@field private url string
---@field private key? string
---@field private key_env string
---@field private is_key_kept_back? boolean the usual key is for another server
---@field private is_remote boolean
---@field private timeout number
local Endpoint = {}
Endpoint.__index = Endpoint

---@param name string
---@return string? value without the space that a file of variables may have left around it
local function variable(name)
  return (os.getenv(name) or ""):match("^%s*(.*%S)")
end

---@param url string
---@return string? origin its scheme, host and port
local function origin_of(url)
  return url:lower():match("^%a+://[^/]*")
end

---@return boolean
function Endpoint.is_configured()
  return variable("MCRUN_MODEL_URL") ~= nil
end

---@param given? string|ModelOptions
---@return Endpoint
function Endpoint.new(given)
  local options =
    arguments.options(type(given) == "string" and { name = given } or given, OPTIONS, "a model")
  local base = options.url or variable("MCRUN_MODEL_URL")
  if not base then
    errors.raise("environment", "no model is named: set MCRUN_MODEL_URL, or give the model a url")
  end
  ---@cast base string
  local _, _, scheme, host = ADDRESS:find(base)
  if not (scheme and host) then
    -- Not quoted, since a password or a key may be what is wrong with it.
    errors.raise("misuse", "a model's url is http(s)://HOST[:PORT][/PATH], with no user or query")
  end
  ---@cast scheme string
  ---@cast host string
  local key_env = options.key_env or "MCRUN_MODEL_KEY"
  if not key_env:find("^[%u_][%u%d_]*$") then
    errors.raise("misuse", "key_env is the name of a variable, in capitals, and not the key itself")
  end
  local key, is_remote = variable(key_env), not THIS_MACHINE:find(host)
  secrets.add(key or "")
  local usual = variable("MCRUN_MODEL_URL")
  local is_key_kept_back = not options.key_env and usual and origin_of(usual) ~= origin_of(base)
  key = not is_key_kept_back and key or nil
  if options.key_env and not key then
    errors.raise("environment", "the model's key is missing: %s is not set", key_env)
  elseif key and key:find("[^!-~]") then
    errors.raise("environment", "%s has characters that no key has", key_env)
  elseif key and is_remote and scheme:lower() == "http" then
    errors.raise(
      "environment",
      "the key in %s would go to %s unencrypted; use https",
      key_env,
      host
    )
  end
  return setmetatable({
    name = options.name or variable("MCRUN_MODEL"),
    url = base:gsub("/+$", ""):gsub("/chat/completions$", "") .. "/chat/completions",
    key = key,
    key_env = key_env,
    is_key_kept_back = is_key_kept_back,
    is_remote = is_remote,
    has_tools = options.tools ~= false,
    timeout = options.timeout or DEFAULT_SECONDS,
    parameters = options.parameters or {},
  }, Endpoint)
end

---@param head? string
---@return number? seconds
function Endpoint.retry_after(head)
  local value = (head or ""):match("\n[Rr]etry%-[Aa]fter:[ \t]*([^\r\n]*)") or ""
  local day, month, year, hour, min, sec =
    value:match(", (%d%d) (%a+) (%d%d%d%d) (%d%d):(%d%d):(%d%d)")
  local offset = month and MONTHS:find(month, 1, true)
  if not offset then
    return tonumber(value:match("^[%d.]+"))
  end
  local date =
    { year = year, month = offset // 3 + 1, day = day, hour = hour, min = min, sec = sec }
  -- Both are read as local time, so the zone cancels out.
  local now = os.date("!*t") --[[@as osdateparam]]
  date.isdst = now.isdst
  return math.max(os.time(date) - os.time(now), 0)
end

---@param body string
---@param value any the body, parsed
---@return string
local function complaint_in(body, value)
  local problem = json.is_object(value) and value.error ---@type any
  problem = json.is_object(problem) and problem.message or problem
  problem = type(problem) == "string" and problem or body
  return text.shorten((problem:gsub("%s+", " ")), LONGEST_COMPLAINT)
end

---@private
---@param status integer
---@param complaint string
---@return string? advice if asking again would not help
function Endpoint:advice(status, complaint)
  if status == 401 or status == 403 then
    return self.is_key_kept_back and "; its key needs a key_env, as its url is not MCRUN_MODEL_URL"
      or ("; its key is read from %s"):format(self.key_env)
  elseif NO_TOOLS:find(complaint) then
    return "; give the model { tools = false }"
  elseif NO_IMAGES:find(complaint) then
    return "; does the model have vision?"
  elseif status == 404 then
    return "; check the model's name, and that its url ends as the server's does, often in /v1"
  elseif status >= 300 and status < 500 and status ~= 408 and status ~= 429 then
    return ""
  end
end

---Asks until `read` can make something of the answer.
---@generic T
---@param request table
---@param read fun(answer: any): T?
---@return T? reply nil if the request is too long for the model
---@return string? complaint
function Endpoint:ask(request, read)
  local headers =
    { "Content-Type: application/json", self.key and "Authorization: Bearer " .. self.key }
  local post = { method = "POST", url = self.url, headers = headers, proxied = self.is_remote }
  post.body = secrets.hide(json.encode(request))
  local faults, pause, waited = 0, FIRST_PAUSE, 0
  while true do
    local status, body, head = http.send(post, self.timeout)
    body = secrets.hide(body)
    local answer = status and json.parse(body)
    local reply = status == 200 and read(answer)
    if reply then
      return reply
    end
    local complaint = complaint_in(body, answer)
    if status and status ~= 200 and status ~= 429 and TOO_LONG:find(complaint) then
      return nil, complaint
    end
    local what = status == 200 and "gave no chat completion" or status and "answered " .. status
    local problem = ("the model at %s %s: %s"):format(self.url, what or "did not answer", complaint)
    local advice = status and status ~= 200 and self:advice(status, complaint)
    local is_busy = status == 429 or status == 503
    local delay = math.max(is_busy and Endpoint.retry_after(head) or pause, FIRST_PAUSE)
    faults, waited = faults + (is_busy and 0 or 1), waited + delay
    if is_busy and waited > self.timeout then
      advice = ("; it would take over %s of waiting"):format(text.duration(self.timeout))
    end
    if advice or faults == MOST_FAULTS then
      errors.raise("environment", "%s%s", problem, advice or "")
    end
    timeline.note("%s; asking again in %s", problem, text.duration(delay))
    task.sleep(delay)
    pause = math.min(pause * 2, LONGEST_PAUSE)
  end
end

return Endpoint
