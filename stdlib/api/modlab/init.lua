-- The global `modlab`: the bridge's own calls, and runs under Mod Lab's rules.
local Lab = require "mcrun.api.modlab.lab"
local arguments = require "mcrun.core.arguments"
local bridge = require "mcrun.api.modlab.bridge"

local modlab = {}

---Sends a command to Mod Lab's bridge, in control mode unless it only reads. Raises if it failed.
---@param name string
---@param params? table
---@return table result
function modlab.command(name, params)
  return bridge.call("cmd", name, params)
end

---Takes a typed observation from Mod Lab's bridge.
---@param name string
---@param params? table
---@return any result
---@return table envelope with `server_tick_before` and `server_tick_after`
function modlab.observe(name, params)
  local envelope = bridge.call("observe", name, params)
  return envelope.result, envelope
end

---Has Mod Lab's bridge carry out a typed action. Raises unless that is acknowledged.
---@param name string
---@param params? table
---@return table acknowledgement
function modlab.action(name, params)
  return bridge.call("action", name, params).result
end

---@class LabOptions
---@field fixture? string the id that the world must have
---@field mod? string the id of the mod under test
---@field version? string
---@field sha256? string of its jar
---@field keyframes? integer how many frames may be taken
---@field kinds? {observe?: table, action?: table, require?: table} a mod's own step kinds, as functions by name
---@field needs? string[] those that will be used, as in "observe aura_block"
---@field cleanup? "release-control"|"save-exit"

local OPTIONS = {
  fixture = "string",
  mod = "string",
  version = "string",
  sha256 = "string",
  keyframes = "number",
  kinds = "table",
  needs = "table",
  cleanup = "string",
}

---Proves that the client runs this jar in this world, puts the jar's hash into the evidence, and
---gives what takes Mod Lab's steps.
---@param options? LabOptions
---@return Lab
function modlab.begin(options)
  return Lab.new(arguments.options(options, OPTIONS, "modlab.begin") --[[@as LabOptions]])
end

return modlab
