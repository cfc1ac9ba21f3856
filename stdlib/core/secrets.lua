-- Tokens and passwords, which nothing that mcrun writes may hold.
local json = require "mcrun.host.json"
local scrub = require "mcrun.host.scrub"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local secrets = { hide = scrub.hide }

---The token of a probe that was given none. Everybody knows it, so it is not hidden.
secrets.DEFAULT_TOKEN = "mcdev"

local TOKEN_BYTES = 16

---@param secret string
function secrets.add(secret)
  if secret ~= secrets.DEFAULT_TOKEN and secret ~= "" then
    scrub.add_secret(secret)
    -- As it would stand inside a reply: Gson escapes more than JSON asks for.
    local escaped = json.encode(secret):sub(2, -2):gsub("[<>&=']", function(character)
      return ("\\u%04x"):format(character:byte())
    end)
    scrub.add_secret(escaped)
  end
end

---@return string token random, and hidden from now on
function secrets.new_token()
  local token = text.to_hex(system.random_bytes(TOKEN_BYTES))
  secrets.add(token)
  return token
end

---From now on, secrets are hidden in what scripts write to the standard streams too. Those reach
---a CI's log, or the evidence of a parent mcrun, which knows none of this one's secrets.
function secrets.guard_standard_streams()
  local methods = getmetatable(io.stdout).__index
  local write, stdout, stderr = methods.write, io.stdout, io.stderr
  function methods.write(file, ...)
    if file ~= stdout and file ~= stderr then
      return write(file, ...)
    end
    local values = table.pack(...)
    for index, value in ipairs(values) do
      values[index] = type(value) == "string" and secrets.hide(value) or value
    end
    return write(file, table.unpack(values, 1, values.n))
  end
  -- luacheck: ignore 122
  ---@diagnostic disable-next-line: duplicate-set-field
  function io.write(...)
    return io.output():write(...)
  end
end

return secrets
