-- What report.html costs: to write, and to open and search in a browser.
local Browser = require "../../t/report/_browser"
local files = require "mcrun.core.files"
local measure = require "_measure"
local timelines = require "../../t/report/_timelines"

local EVENTS = 100000

test("a report of 100,000 events", function()
  measure.file("timeline.jsonl", timelines.long(EVENTS))
  local cost = measure.side_by_side(5, { again = { measure.MCRUN, "report", measure.SCRATCH } })
  measure.show("mcrun report", cost.again)

  local results = require("mcrun.report.results").new()
  for event in require("mcrun.report.evidence").events_in(measure.SCRATCH) do
    results:add(event)
  end
  local began = now()
  local page = require("mcrun.report.html").report(measure.SCRATCH, results)
  measure.goal("ms that it adds to a run", (now() - began) * 1000, { at_most = 100 })
  measure.goal("MB", #page / 1e6, { at_most = 3 })

  local browser, path = Browser.start("."), files.real_path(measure.SCRATCH .. "/report.html")
  browser:run("return 0")
  local function time(label, most, action)
    began = now()
    action()
    measure.goal(label, now() - began, { at_most = most })
  end
  time("seconds to open its timeline", 2, function()
    browser:open(path .. "#view=timeline")
    assert(browser:texts(".row")[1])
  end)
  time("seconds to search it", 0.5, function()
    browser:type("main [type=search]", "number 54321.")
    assert_eq(#browser:texts(".row"), 1)
  end)
  browser.process:close_input()
  assert_eq(browser.process:wait(), 0)
end)
