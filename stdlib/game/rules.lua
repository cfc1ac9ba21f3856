-- Game rules, which 1.21.11 renamed.
local commands = require "mcrun.game.commands"
local feedback = require "mcrun.drivers.feedback"

local rules = {}

---Those whose new name is not just the old one in snake case.
local RENAMED = {
  announceAdvancements = "show_advancement_messages",
  commandBlocksEnabled = "command_blocks_work",
  commandModificationBlockLimit = "max_block_modifications",
  disableElytraMovementCheck = "elytra_movement_check",
  disablePlayerMovementCheck = "player_movement_check",
  disableRaids = "raids",
  doDaylightCycle = "advance_time",
  doEntityDrops = "entity_drops",
  doImmediateRespawn = "immediate_respawn",
  doInsomnia = "spawn_phantoms",
  doLimitedCrafting = "limited_crafting",
  doMobLoot = "mob_drops",
  doMobSpawning = "spawn_mobs",
  doPatrolSpawning = "spawn_patrols",
  doTileDrops = "block_drops",
  doTraderSpawning = "spawn_wandering_traders",
  doVinesSpread = "spread_vines",
  doWardenSpawning = "spawn_wardens",
  doWeatherCycle = "advance_weather",
  maxCommandChainLength = "max_command_sequence_length",
  maxCommandForkCount = "max_command_forks",
  minecartMaxSpeed = "max_minecart_speed",
  naturalRegeneration = "natural_health_regeneration",
  snowAccumulationHeight = "max_snow_accumulation_height",
  spawnRadius = "respawn_radius",
  spawnerBlocksEnabled = "spawner_blocks_work",
}

---What a rule is called on the other side of the renaming.
---@param name string
---@return string other, boolean is_inverted whether it means the opposite
function rules.other_name(name)
  name = name:gsub("^minecraft:", "")
  for old, new in pairs(RENAMED) do
    if name == old or name == new then
      return name == old and new or old, old:find("^disable") ~= nil
    end
  end
  local other = name:find("_") and name:gsub("_(%l)", string.upper)
    or name:gsub("%u", "_%0"):lower()
  return other, false
end

---@param side Side
---@param query string a `gamerule` without a value
---@return string? value as the game writes it
---@return string output
function rules.read(side, query)
  local output = commands.try_all(side, { query })
  local said = feedback.find(output, "gamerule", "%.query$")
  -- Before 1.13 the answer is no translation.
  return said and said[2] or output:match("^%w+ = (%S+)$"), output
end

return rules
