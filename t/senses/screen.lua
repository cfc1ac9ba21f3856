local support = require "_support"

local BRIEF, raises = support.BRIEF, support.raises

local function run(...)
  for _, command in ipairs { ... } do
    server:command((command:gsub("\n *", "")))
  end
end

test("titles are heard once each, and a subtitle only under a title", function()
  run("title @a reset", 'title @a subtitle "of the realm"')
  assert_eq(client:subtitles(), {})
  assert_eq(client:title().subtitle, "")
  run('title @a title {text:"§6King ",extra:["Bob"]}', 'title @a actionbar "Mind the gap"')
  assert_eq(client:wait_title("King"), "King Bob")
  assert_eq(client:wait_subtitle(re.compile("^of")), "of the realm")
  assert_eq(client:wait_action_bar("gap"), "Mind the gap")
  assert_contains(client:title(), { title = "King Bob", subtitle = "of the realm" })
  raises("an earlier wait has used", client, "wait_title", "King", BRIEF)
  raises("no such title", client, "wait_title", "realm", BRIEF)
  run("title @a clear")
  assert_eq(client:title().title, "")
  assert_eq(client:titles(), { "King Bob" })
end)

test("streams begin with the test, or with a mark", function()
  assert_eq(client:titles(), {})
  run('title @a title "one"')
  local since = mark()
  run('title @a title "two"')
  assert_eq(client:titles { since = since }, { "two" })
  raises("no such title", client, "wait_title", "one", { since = since, timeout = 0.1 })
  client:wait_title("one")
end)

test("a title fades when its time is up", function()
  run("title @a times 0 2 0", 'title @a title "Blink"')
  client:wait_title("Blink")
  wait_until(function()
    assert_contains(client:title(), { title = "", stay = 2 })
  end)
end)

