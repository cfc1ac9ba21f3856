---@meta mcrun.host.files
local files = {}

---Follows links.
---@param path string
---@return "file"|"folder"|nil kind, string? problem
function files.kind(path) end

---@param path string
---@return number? seconds since 1970
---@return string? problem
function files.modified_at(path) end

---Makes an empty file that must not exist yet: of two processes that try, one fails.
---@param path string
---@return true? made, string? problem, string? code
function files.create(path) end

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

---Whether another process holds a lock on the file, as a game does on its world's session.lock.
---@param path string
---@return boolean
function files.is_locked(path) end

---@param folder string
---@param link string
---@return true? made, string? problem
function files.link(folder, link) end

---@class CopyPlan
---@field from string absolute
---@field to string
---@field link? string[] endings of the names of files that are linked instead
---@field skip? string[] paths relative to `from`

---@param plan CopyPlan
---@param done fun(problem: string?)
function files.copy_tree(plan, done) end

---@param plan {from: string, skip: string[]}
---@param done fun(problem: string?, listing: string)
function files.stamp_tree(plan, done) end

---@param path string
---@param done fun(problem: string?)
function files.remove_tree(path, done) end

return files
