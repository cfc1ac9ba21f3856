---@meta mcrun.host.http
local http = {}

---@class HttpExchange
---@field close fun(self: HttpExchange) drops the request; so does leaving a <close> variable

---@param request HttpRequest
---@param done fun(status: integer?, body_or_problem: string, head: string?)
---@return HttpExchange
function http.send(request, done) end

return http
