-- Item components as Minestom writes them. Its codec owes nothing to the layouts that the bot has,
-- and a layout that is wrong by one byte spoils the packet.
local support = require "_support"

local EFFECT = '{id:"speed",duration:20,amplifier:1}'
local EXPLOSION = '{shape:"star",colors:[1,2],fade_colors:[3],has_trail:true}'

local COMPONENTS = {
  attack_range = "{max_reach:4f}",
  attribute_modifiers = '[{type:"armor",id:"a:b",amount:2,operation:"add_value",slot:"head"}]',
  banner_patterns = '[{pattern:"creeper",color:"red"}]',
  base_color = '"red"',
  bees = '[{entity_data:{id:"bee"},ticks_in_hive:1,min_ticks_in_hive:2}]',
  block_entity_data = '{id:"sign"}',
  block_state = '{facing:"east"}',
  blocks_attacks = '{bypassed_by:"#bypasses_shield",block_sound:"item.shield.block"}',
  break_sound = '"item.shield.break"',
  bundle_contents = '[{id:"stone",count:2}]',
  can_break = '[{blocks:"stone",state:{age:{min:"1"},lit:"true"}}]',
  can_place_on = '[{blocks:"#logs"}]',
  charged_projectiles = '[{id:"arrow"}]',
  ["chicken/variant"] = '"cold"',
  consumable = '{on_consume_effects:[{type:"apply_effects",effects:[' .. EFFECT .. "]}]}",
  container = '[{id:"diamond",count:3}]',
  custom_model_data = '{floats:[1f],strings:["a"]}',
  damage_resistant = '{types:"#is_fire"}',
  damage_type = '"arrow"',
  death_protection = '{death_effects:[{type:"clear_all_effects"}]}',
  dyed_color = "255",
  enchantable = "{value:3}",
  enchantment_glint_override = "true",
  entity_data = '{id:"pig"}',
  equippable = '{slot:"head",asset_id:"a:b"}',
  firework_explosion = EXPLOSION,
  fireworks = "{flight_duration:2,explosions:[" .. EXPLOSION .. "]}",
  food = "{nutrition:2,saturation:1f}",
  glider = "{}",
  instrument = '"ponder_goat_horn"',
  item_model = '"a:b"',
  item_name = '"Relic"',
  jukebox_playable = '"cat"',
  kinetic_weapon = "{delay_ticks:2}",
  map_id = "3",
  max_damage = "9",
  max_stack_size = "9",
  ["painting/variant"] = '"kebab"',
  piercing_weapon = "{}",
  pot_decorations = '["brick","brick","brick","skull_pottery_sherd"]',
  potion_contents = '{potion:"healing",custom_color:5,custom_effects:[' .. EFFECT .. "]}",
  profile = '{name:"Ann",properties:[{name:"textures",value:"abc"}]}',
  provides_banner_patterns = '"#pattern_item/globe"',
  provides_trim_material = '"gold"',
  rarity = '"epic"',
  repair_cost = "2",
  repairable = '{items:"stick"}',
  stored_enchantments = "{mending:1}",
  suspicious_stew_effects = '[{id:"speed"}]',
  swing_animation = '{type:"stab"}',
  tool = '{rules:[{blocks:"#logs",speed:2f}]}',
  tooltip_display = '{hidden_components:["enchantments"]}',
  tooltip_style = '"a:b"',
  trim = '{material:"gold",pattern:"eye"}',
  unbreakable = "{}",
  use_cooldown = "{seconds:1f}",
  use_effects = "{can_sprint:true}",
  use_remainder = '{id:"bowl"}',
  weapon = "{}",
  writable_book_content = '{pages:[{raw:"a",filtered:"b"}]}',
  written_book_content = '{title:{raw:"T"},author:"A",pages:[{raw:"a",filtered:"b"}]}',
}

test("each component is read to its end", function()
  support.reset()
  local problems = {}
  for name, value in pairs(COMPONENTS) do
    server:try("clear @a")
    local is_read, problem = pcall(function()
      server:command(("give @a stick[%s=%s]"):format(name, value))
      assert(client:held().components[name])
    end)
    problems[name] = not is_read and tostring(problem) or nil
  end
  assert_eq(problems, {})
end)

-- Minestom leaves out the byte that the game puts before each slot. Ids of one byte and of two,
-- and the id that looks like that byte, must all come out right.
test("a shulker box and a bundle show what they hold", function()
  for _, id in ipairs { "stone", "dirt", "diamond" } do
    support.reset()
    local sword = '{id:"iron_sword",components:{custom_name:"Edge"}}'
    support.give(('shulker_box[container=[{id:"%s",count:3},%s]]'):format(id, sword))
    local first, second = table.unpack(client:held().contents)
    assert_contains(first, { id = "minecraft:" .. id, count = 3, slot = 0 })
    assert_contains(second, { name = "Edge", slot = 1 })
    -- Opening a window sends the box again, among all the other slots.
    support.open("chest")
    assert_eq(client:held().contents, { first, second })
  end
  support.give('bundle[bundle_contents=[{id:"stick",count:2}]]')
  assert_contains(client:inventory():find("bundle").contents[1], { name = "Stick", count = 2 })
end)
