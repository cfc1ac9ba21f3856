-- What the tests of pictures share.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local image = require "mcrun.core.image"
local socket = require "mcrun.core.socket"

local support = { RED = 0xFFFF0000, GREEN = 0xFF00FF00, BLUE = 0xFF0000FF, WHITE = 0xFFFFFFFF }

function support.paint(width, height, color_at)
  local pixels = {}
  for index = 0, width * height - 1 do
    pixels[index + 1] = color_at(index % width, index // width)
  end
  return image.new(width, height, pixels)
end

---A white PNG of 40x30, with a red square of 4x4 at that place.
function support.square(x, y)
  local marks = { image.rectangle(0, 0, 40, 30, support.WHITE) }
  marks[2] = x and image.rectangle(x, y, 4, 4, support.RED)
  return image.encode(image.new(40, 30), marks)
end

function support.load(path)
  return assert(image.decode(assert(files.read(path))))
end

---"red", "green" or "blue" if that channel stands out, else "grey".
function support.hue(picture, x, y)
  local pixel = picture:pixel(x, y)
  local channels = { red = pixel >> 16 & 0xFF, green = pixel >> 8 & 0xFF, blue = pixel & 0xFF }
  for name, level in pairs(channels) do
    if 3 * level > 1.15 * (channels.red + channels.green + channels.blue) then
      if level == math.max(channels.red, channels.green, channels.blue) then
        return name
      end
    end
  end
  return "grey"
end

---A client's probe that shows `png_for(n)` as its nth screenshot. Gives the option that attaches.
function support.screen(png_for)
  local path, count = harness.folder() .. "/shot.png", 0
  local function answer(target)
    if target:find("^/screenshot") then
      count = count + 1
      assert(files.write(path, png_for(count)))
      return { path = path }
    end
    return { side = "client", inWorld = true, lines = json.array(), messages = json.array() }
  end
  local listener = socket.listen(function(connection)
    connection:listen(function(bytes)
      local body = json.encode { ok = true, data = answer(bytes:match("^%u+ (%S+)") or "") }
      connection:write(("HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s"):format(#body, body))
    end, function()
      connection:close()
    end)
  end)
  defer(function()
    listener:close()
  end)
  return "--probe=client=http://127.0.0.1:" .. listener.port
end

---Puts the player in an empty place, facing north with its eyes at the middle of the blocks at y=41.
function support.stage()
  probe.get(client, "/ui/close")
  server:command("tp @a 0.5 40 8.5 180 4")
  server:command("fill -6 40 0 6 46 12 air")
  server:command("kill @e[type=!player]")
end

function support.view(options)
  return support.load(screenshot("view", options))
end

return support
