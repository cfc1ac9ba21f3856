local harness = require "../_harness"

test("a secret that begins with another is hidden whole, whichever came first", function()
  local source = [[
    for _, secret in ipairs { "north", "north-wind", "south-wind", "south" } do
      require("mcrun.core.secrets").add(secret)
    end
    print("<north-wind> <south-wind> <north>")
    assert(true)
  ]]
  harness.lua(source):gives(0, "<[secret]> <[secret]> <[secret]>")
end)