test("the sidebar is ordered, cut and decorated as in the game", function()
  assert_eq(client:sidebar(), { shown = false, lines = {}, rows = {} })
  run('scoreboard objectives add coins dummy "§eCoins"', "scoreboard players set early coins 1")
  run("scoreboard objectives setdisplay sidebar coins")
  run("scoreboard players set bob coins 5", "scoreboard players set Al coins 5")
  run("scoreboard players set #hidden coins 9", "scoreboard players set Cy coins 7")
  run('scoreboard players display name Cy coins "Cyrus"', "team add rich", "team join rich bob")
  run('team modify rich prefix "$ "', 'team modify rich suffix "!"')
  local sidebar = client:sidebar()
  assert_eq(sidebar.title, "Coins")
  assert_eq(sidebar.lines, { "Cyrus", "Al", "$ bob!", "early" })
  assert_eq(sidebar.rows[3], { text = "$ bob!", holder = "bob", score = 5, number = "5" })

  run("team remove rich", "scoreboard players reset Al coins")
  assert_eq(client:sidebar().lines, { "Cyrus", "bob", "early" })
  for score = 11, 25 do
    run(("scoreboard players set n%d coins %d"):format(score, score))
  end
  assert_eq({ #client:sidebar().lines, client:sidebar().lines[15] }, { 15, "n11" })
  run("scoreboard objectives remove coins")
  assert_eq(client:sidebar().shown, false)
end)

test("boss bars come, change and go", function()
  run('bossbar add raid "Raid"', 'bossbar add timer "Timer"')
  assert_eq(client:boss_bars(), {})
  run("bossbar set raid players @a", "bossbar set timer players @a", "bossbar set raid value 25")
  run(
    "bossbar set raid color red",
    "bossbar set raid style notched_10",
    'bossbar set raid name "Wave 2"'
  )
  local bars = client:boss_bars()
  assert_contains(
    bars[1],
    { title = "Wave 2", progress = 0.25, color = "red", style = "notched_10" }
  )
  run("bossbar remove raid")
  assert_eq(support.pluck(client:boss_bars(), "title"), { "Timer" })
end)

test("the tab list has its header, and spectators last", function()
  run("gamemode survival @a")
  local ann = bot { name = "Ann" }
  local list = client:tab_list()
  assert_eq({ list.header, list.footer }, { "mcrun sandbox", "Have fun" })
  assert_eq(support.pluck(list.players, "name"), { "Ann", client.name })
  run("gamemode spectator Ann")
  assert_contains(client:tab_list().players[2], { text = "Ann", gamemode = "spectator" })
  ann:quit()
  wait_until(function()
    assert_eq(support.pluck(client:tab_list().players, "name"), { client.name })
  end)
end)

test("sounds and particles are heard by their whole names", function()
  run(
    "playsound entity.player.levelup player @a 1.0 41 8.5 0.5 2",
    "playsound mymod:jingle master @a"
  )
  run("particle flame 0.5 41 6 0 1 0 0 12")
  local sound = client:wait_sound("entity.player.levelup")
  assert_contains(sound, { category = "player", volume = 0.5, pitch = 2 })
  assert_eq(sound.position, { x = 1, y = 41, z = 8.5 })
  assert_eq(support.pluck(client:sounds(), "name"), { sound.name, "mymod:jingle" })
  raises("no such sound", client, "wait_sound", "jingle", BRIEF)
  assert_contains(client:wait_particle("flame"), { count = 12, position = { z = 6.5 } })
  raises("no such particle", client, "wait_particle", "smoke", BRIEF)
end)

test("plugin messages carry any bytes both ways", function()
  client:register_channel("sandbox:echo")
  client:send_plugin_message("sandbox:echo", "\0\255 bytes")
  assert_eq(client:wait_plugin_message("sandbox:echo").data, "\0\255 bytes")
  probe.post(client, "/plugin/send", { channel = "sandbox:echo", text = "words" })
  assert_contains(probe.get(client, "/plugin/tail").data.entries, { text = "words" })
  raises("namespace:name", client, "send_plugin_message", "Not a channel", "")
  raises("the game takes 32767", client, "send_plugin_message", "a:b", ("x"):rep(32768))
  support.refused(client, 400, "/plugin/send", { channel = "a:b", hex = "abc" })
end)

test("a player that joins again hears afresh", function()
  local ann = bot { name = "Ann" }
  for _ = 1, 2 do
    run('title Ann title "Hello"')
    ann:wait_title("Hello")
    assert_eq(probe.post(ann, "/world/leave").data.left, true)
    assert_eq(probe.post(ann, "/world/leave").data.left, false)
    probe.post(ann, "/connect")
  end
end)

test("commands complete as far as the player may use them", function()
  assert_eq(client:complete("/gamem"), { "gamemode" })
  assert_eq(client:complete("/gamemode s"), { "spectator", "survival" })
  assert_eq(bot({ name = "NeverOp" }):complete("/gamem"), {})
  raises("with its slash", client, "complete", "gamem")
end)

test("a dialog is read, filled in and sent", function()
  assert_eq(client:dialog(), nil)
  raises("no dialog is open", client, "click_dialog", "Ok")
  run([[dialog show @a {type:"minecraft:confirmation",title:"Sign up",
    body:[{type:"minecraft:plain_message",contents:"Who are you?"}],
    inputs:[{type:"minecraft:text",key:"nick",label:"Nick"},
      {type:"minecraft:boolean",key:"news",label:"News",initial:true}],
    yes:{label:"Send",action:{type:"minecraft:dynamic/custom",id:"test:signup"}},
    no:{label:"Shout",action:{type:"minecraft:dynamic/run_command",template:"say $(nick)"}}}]])
  local dialog = client:wait_dialog { title = "Sign" }
  assert_eq({ dialog.body, dialog.buttons }, { { "Who are you?" }, { "Send", "Shout" } })
  assert_eq(dialog.inputs[2], { key = "news", type = "boolean", label = "News", value = true })
  raises("no such dialog", client, "wait_dialog", { title = "Shop", timeout = 0.1 })
  raises("has no button", client, "click_dialog", "Sned")
  raises("did you mean 'nick'", client, "click_dialog", "Send", { nik = "x" })
  raises("does not fit", client, "click_dialog", "Send", { news = "yes" })
  client:click_dialog("Send", { nick = "Zoë 🐷" })
  assert_match(server:wait_log("clicked test:signup"), "news:1b.*Zoë 🐷|Zoë 🐷.*news:1b")
  assert_eq(client:dialog(), nil)

  run('dialog show @a {type:"minecraft:notice",title:"Hello"}')
  assert_eq(client:wait_dialog().buttons, { "Ok" })
  run("dialog clear @a")
  assert_eq(client:dialog(), nil)
end)

test("a book that the server opens is read", function()
  local ann = bot { name = "Ann" }
  server:try("clear Ann")
  run([[give Ann written_book[written_book_content={title:{raw:"Rules"},author:"Op",
    pages:[{raw:"Be kind"},{raw:"No TNT"}]}] ]])
  assert_eq(ann:books(), {})
  ann:use_item()
  assert_eq(
    ann:wait_book("TNT"),
    { title = "Rules", author = "Op", pages = { "Be kind", "No TNT" } }
  )
end)

test("a dialog's buttons run commands with its inputs, and lead to other dialogs", function()
  run([[dialog show @a {type:"minecraft:multi_action",title:"Kit",pause:false,after_action:"none",
    inputs:[{type:"minecraft:single_option",key:"kit",label:"Kit",
        options:[{id:"archer"},{id:"tank",initial:true}]},
      {type:"minecraft:number_range",key:"n",label:"Count",start:2.0f,end:8.0f}],
    actions:[{label:"Take",action:{type:"minecraft:dynamic/run_command",template:"say $(n) $(kit)"}},
      {label:"More",action:{type:"minecraft:show_dialog",dialog:{type:"minecraft:notice",
        title:"Help",action:{label:"Ping",action:{type:"minecraft:custom",id:"test:ping"}}}}}]}]])
  assert_eq(support.pluck(client:wait_dialog().inputs, "value"), { "tank", 5 })
  raises("does not fit", client, "click_dialog", "Take", { kit = "wizard" })
  raises("does not fit", client, "click_dialog", "Take", { n = 9 })
  client:click_dialog("Take", { n = 3 })
  server:wait_log("] 3 tank")
  client:click_dialog("More")
  assert_eq(client:dialog().title, "Help")
  client:click_dialog("Ping")
  server:wait_log("clicked test:ping")
  assert_eq(client:dialog(), nil)
end)

test("a dialog's button is clicked at the place that the snapshot gives", function()
  assert_eq(probe.get(client, "/ui/click?x=1&y=1").data.reason, "no screen is open")
  run([[dialog show @a {type:"minecraft:confirmation",title:"Sure?",yes:{label:"Same"},
    no:{label:"Same",action:{type:"minecraft:custom",id:"test:second"}}}]])
  client:wait_dialog()
  local widget = probe.get(client, "/ui/snapshot").data.widgets[2]
  local point = ("?x=%s&y=%s"):format(widget.x + 0.5, widget.y + widget.h // 2)
  support.refused(client, 501, "/ui/click?x=213&y=120")
  support.refused(client, 400, "/ui/click?x=left&y=120")
  assert_eq(probe.get(client, "/ui/click?x=900000&y=900000").data.clicked, false)
  assert_eq(probe.get(client, "/ui/click" .. point .. "&button=1").data.clicked, false)
  assert(probe.get(client, "/ui/hover" .. point).data.hovered)
  assert_eq(
    support.pluck(probe.get(client, "/ui/snapshot").data.widgets, "hovered"),
    { false, true }
  )
  assert_contains(
    probe.get(client, "/ui/click" .. point).data,
    { clicked = true, hitLabel = "Same" }
  )
  server:wait_log("clicked test:second")
  assert_eq(probe.get(client, "/ui/snapshot").data, {})

  run('dialog show @a {type:"minecraft:notice",title:"Hello"}')
  client:screen():click("Ok")
  assert_eq(client:dialog(), nil)
end)

test("a mark narrows a request for titles", function()
  run('title @a title "Old"')
  local since = mark()
  run('title @a title "New"')
  local entries = probe.get(client, "/title/tail", { since = since }).data.entries
  assert_eq(support.pluck(entries, "text"), { "New" })
end)
