-- The geometry of models: the sides of boxes, and turning them. A block goes from 0 to 1.
local faces = {}

faces.WHITE = 0xFFFFFFFF
faces.CUBE = { 0, 0, 0, 1, 1, 1 }
faces.SIDES = { "down", "up", "north", "south", "west", "east" }

---For each side of a box: the axis that it looks along, and those that its texture's u and v run
---along. Axes count from 1, and a negative one points backwards.
local AXES = {
  down = { -2, 1, -3 },
  up = { 2, 1, 3 },
  north = { -3, -1, -2 },
  south = { 3, 1, -2 },
  west = { -1, 3, -2 },
  east = { 1, -3, -2 },
}
local MIDDLE = { 0.5, 0.5, 0.5 }

---Gives a face the part of its texture that lies behind it, when that covers a side of the block.
---@param face Face
---@param side string
local function project_texture(face, side)
  face.uv, face.uv_across, face.uv_down = {}, {}, {}
  for index = 1, 2 do
    local signed = AXES[side][index + 1]
    local axis, sign = math.abs(signed), signed > 0 and 1 or -1
    face.uv[index] = 0.5 + (face.corner[axis] - 0.5) * sign
    face.uv_across[index], face.uv_down[index] = face.across[axis] * sign, face.down[axis] * sign
  end
end

---@param box number[] two corners
---@param side string
---@param color integer
---@param texture? Image
---@return Face
function faces.side(box, side, color, texture)
  local face =
    { corner = {}, across = { 0, 0, 0 }, down = { 0, 0, 0 }, color = color, texture = texture }
  local normal, across, down = table.unpack(AXES[side])
  face.corner[math.abs(normal)] = box[normal > 0 and normal + 3 or -normal]
  for edge, signed in pairs { across = across, down = down } do
    local axis = math.abs(signed)
    local from, to = box[signed > 0 and axis or axis + 3], box[signed > 0 and axis + 3 or axis]
    face.corner[axis], face[edge][axis] = from, to - from
  end
  project_texture(face, side)
  return face
end

---@param look Look
---@param box number[]
---@param color integer
---@param texture? Image
---@return Look
function faces.add_box(look, box, color, texture)
  for _, side in ipairs(faces.SIDES) do
    table.insert(look, faces.side(box, side, color, texture))
  end
  return look
end

---Turns a face counterclockwise, as seen from the end of an axis.
---@param face Face
---@param axis integer
---@param degrees number
---@param origin? number[] by default the middle of the block
---@param stretches? boolean so that it still spans the block
function faces.turn(face, axis, degrees, origin, stretches)
  local cosine, sine = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local scale = stretches and 1 / math.max(math.abs(cosine), math.abs(sine)) or 1
  local first, second = axis % 3 + 1, (axis + 1) % 3 + 1
  for _, vector in ipairs { face.corner, face.across, face.down } do
    local centre = vector == face.corner and (origin or MIDDLE) or { 0, 0, 0 }
    local a, b = vector[first] - centre[first], vector[second] - centre[second]
    vector[first] = centre[first] + (a * cosine - b * sine) * scale
    vector[second] = centre[second] + (a * sine + b * cosine) * scale
  end
end

---@param face Face
---@return number[] normal as long as the face is large
function faces.normal(face)
  local a, d = face.across, face.down
  return { d[2] * a[3] - d[3] * a[2], d[3] * a[1] - d[1] * a[3], d[1] * a[2] - d[2] * a[1] }
end

---Lays a turned face's texture as if the face had been made where it now is.
---@param face Face
function faces.lock_texture(face)
  local normal, best, most = faces.normal(face), "up", 0
  for _, side in ipairs(faces.SIDES) do
    local signed = AXES[side][1]
    local along = signed > 0 and normal[signed] or -normal[-signed]
    if along > most then
      best, most = side, along
    end
  end
  project_texture(face, best)
end

---Two sheets that cross, each seen from both sides, as a plant is.
---@param texture Image
---@param color integer
---@param height? number
---@return Look
function faces.cross(texture, color, height)
  local look = { sheet = color == faces.WHITE and texture or nil }
  for index = 1, 4 do
    look[index] = faces.side({ 0.05, 0, 0.5, 0.95, 1, 0.5 }, "south", color, texture)
    look[index].glows = true
    look[index].corner[2], look[index].down[2] = height or 1, -(height or 1)
    faces.turn(look[index], 2, 90 * index - 45, nil, true)
  end
  return look
end

---Adds the faces that can be seen from above one corner, as the game shows a block in a slot.
---@param marks Mark[]
---@param look Look
---@param x number of the middle
---@param y number
---@param size number
function faces.add_icon(marks, look, x, y, size)
  local function flat(vector)
    local height = vector[2] * 0.54 + (vector[3] - vector[1]) * 0.22
    return { -(vector[1] + vector[3]) * 0.44 * size, -height * size }
  end
  local seen = {}
  for index, face in ipairs(look) do
    local normal, depth = faces.normal(face), 0
    for axis, weight in ipairs { 1, 1, -1 } do
      depth = depth + weight * (face.corner[axis] + (face.across[axis] + face.down[axis]) / 2)
    end
    if normal[1] + normal[2] - normal[3] > 1e-6 then
      local light = normal[2] > 1e-6 and 1 or normal[1] > 1e-6 and 0.8 or 0.6
      table.insert(seen, { face = face, depth = depth + index * 1e-6, light = light })
    end
  end
  table.sort(seen, function(a, b)
    return a.depth < b.depth
  end)
  local middle = flat(MIDDLE)
  for _, entry in ipairs(seen) do
    local face, corner = entry.face, flat(entry.face.corner)
    table.insert(marks, {
      corner = { x + corner[1] - middle[1], y + corner[2] - middle[2] },
      across = flat(face.across),
      down = flat(face.down),
      color = faces.shade(face.color, face.glows and 1 or entry.light),
      texture = face.texture,
      uv = face.uv,
      uv_across = face.uv_across,
      uv_down = face.uv_down,
    })
  end
end

---@param color integer
---@param factor number
---@return integer
function faces.shade(color, factor)
  local shaded = color & 0xFF000000
  for shift = 0, 16, 8 do
    shaded = shaded | math.min(math.floor((color >> shift & 0xFF) * factor), 255) << shift
  end
  return shaded
end

return faces
