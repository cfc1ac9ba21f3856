-- A run as the page reads it (page/parcel.js): lines of "NAME BASE64". No text from users or the
-- game appears as it is, so none can become markup.
local Results = require "mcrun.report.results"
local bundle = require "mcrun.host.bundle"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local tables = require "mcrun.core.tables"

local parcel = {}

local MEBIBYTE = 1024 * 1024
local MOST_PICTURE_BYTES = 48 * MEBIBYTE
local MOST_LOG_BYTES = 16 * MEBIBYTE
local LOG_TAIL_BYTES = MEBIBYTE // 2

---@param name string
---@param content string
---@return string line
function parcel.line(name, content)
  return name .. " " .. bundle.base64(bundle.gzip(content)) .. "\n"
end

---@param results Results
---@return string line
function parcel.results(results)
  return parcel.line("results", json.encode(results:document()))
end

---The whole lines among some bytes of a file.
---@param path string
---@param offset integer negative counts from the end, and may fall inside a line
---@param count integer
---@return string lines, integer size of the file
function parcel.read_lines(path, offset, count)
  local file <close> = io.open(path, "rb")
  if not file then
    return "", 0
  end
  local size = file:seek("end")
  local start = offset < 0 and math.max(size + offset, 0) or offset
  file:seek("set", start)
  local bytes = file:read(math.min(count, math.max(size - start, 0))) or ""
  if offset < 0 and start > 0 then
    bytes = bytes:sub((bytes:find("\n", 1, true) or 0) + 1)
  elseif start + #bytes < size then
    bytes = bytes .. (file:read("L") or "")
  end
  return bytes, size
end

---A timeline may come from elsewhere, and must not pull other files into the page.
---@param folder string
---@param path any
---@return string? full
local function inside(folder, path)
  local root = files.real_path(folder)
  local full = root and type(path) == "string" and files.real_path(files.join(folder, path))
  return full and full:sub(1, #root + 1) == root .. "/" and full or nil
end

---@param folder string
---@param path string
---@return string? line nil unless it is a picture that can be read
function parcel.picture(folder, path)
  local full = inside(folder, path)
  local png = full and path:find("%.png$") and files.read(full)
  return png and ("picture:%s %s\n"):format(bundle.base64(path), bundle.base64(png)) or nil
end

---Those of failed tests come first, since not all may fit.
---@param folder string
---@param results Results
---@param lines string[]
function parcel.add_pictures(folder, results, lines)
  local paths, seen, room = {}, {}, MOST_PICTURE_BYTES
  for _, test in ipairs(results.tests) do
    for _, shot in ipairs(Results.is_bad(test.verdict) and test.screenshots or {}) do
      paths[#paths + 1] = shot.role ~= "frame" and shot.path or nil
    end
  end
  tables.append(paths, results.files)
  for _, path in ipairs(paths) do
    local line = room > 0 and not seen[path] and parcel.picture(folder, path) or ""
    lines[#lines + 1], seen[path], room = line, true, room - #line
  end
end

---The end of each log.
---@param folder string
---@param results Results
---@param lines string[]
function parcel.add_logs(folder, results, lines)
  local room = MOST_LOG_BYTES
  for _, path in ipairs(results.files) do
    local full = room > 0 and path:find("%.log$") and inside(folder, path)
    if full then
      local tail, size = parcel.read_lines(full, -LOG_TAIL_BYTES, LOG_TAIL_BYTES)
      local notice = size > #tail and ("[%s has the lines before these]\n"):format(path) or ""
      lines[#lines + 1] = parcel.line("log:" .. bundle.base64(path), notice .. tail)
      room = room - #tail
    end
  end
end

return parcel
