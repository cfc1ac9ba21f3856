-- Tokens and passwords, which nothing that mcrun writes may hold.
local secrets = {}

local PUBLIC_DEFAULT = "mcdev"

---@type string[]
local known = {}

---@param secret string
function secrets.add(secret)
  if secret ~= PUBLIC_DEFAULT and secret ~= "" and not known[secret] then
    known[#known + 1] = secret
    known[secret] = secret:gsub("%p", "%%%0")
  end
end

---@param content string
---@return string
function secrets.hide(content)
  for index = 1, #known do
    if content:find(known[index], 1, true) then
      content = content:gsub(known[known[index]], "[secret]")
    end
  end
  return content
end

return secrets
