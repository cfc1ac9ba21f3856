-- Tokens and passwords, which nothing that mcrun writes may hold.
local scrub = require "mcrun.host.scrub"

local secrets = { hide = scrub.hide }

local PUBLIC_DEFAULT = "mcdev"

---@param secret string
function secrets.add(secret)
  if secret ~= PUBLIC_DEFAULT and secret ~= "" then
    scrub.add_secret(secret)
  end
end

return secrets
