-- The kinds of proxy that a network can have.

---What a proxy is to be told.
---@class Wiring
---@field port integer
---@field backends {name: string, address: string}[]
---@field try string[] where players land, and where they fall back to
---@field forwarding ForwardingMode
---@field secret string

---@class ProxyLaunch
---@field ready string a PCRE for its output
---@field stop_line? string without one, a signal stops it
---@field environment? table<string, string|false>
---@field args? string[] to follow its command

---@class ProxyKind
---@field forwardings ForwardingMode[] best first
---@field command fun(instance: Instance): string[]
---@field configure fun(folder: string, wiring: Wiring): ProxyLaunch changes a disposable copy

---@type table<string, ProxyKind>
return {
  velocity = require "mcrun.game.network.proxies.velocity",
  bungeecord = require "mcrun.game.network.proxies.bungeecord",
  gate = require "mcrun.game.network.proxies.gate",
}
