---@meta mcrun.host.image
local image = {}

---@alias Area {x: integer, y: integer, width: integer, height: integer}

---Colours are 0xAARRGGBB. Points in a texture go from 0 to 1.
---@class Paint
---@field color integer multiplies the texture
---@field texture? Image
---@field uv? number[] where the first corner lies in the texture
---@field uv_across? number[]
---@field uv_down? number[]

---A text, or else a parallelogram.
---@class Mark: Paint
---@field corner number[]
---@field text? string
---@field scale? integer pixels for each of the font's
---@field across? number[]
---@field down? number[]

---@class Comparison
---@field threshold number
---@field forgives_edges? boolean
---@field region Area
---@field masks? Area[]
---@field sketch? Image gets a picture of the difference

---What is given to a call with a `done` must stay unchanged until that is called.
---@class Image
---@field size fun(self: Image): integer, integer
---@field pixel fun(self: Image, x: integer, y: integer): integer
---@field crop fun(self: Image, area: Area): Image
---@field encode fun(self: Image, plan: {marks: Mark[]?}, done: fun(png: string)) draws the marks first
---@field fit fun(self: Image, source: Image, area: Area, done: fun())
---@field compare fun(self: Image, actual: Image, how: Comparison, done: fun(compared: integer, differing: integer, ...: integer)) also gives their bounds

---@param width integer
---@param height integer
---@param pixels? integer[] by default dark grey
---@return Image
function image.new(width, height, pixels) end

---@param png string
---@param done fun(problem: string?) the image is good once this is called without a problem
---@return Image? image, string? problem in which case `done` is not called
function image.decode(png, done) end

---@param text string
---@return integer width in pixels of the font, whose lines are 8 high
function image.text_width(text) end

return image
