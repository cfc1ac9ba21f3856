---@meta mcrun.host.xml
local xml = { LARGEST_DOCUMENT = 0 }

---@class XmlElement
---@field name string
---@field attributes table<string, string>
---@field text string what stands directly in it
---@field [integer] XmlElement

---runtime/text/xml.h says what is refused.
---@param bytes string
---@return XmlElement? root, string? problem
function xml.parse(bytes) end

return xml
