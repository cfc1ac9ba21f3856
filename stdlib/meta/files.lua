---@meta mcrun.host.files
local files = {}

---Follows links.
---@param path string
---@return "file"|"folder"|nil kind, string? problem
function files.kind(path) end

---@param folder string
---@return string[]? names, string? problem
function files.list(folder) end

---@param path string
---@return string? absolute, string? problem
function files.real_path(path) end

---@param path string
---@return true? made, string? problem, string? code
function files.make_folder(path) end

---@param prefix string
---@return string? path, string? problem
function files.make_unique_folder(prefix) end

---@param plan {from: string, to: string, link: string[]} `link` lists endings of file names
---@param done fun(problem: string?)
function files.copy_tree(plan, done) end

---@param path string
---@param done fun(problem: string?)
function files.remove_tree(path, done) end

return files
