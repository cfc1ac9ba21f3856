-- Puts the frames of a recording into the evidence, with a contact sheet.
local artifacts = require "mcrun.core.artifacts"
local camera = require "mcrun.api.pictures.camera"
local image = require "mcrun.core.image"

local COLUMNS, TILE_WIDTH, TILE_HEIGHT = 4, 320, 180

---@param frames RecordedFrame[]
---@return string png
local function contact_sheet(frames)
  local count, marks = #frames, {}
  local sheet = image.new(math.min(count, COLUMNS) * TILE_WIDTH, -(-count // COLUMNS) * TILE_HEIGHT)
  for index, frame in ipairs(frames) do
    local x, y = (index - 1) % COLUMNS * TILE_WIDTH, (index - 1) // COLUMNS * TILE_HEIGHT
    local area = { x = x + 1, y = y + 1, width = TILE_WIDTH - 2, height = TILE_HEIGHT - 2 }
    image.fit(sheet, camera.develop(frame), area)
    image.add_label(marks, x + 5, y + 5, ("%.2f s"):format(frame.at), 2)
  end
  return image.encode(sheet, marks)
end

---@param name string
---@param side string
---@param frames RecordedFrame[]
---@param note string
---@return string sheet, string[] frames their paths
return function(name, side, frames, note)
  local rendered, paths = frames[1].rendered, {}
  local details = { role = "sheet", note = note }
  local sheet = artifacts.screenshot(name, contact_sheet(frames), side, rendered, details)
  for index, frame in ipairs(frames) do
    details = { role = "frame", note = ("%.2f s"):format(frame.at), label = ("%02d"):format(index) }
    paths[index] = artifacts.screenshot(name, frame.png, side, rendered, details)
  end
  return sheet, paths
end
