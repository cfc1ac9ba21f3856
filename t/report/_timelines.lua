-- Timelines that no quick run would give.
local timelines = {}

---One failed test with that many requests, log lines, chat lines and positions in it.
function timelines.long(count)
  local lines = {
    '{"kind":"run_start","t":0,"version":"0","started_at":"2026-01-01T00:00:00Z","evidence":"out"}',
    '{"kind":"test_start","t":1,"name":"long","file":"long.lua"}',
  }
  local reply = json.encode('{"ok":true,"data":{"block":"minecraft:stone","properties":{}}}')
  local shapes = {
    '"kind":"request","side":"client","method":"GET","status":200,"duration_ms":0.1,"reply":'
      .. reply
      .. ',"path":"/world/block?x=%d"',
    '"kind":"log","side":"server","level":"INFO","text":"line number %d."',
    '"kind":"chat","side":"client","text":"message number %d."',
    '"kind":"position","side":"client","dimension":"minecraft:overworld","y":40,"z":0,"x":%d',
  }
  for index = 1, count do
    lines[#lines + 1] = ('{"t":%d,%s}'):format(index + 1, shapes[index % #shapes + 1]:format(index))
  end
  for _, fields in ipairs {
    '"kind":"failure","verdict":"fail","message":"the last straw"',
    '"kind":"test_end","verdict":"fail","checks":0,"duration_ms":' .. count,
    '"kind":"run_end"',
  } do
    lines[#lines + 1] = ('{"t":%d,%s}'):format(count + 2, fields)
  end
  return table.concat(lines, "\n") .. "\n"
end

return timelines
