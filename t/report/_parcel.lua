-- Reads what a report holds without a browser, through the system's own base64 and gzip.
local harness = require "../_harness"

return function(page)
  local lines = {}
  for line in page:match('type="text/plain">%s*(.-)%s*</script>'):gmatch("[^\n]+") do
    lines[#lines + 1] = line:match("^picture") and "" or line:match(" (.*)")
  end
  local folder = harness.folder { parcel = table.concat(lines, "\n") }
  local reader = spawn { "sh", "-c", "base64 -d parcel | gzip -d", cwd = folder }
  assert_eq(reader:wait(), 0)
  return reader:output()
end
