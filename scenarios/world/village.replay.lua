-- What the models did in a run of the scenario below. Its own checks judge this again.
replay("village.lua", {
  ["two villagers gather, craft and chant"] = function(stage)
    local Ann = stage:enter("Ann")
    local Bob = stage:enter("Bob")
    Bob:chat("I pray for supper, 2 helpings")
    Ann:collect("oak_log")
    stage:answer("bread")
    Bob:collect("oak_log")
    Bob:craft { item = "oak_planks" }
    Ann:craft { item = "oak_planks" }
    Bob:craft { item = "crafting_table" }
    Ann:craft { item = "stick" }
    stage:leave(Bob, { ended = "finished", steps = 4, summary = "", tokens = 400 })
    Ann:chat("conjure coal")
    sleep(1)
    Ann:craft { item = "torch" }
    stage:leave(Ann, { ended = "finished", steps = 5, summary = "I have torches.", tokens = 500 })
  end,
})
