-- The colours of things by their names, where the game's map colour says too little.
local colors = {}

---A list of Lua patterns, joined by "|", each followed by its value. The first match wins.
---@alias NameRules any[]

---@param rules NameRules
---@param name string
---@return any
function colors.by_name(rules, name)
  for index = 1, #rules, 2 do
    for pattern in rules[index]:gmatch("[^|]+") do
      if name:find(pattern) then
        return rules[index + 1]
      end
    end
  end
end

-- stylua: ignore start

colors.BLOCKS = {
  "^spruce_leaves", 0xFF3D6340,
  "^cherry_leaves", 0xFFE8A9C8,
  "_leaves$|^vine$|^lily_pad", 0xFF4A8A2C,
  "^grass$|t_grass$|l_grass$|fern$|^bush$|^sugar_cane", 0xFF568F2A,
  "^stone$|^stone_|^cobblestone|^andesite|^gravel", 0xFF858585,
  "^sand$|sandstone", 0xFFDCCF9E,
  "^bricks$|^brick_", 0xFFA25A46,
  "^oak_.*", 0xFFB08E58,
  "^chest|^trapped_chest", 0xFFB07C30,
  "^wheat", 0xFFCDB548,
  "^glowstone|lantern$", 0xFFF5CF72,
  "^iron_bars", 0xFFA8A8A8,
}

colors.BARKS = {
  "birch|pale_oak", 0xFFD8D5CC,
  "spruce|dark_oak|cherry", 0xFF42301C,
  "acacia", 0xFF68625A,
  "crimson|warped", 0xFF56283C,
  ".", 0xFF6B5332,
}

colors.PETALS = {
  "^poppy|^red_tulip|^rose_bush|^red_mushroom$", 0xFFE0302A,
  "^dandelion|^sunflower", 0xFFFFD836,
  "^cornflower|^blue_orchid", 0xFF4A7CF0,
  "^allium|^lilac|^peony|^pink_tulip", 0xFFD890E0,
  "^orange_tulip|^torchflower$", 0xFFF08A28,
  "^white_tulip|daisy$|bluet$|valley$", 0xFFF4F4F0,
  "^brown_mushroom$", 0xFFA07A58,
  "^wither_rose", 0xFF2A2420,
}

---Of ores, and of the items that are made of them.
colors.MATERIALS = {
  "diamond", 0xFF4ADCD2,
  "emerald|slime", 0xFF2CC85C,
  "gold|blaze", 0xFFF2CE3C,
  "iron|quartz|chainmail", 0xFFDCD2C8,
  "copper|carrot", 0xFFDC7C4C,
  "redstone|apple|beef", 0xFFE0382C,
  "lapis|water", 0xFF4468D8,
  "coal|netherite", 0xFF4A4448,
  "wooden|stick|leather|bread|bow$", 0xFFB48A50,
}

---What the game multiplies a grey texture by, in the plains.
local TINTS = {
  "^spruce_leaves", 0xFF619961,
  "^birch_leaves", 0xFF80A755,
  "^cherry_leaves|^pale_oak_leaves|azalea|^stonecutter|^bamboo|^lava|^powder_snow", 0xFFFFFFFF,
  "_leaves$|^vine$", 0xFF77AB2F,
  "^leaf_litter", 0xFFA37546,
  "^lily_pad", 0xFF208030,
  "water|cauldron", 0xFF3F76E4,
  "^attached_", 0xFFE0C71C,
  ".", 0xFF91BD59,
}

-- stylua: ignore end

---@param name string
---@param properties table<string, string>
---@return integer
function colors.tint(name, properties)
  if name == "redstone_wire" then
    local power = tonumber(properties.power) or 0
    return 0xFF000000 | (power > 0 and 102 + power * 10 or 76) << 16
  end
  return colors.by_name(TINTS, name)
end

return colors
