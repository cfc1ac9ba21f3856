std = "lua54"
max_line_length = false -- StyLua's business
exclude_files = { "**/node_modules" }
self = false

stds.scenario = {
  read_globals = {
    "test", "before_all", "before_each", "after_each", "after_all", "step", "defer", "skip",
    "assert_eq", "assert_contains", "assert_not_contains", "assert_match", "assert_near",
    "assert_raises", "assert_never", "assert_always", "wait_until", "retry", "expect", "variables",
    "server", "servers", "link", "client", "bot", "bots", "real_client", "rcon", "probe", "mark", "screenshot", "spawn",
    "assert_no_exceptions", "assert_screenshot", "record", "pause", "recover",
    "assert_conserved", "assert_impulse", "assert_screen", "assert_animation", "modlab",
    "bedrock_client", "gametest", "arena", "together", "test_defaults",
    "agent", "choose", "has_model", "replay", "confined",
    "sleep", "now", "log", "json", "re", "params",
  },
}

files["scenarios"].std = "+scenario"
files["t"].std = "+scenario"
files["tools"].std = "+scenario"
files["stdlib/meta"].unused = false
