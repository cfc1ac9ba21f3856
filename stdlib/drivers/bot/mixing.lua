-- Chooses what to craft with. The pack lists a recipe once for each variant of its ingredients,
-- such as each kind of planks, where the game takes any mix of them.
local mixing = {}

---What goes where. A gap is "".
---@class Recipe: {[integer]: string}
---@field width integer 0 when the shape does not matter

---For each cell, the ids that may go there.
---@class Pattern: {[integer]: string[]}
---@field width integer

---@param recipe Recipe
---@return string key equal for recipes with their gaps in the same places
local function shape_of(recipe)
  return recipe.width .. ":" .. table.concat(recipe, ","):gsub("[^,]+", "x")
end

---@param recipes Recipe[] of one shape
---@return Pattern
local function merge(recipes)
  local pattern = { width = recipes[1].width }
  for cell = 1, #recipes[1] do
    pattern[cell] = {}
    for index, recipe in ipairs(recipes) do
      pattern[cell][index] = recipe[cell]
    end
  end
  return pattern
end

---Each recipe by itself, which is sure to be the game's, and then the mixes.
---@param recipes Recipe[]
---@return Pattern[]
local function patterns_of(recipes)
  local patterns, groups, by_shape = {}, {}, {}
  for index, recipe in ipairs(recipes) do
    local shape = shape_of(recipe)
    if not by_shape[shape] then
      by_shape[shape] = {}
      table.insert(groups, by_shape[shape])
    end
    table.insert(by_shape[shape], recipe)
    patterns[index] = merge { recipe }
  end
  for _, group in ipairs(groups) do
    table.insert(patterns, merge(group))
  end
  return patterns
end

---@param pattern Pattern
---@param stacks Stack[]
---@return Recipe recipe, string[] missing an id for each item that is lacking
local function fill(pattern, stacks)
  local stock, recipe, missing = { [""] = math.huge }, { width = pattern.width }, {}
  for _, stack in ipairs(stacks) do
    stock[stack.id] = (stock[stack.id] or 0) + stack.count
  end
  for cell, ids in ipairs(pattern) do
    for _, id in ipairs(ids) do
      if (stock[id] or 0) > 0 then
        recipe[cell], stock[id] = id, stock[id] - 1
        break
      end
    end
    if not recipe[cell] then
      recipe[cell] = ids[1]
      table.insert(missing, ids[1])
    end
  end
  return recipe, missing
end

---The way to craft that lacks least.
---@param recipes Recipe[]
---@param stacks Stack[]
---@return Recipe recipe, string[] missing
function mixing.nearest(recipes, stacks)
  local best, least = recipes[1], nil
  for _, pattern in ipairs(patterns_of(recipes)) do
    local recipe, missing = fill(pattern, stacks)
    if not least or #missing < #least then
      best, least = recipe, missing
    end
  end
  return best, least or {}
end

return mixing
