---@meta mcrun.host.process
local process = {}

---@class HostChild
---@field write fun(self: HostChild, bytes: string)
---@field end_input fun(self: HostChild)
---@field signal fun(self: HostChild, name: "INT"|"TERM"|"KILL"|"STOP"|"CONT"|"HUP")
---@field linger fun(self: HostChild)

---@class HostProcessOptions
---@field command string[]
---@field environment string[]
---@field folder? string
---@field scratch? string
---@field inherit_stderr? boolean

---@param options HostProcessOptions
---@param notify fun(event: "started"|"failed"|"output"|"paused"|"exited"|"signaled"|"gone", value: any)
---@return HostChild? child, string? problem
function process.start(options, notify) end

---Starts a program that outlives mcrun.
---@param options {command: string[]}
---@return true? started, string? problem
function process.detach(options) end

return process
