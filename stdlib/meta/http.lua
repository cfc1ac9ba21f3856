---@meta mcrun.host.http
local http = {}

---Closing the result drops the request.
---@param request HttpRequest
---@param done fun(status: integer?, body_or_problem: string, head: string?)
---@return userdata exchange
function http.send(request, done) end

return http
