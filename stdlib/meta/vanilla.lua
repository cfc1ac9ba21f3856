---@meta mcrun.host.vanilla
local vanilla = {}

---@return table<string, string> patterns by translation key; an older one's key goes on with "#"
function vanilla.wordings() end

---@param release? string the newest stands in for one that is not known
---@return string[] names
function vanilla.blocks(release) end

---@param release? string
---@param block string
---@return table<string, table<string, true>>? values by property; nil for an unknown block
function vanilla.properties(release, block) end

---@param snbt string
---@return any value, string? problem
function vanilla.parse_snbt(snbt) end

---@param bytes string gzipped or not
---@return table? root in which the members of each `nbt` are SNBT
---@return string? problem
function vanilla.read_structure(bytes) end

---@return table<string, string> names in English, by id without its namespace
function vanilla.entity_names() end

return vanilla
