---@meta mcrun.host.scrub
local scrub = {}

---@param secret string
function scrub.add_secret(secret) end

---@param text string
---@return string text without any secret
function scrub.hide(text) end

---@param text string
---@return integer count of its last bytes that could be the beginning of a secret
function scrub.begun_secret(text) end

---Replaces every byte that is not part of valid UTF-8.
---@param bytes string
---@return string
function scrub.valid(bytes) end

---Cuts to `limit` bytes, between characters, and says so.
---@param text string
---@param limit integer
---@return string
function scrub.shorten(text, limit) end

---Does all three to the strings of a flat record, and makes text of numbers that JSON lacks.
---@param fields table
---@param limit integer
---@param exempt table<string, true>
function scrub.record(fields, limit, exempt) end

return scrub
