-- Decides whether a run goes to a warm game, and starts that anew when it is stale.
local Warm = require "mcrun.game.warm"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local fingerprint = require "mcrun.game.warm.fingerprint"
local timeline = require "mcrun.core.timeline"

---@param game Game prepared, with nothing started yet
return function(game)
  local plan = game.plan
  local instance = plan.instance --[[@as Instance]]
  local folder = Warm.folder_of(instance)
  local warm, is_busy = Warm.visit(folder)
  if is_busy and plan.keep_running then
    errors.raise("environment", "another run is using the warm game of %s", instance.name)
  elseif is_busy then
    return timeline.note("another run is using the warm game, so this one starts its own")
  elseif not warm and not plan.keep_running then
    return
  end

  warm = warm or Warm.found(folder)
  game.programs:use(warm)
  local path = files.join(folder, "fingerprint.json")
  if warm.record then
    local change = fingerprint.compare(game, fingerprint.read(path))
    if not change then
      return timeline.note(
        "the game is warm, and has the world that earlier runs left; 'mcrun stop' ends it"
      )
    end
    timeline.note("restarting the warm game: %s", change)
    game.programs:dispose_all()
  end
  fingerprint.write(path, fingerprint.take(game))
end
