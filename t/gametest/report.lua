-- What is read from a GameTest server's XML, and what is refused.
local harness = require "../_harness"
local report = require "mcrun.game.gametest.report"

local function read(document)
  return report.read(harness.folder { ["r.xml"] = document } .. "/r.xml")
end

test("suites may nest, and a failure outranks a skip", function()
  local found = read [[
    <testsuites tests="4" failures="1" errors="1" skipped="2"><testsuite><properties/>
      <testsuite timestamp="2026-05-01T10:00:00.123456Z">
        <testcase name="a" classname="s" time="0.5"><system-out>hi</system-out></testcase>
        <testcase name="a" time="NaN"><failure message="one">two</failure><skipped/></testcase>
      </testsuite>
      <testcase name="b" time="-1"><error>!</error></testcase>
      <testcase name="c"><skipped/></testcase>
    </testsuite></testsuites>]]
  assert_eq(found, {
    began = "2026-05-01T10:00:00",
    cases = {
      { name = "a", outcome = "passed", structure = "s", seconds = 0.5 },
      { name = "a (2)", outcome = "failed", message = "one\ntwo" },
      { name = "b", outcome = "failed", message = "!" },
      { name = "c", outcome = "optional", message = "no reason given" },
    },
  })
end)

test("what might hide a failure is refused", function()
  for document, why in pairs {
    ['<testsuite tests="2"><testcase name="a"/></testsuite>'] = 'says tests="2", but holds 1',
    ['<testsuite failures="1"><testcase name="a"/></testsuite>'] = 'failures="1", but holds 0',
    ['<testsuites><testsuite errors="x"/></testsuites>'] = 'errors="x"',
    ['<testsuite><testcase name="a"><flakyFailure/></testcase></testsuite>'] = "<flakyFailure>",
    ["<testsuite><failure/></testsuite>"] = "a suite holds <failure>",
    ["<testsuite><testcase/></testsuite>"] = "has no name",
    ["<html/>"] = "not <testsuite>",
    ['<!DOCTYPE a [<!ENTITY e "x">]><testsuite/>'] = "a DOCTYPE is refused",
    ["<testsuite/>" .. (" "):rep(16 << 20)] = "larger than 16 MiB",
    [""] = "no element found",
  } do
    assert_raises(function()
      read(document)
    end, why)
  end
end)
