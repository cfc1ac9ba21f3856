---@meta mcrun.host.terminal
local terminal = {}

---@class LineEditor
---@field begin fun(self: LineEditor, prompt: string) makes the terminal raw
---@field finish fun(self: LineEditor) restores it
---@field press fun(self: LineEditor, key: string) a whole character or escape sequence
---@field insert fun(self: LineEditor, text: string)
---@field line fun(self: LineEditor): string, integer the text, and the bytes before the cursor
---@field write fun(self: LineEditor, lines: string) above the line being edited
---@field remember fun(self: LineEditor, line: string)
---@field close fun(self: LineEditor)

---@param done fun(bytes: string) called once, with "" at the end of standard input
function terminal.read(done) end

function terminal.cancel_read() end

---@param out file*
---@param history_size integer
---@return LineEditor?
function terminal.editor(out, history_size) end

return terminal
