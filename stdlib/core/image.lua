-- Pictures: reading, writing, comparing and drawing on them. The work is done on other threads.
local host = require "mcrun.host.image"
local task = require "mcrun.core.task"

local image = { new = host.new, text_width = host.text_width }

---@param png string
---@return Image? image, string? problem
function image.decode(png)
  local decoded, refusal
  local problem = task.await(function(done)
    decoded, refusal = host.decode(png, done)
    if refusal then
      done(refusal)
    end
  end)
  return not problem and decoded or nil, problem
end

---@param picture Image
---@param marks? Mark[] to draw on it first
---@return string png
function image.encode(picture, marks)
  return (task.await(function(done)
    picture:encode({ marks = marks }, done)
  end))
end

---Draws all of `source` into the middle of an area, as large as fits.
---@param picture Image
---@param source Image
---@param area Area
function image.fit(picture, source, area)
  task.await(function(done)
    picture:fit(source, area, done)
  end)
end

---@class Difference
---@field compared integer pixels
---@field differing integer
---@field bounds Area of those

---@param expected Image
---@param actual Image of the same size
---@param how Comparison
---@return Difference
function image.compare(expected, actual, how)
  local compared, differing, x, y, width, height = task.await(function(done)
    expected:compare(actual, how, done)
  end)
  local bounds = { x = x, y = y, width = width, height = height }
  return { compared = compared, differing = differing, bounds = bounds }
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
---@return Mark
function image.rectangle(x, y, width, height, color)
  return { corner = { x, y }, across = { width, 0 }, down = { 0, height }, color = color }
end

---@param x number
---@param y number
---@param words string
---@param scale integer
---@param color integer
---@return Mark
function image.text(x, y, words, scale, color)
  return { corner = { x, y }, text = words, scale = scale, color = color }
end

---Adds white text on a dark plate, whose top left corner is given.
---@param marks Mark[]
---@param x number
---@param y number
---@param words string
---@param scale integer
function image.add_label(marks, x, y, words, scale)
  local width = (host.text_width(words) + 3) * scale
  table.insert(marks, image.rectangle(x, y, width, 11 * scale, 0xA0000000))
  table.insert(marks, image.text(x + 2 * scale, y + 2 * scale, words, scale, 0xFFFFFFFF))
end

return image
