---@meta mcrun.host.digest
local digest = {}

---@param text string
---@return string hex
function digest.of_text(text) end

---@param plan {paths: string[]} unchanged until `done` is called
---@param done fun(digests: (string|false)[])
function digest.of_files(plan, done) end

---@param text string
---@return string bytes sixteen
function digest.md5(text) end

return digest
