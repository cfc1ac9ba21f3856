local harness = require "../_harness"
local sides = require "mcrun.api.sides"

local support = {}

---Starts a scenario in a process of its own, on this test's server, which it can only join.
function support.start(endpoint, options)
  local address = sides.resolve(client).options
  table.insert(options, ("--address=%s:%d"):format(address.host, address.port))
  options.env = options.env or {}
  options.env.MCRUN_MODEL_URL = options.env.MCRUN_MODEL_URL or endpoint and endpoint.url or ""
  return harness.start(options)
end

function support.run(endpoint, options)
  return support.start(endpoint, options):finish()
end

---Runs Lua source, with these variables.
function support.lua(endpoint, source, env)
  return support.run(endpoint, { "s.lua", files = { ["s.lua"] = source }, env = env })
end

return support
