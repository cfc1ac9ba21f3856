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

test("what only looks like the beginning of a secret is written all the same", function()
  local source = [[
    require("mcrun.core.secrets").add("north-wind")
    io.write("north") io.write("-star ", 1, " ", 2.5, " north-")
    io.flush()
    os.execute("echo east")
    io.stderr:write("last nor")
    assert_raises(function() io.write({}) end, "must be a string or number")
  ]]
  harness.lua(source):gives(0, "north-star 1 2.5 north-east", "last nor")
end)
