-- How soon `mcrun mcp` is ready and what a tool call costs, beside a server on the official SDK.
local measure = require "_measure"

test("an MCP server on standard input and output", function()
  local function time(label, ...)
    local output = measure.once({ "node", "tools/bench/mcp/client.js", ... }).output
    local figures = json.decode(assert_match(output, "^(.*)\n"))
    print(("  %-24s ready in %7.1f ms, %6.3f ms a call"):format(label, figures.ready, figures.call))
    return figures
  end
  local ours = time("mcrun", measure.MCRUN, "mcp", "--evidence=" .. measure.SCRATCH)
  time("the official SDK", "node", "tools/bench/mcp/peer.js")
  measure.goal("ms until the tools are listed", ours.ready, { at_most = 20 })
  measure.goal("ms for a call that evaluates Lua", ours.call, { at_most = 1 })
end)
