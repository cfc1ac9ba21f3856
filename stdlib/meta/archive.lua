---@meta mcrun.host.archive
local archive = {}

---@param plan {path: string?, bytes: string?, wanted: string[]} unchanged until `done` is called
---@param done fun(problem: string?, names: string[], contents: table<string, string>)
function archive.read(plan, done) end

return archive
