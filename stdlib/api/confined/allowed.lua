-- What confined Lua may use. Whatever is not named here is withheld, so a new function of the API
-- stays out until someone has seen that it takes no path, command line or address.
local text = require "mcrun.core.text"

local allowed = {}

---Lua's own, which touch nothing but their arguments and so need no membrane.
allowed.LUA = text.word_set [[
  _VERSION ipairs next pairs rawequal rawget rawlen rawset select tonumber tostring type
  math string table utf8
]]

allowed.GLOBALS = text.word_set [[
  after_all after_each before_all before_each test step skip defer params test_defaults
  assert assert_always assert_contains assert_eq assert_match assert_near assert_never
  assert_no_exceptions assert_not_contains assert_raises expect retry wait_until
  assert_animation assert_conserved assert_impulse assert_screen
  arena bot bots client link mark probe recover server servers spawn together
  json log now print re record screenshot sleep
]]

allowed.OS = text.word_set "clock date difftime time"

---The methods of objects, and the fields of those that are no mere data, by the name of the class.
---@type table<string, table<string, true>>
allowed.MEMBERS = {
  player = text.word_set [[
    id name action_bars allow answer_resource_packs answer_sign attack block block_entity books
    boss_bars chat click_dialog click_inventory command complete craft dialog dimension dismount
    drop eat edit_sign entities equip follow has_window held hold inventory jump log look_at mark
    messages mine mods packets particles pick_up place plugin_messages position press punch quit
    register_channel release respawn screen select send_packet send_plugin_message server sidebar
    sign sleep sneak sounds spectate status subtitles switch tab_list title titles type use
    use_entity use_item vitals wait_action_bar wait_book wait_chat wait_death wait_dialog
    wait_entity wait_item wait_kick wait_log wait_packet wait_particle wait_plugin_message
    wait_sound wait_subtitle wait_title wait_window wake walk_to watch_packets window write_book
    build chat_lines collect fight find_blocks open rejoin set_op surroundings
  ]],
  server = text.word_set [[
    id block command container data fake_player freeze game_time inventory kill log mark mods
    pause player players restart resume send sprint start status step stop tick_rate tick_times
    try unfreeze wait_log assert_tick_times entities gamerule reload score ticks
  ]],
  ["fake player"] = text.word_set [[
    name attack click close_menu command entities hold leave menu mine place state teleport
    use_block use_entity use_item
  ]],
  window = text.word_set [[
    player title type size properties carried click close count enchant find forge items press
    smelt trade trades type_name
  ]],
  screen = text.word_set "player name title key click close find wait widgets",
  arena = text.word_set "origin size at block command data enter entities fill relative set",
  link = text.word_set "cut delay restore",
  task = text.word_set "stop wait",
  regex = text.word_set "find",
  stacks = text.word_set "all count find",
  swarm = text.word_set "each measure quit",
}

---The classes whose objects are data that may be read whole.
allowed.DATA = text.word_set "array entity latency reply stacks swarm"

---A service is no game: Redis, for one, writes files where a command tells it to.
allowed.FOR_SERVICES = text.word_set "kill log mark pause restart resume start status stop wait_log"

---Not those that take an address, write a file, or pass anything on to a tool which does; and not
---a mod's own, of which nothing is known.
allowed.ROUTES = text.word_set [[
  /status /mods /log/tail /events /command /quit /tick/times /container /entity/list /map
  /block/command-block /block/entity /block/sign /block/sign/edit
  /world/block /world/break /world/find /world/leave /world/mine
  /craft /item /item/known /item/mainhand /items /loot /recipe
  /player/break /player/fake /player/inventory /player/mine /player/state /player/use
  /player/use_item
  /action/ability /action/attack /action/command /action/dismount /action/eat /action/gamemode
  /action/inventory /action/jump /action/look /action/mine /action/move /action/pick /action/place
  /action/punch /action/respawn /action/sleep /action/sneak /action/spectate /action/teleport
  /action/use /action/wake
  /ui/click /ui/close /ui/hover /ui/hover_slot /ui/snapshot /window /dialog /dialog/click
  /input/key /input/text /chat/complete /chat/send /chat/tail
  /hud/bossbars /hud/sidebar /hud/tablist /hud/title /heard/mark
  /actionbar/tail /book/tail /particle/tail /sound/tail /subtitle/tail /title/tail
  /plugin/register /plugin/send /plugin/tail /packet/list /packet/send /packet/watch /resource-packs
]]

return allowed
