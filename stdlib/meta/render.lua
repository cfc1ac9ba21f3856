---@meta mcrun.host.render
local render = {}

---A parallelogram, from the top left corner of its front.
---@class Face: Paint
---@field corner number[]
---@field across number[]
---@field down number[]
---@field glows? boolean it is equally bright from every side

---runtime/minecraft/render/model.h explains these.
---@class Look
---@field [integer] Face
---@field fluid? Face
---@field merges? boolean
---@field sheet? Image for a plant, what shows it best as an item

---@class Model

---@class Palette
---@field define fun(self: Palette, state: integer, model: Model) the first for a state stays

---@class BlockState
---@field name? string with its namespace, unless the unmodded game lacks the state
---@field properties table<string, string>
---@field top_color integer
---@field side_color integer
---@field boxes number[][] its outline, each box as two corners
---@field is_passable boolean
---@field fluid? "water"|"lava"

---@class Figure: Point
---@field model Model around its feet, facing south
---@field yaw number
---@field scale number
---@field label? string
---@field label_height number

---Either a picture, or the states that must be defined first.
---@class Drawn
---@field [integer] integer
---@field png? string
---@field loaded integer how many of a map's columns the player knows

---@param look Look which must not change afterwards
---@return Model
function render.new_model(look) end

---@return Palette
function render.new_palette() end

---@param player HostBot
---@param state integer
---@return BlockState
function render.describe_state(player, state) end

---@param player HostBot
---@param name string of a block, with its namespace
---@param properties table<string, string> those that it lacks are passed over
---@return integer? state
function render.find_state(player, name, properties) end

---@param player HostBot
---@param palette Palette
---@param plan {width: integer, height: integer, radius: integer, figures: Figure[], marks: Mark[]}
---@param done fun(drawn: Drawn)
function render.draw_view(player, palette, plan, done) end

---@param player HostBot
---@param palette Palette
---@param plan {width: integer, height: integer, x: integer, z: integer, scale: integer, ceiling: integer, marks: Mark[]?}
---@param done fun(drawn: Drawn)
function render.draw_map(player, palette, plan, done) end

return render
