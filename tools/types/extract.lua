-- Prints the module mcrun.annotations, from the annotations in the files that it is given.
-- `comments` has what stands above each function, by its place, or by file and name where it is
-- only given its name; `types` has each class and alias; `routes` has the probe API's descriptions.

---Authors hold the objects of these layers. Elsewhere, a class with methods is mcrun's own business.
local PUBLIC_LAYERS = { api = true, meta = true }
local LAYERS_WITH_GLOBALS = { api = true, core = true, test = true }

local comments, types, routes = {}, {}, {}

local function is_hidden(comment)
  local tag = comment:gsub("@field ", "@")
  return tag:find("@private%f[%W]") or tag:find("@package%f[%W]")
end

local function declare_class(name, block)
  local lines = {}
  for _, line in ipairs(block) do
    lines[#lines + 1] = not is_hidden(line) and line or nil
  end
  local declaration = table.concat(lines, "\n")
  types[name] = types[name] or { name = name, declaration = declaration, methods = {} }
  return types[name]
end

local function read(path)
  local layer, short_path = path:match("^stdlib/(%w+)"), path:match("^stdlib/(.*)")
  local block, number, classes_by_variable = {}, 0, {}
  for line in io.lines(path) do
    number = number + 1
    local annotation = line:match("^%s*(%-%-%-.*)")
    if annotation then
      block[#block + 1] = annotation
    else
      local comment, place = table.concat(block, "\n"), ("%s:%d"):format(short_path, number)
      local class, variable = comment:match("@class ([%w_]+)"), line:match("^local ([%w_]+) =")
      local owner, method, signature = line:match("^function ([%w_]+):(%a[%w_]*)(%b())")
      owner = classes_by_variable[owner]
      if class then
        classes_by_variable[variable or ""] = declare_class(class, block)
      elseif comment:find("@alias ") then
        for alias in comment:gmatch("@alias ([%w_]+)") do
          types[alias] = { declaration = comment, methods = {} }
        end
      elseif owner and not PUBLIC_LAYERS[layer] then
        owner.declaration = "---@class " .. owner.name
      elseif owner and not is_hidden(comment) then
        local entry = { name = method, signature = signature, comment = comment, place = place }
        table.insert(owner.methods, entry)
      end
      local made = not class and line:match("^[%w_ .]-([%w_]+) = [%w_.]+[(,]")
      if block[1] and LAYERS_WITH_GLOBALS[layer] and line:find("%f[%w]function%f[%W]") then
        comments[place] = comment
      elseif block[1] and LAYERS_WITH_GLOBALS[layer] and made then
        comments[short_path .. ":" .. made] = comment
      end
      block = {}
    end
  end
end

---The indentation of openapi.yaml tells its paths, their methods and their descriptions apart.
local function read_routes(path)
  local route, is_describing
  for line in io.lines(path) do
    local method, description = line:match("^    (%l+):$"), line:match("^      description: (.*)")
    route = line:match("^  (/%S*):") or not line:find("^%S") and route or nil
    is_describing = description or is_describing and line:find("^        ")
    if route and (method == "get" or method == "post") then
      routes[route] = ("%s%s %s\n"):format(routes[route] or "", method:upper(), route)
    elseif route and is_describing and description ~= ">-" then
      routes[route] = ("%s  %s\n"):format(routes[route], description or line:match("%S.*"))
    end
  end
end

---Sorted, so that the same sources give the same binary.
local function serialise(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local entries = {}
  for key, inner in pairs(value) do
    entries[#entries + 1] = ("[%q] = %s,\n"):format(key, serialise(inner))
  end
  table.sort(entries)
  return "{\n" .. table.concat(entries) .. "}"
end

for _, path in ipairs { ... } do
  local reader = path:find("%.yaml$") and read_routes or read
  reader(path)
end
print("return " .. serialise { comments = comments, types = types, routes = routes })
