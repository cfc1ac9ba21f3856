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

return secrets
