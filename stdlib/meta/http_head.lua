---@meta mcrun.host.http_head
local http_head = {}

---@class HttpHead
---@field method string
---@field target string
---@field [integer] string the headers' names and values, in turn

---@param bytes string a request up to its empty line
---@return HttpHead? head nil if it is not HTTP
function http_head.parse(bytes) end

---@param status integer
---@return string phrase as in "Not Found"
function http_head.reason(status) end

return http_head
