-- The command line's options, for the layers below it. `run_options.pause_on_fail` is that option.

---@type Options?
local given

---@class RunOptions: Options
local run_options = {}

---@param options Options
function run_options.adopt(options)
  given = options
end

return setmetatable(run_options, {
  __index = function(_, name)
    return given and given[name]
  end,
})
