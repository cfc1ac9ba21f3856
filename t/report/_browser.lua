-- Headless Chromium. Anything in its console, and any request for another address, is a failure.

local Browser = {}
Browser.__index = Browser

---The browser's profile goes into `scratch`, if that is given.
function Browser.start(root, scratch)
  local script, env = root .. "/t/report/browser.js", { TMPDIR = scratch }
  return setmetatable({ process = spawn { "node", script, env = env } }, Browser)
end

---Runs JavaScript that has Playwright's `page`. Each %s in it stands for an argument.
function Browser:run(code, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    values[index] = json.encode(values[index])
  end
  self.process:send(json.encode(code:format(table.unpack(values))))
  local answer = json.decode(self.process:expect("^answer (.*)", { timeout = 90 }))
  for _, complaint in ipairs(answer.complaints) do
    assert(self.excuse and complaint:find(self.excuse), complaint)
  end
  assert(not answer.error, answer.error)
  return answer.value
end

function Browser:open(address, options)
  self:run("await open(%s, %s)", address:gsub("^/", "file:///"), options or { width = 1280 })
end

function Browser:click(selector)
  self:run("await page.locator(%s).first().click()", selector)
end

function Browser:press(...)
  self:run("for (const key of %s) await page.keyboard.press(key)", { ... })
end

function Browser:type(selector, words)
  self:run("await page.fill(%s, %s)", selector, words)
end

---Waits for an element, and gives the text of all that match.
function Browser:texts(selector)
  local code =
    "const all = page.locator(%s); await all.first().waitFor(); return all.allTextContents()"
  return self:run(code, selector)
end

function Browser:text(selector)
  return table.concat(self:texts(selector), "\n")
end

function Browser:evaluate(expression)
  return self:run("return page.evaluate(%s)", expression)
end

function Browser:await(expression)
  wait_until(function()
    return self:evaluate(expression)
  end, { timeout = 30, message = expression })
end

return Browser
