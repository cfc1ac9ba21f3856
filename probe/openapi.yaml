openapi: 3.1.0
info:
  title: mcrun probe API
  version: '1'
  description: |
    What each side of a test answers. It is a superset of the API of the mcdev_probe mod
    (MCModsDevBridge). The tags of an operation are the sides that have it.

    - A route shown with GET takes any method.
    - A query is percent-decoded twice, so a literal `+`, `&` or `%` is encoded twice.
    - A member that is null, or that the game cannot tell, is left out of a reply.
    - In a body, a member that is null counts as absent.
    - Many refusals by the game are a 200 with a false flag in `data`.
    - Where the headless player answers more or less than a real client, docs/bot.md, items.md,
      senses.md and movement.md say how.
servers:
  - url: http://127.0.0.1:{port}
    variables: {port: {default: '39001'}}
security:
  - token: []
tags:
  - name: server
  - name: client
  - {name: bedd, description: Only on Bedrock}

x-types:
  - &s {type: string}
  - &i {type: integer}
  - &f {type: number}
  - &b {type: boolean}
  - &failure {$ref: '#/components/responses/Failure'}
  - &stream
    - {name: after, in: query, description: An entry's index, schema: {type: integer, default: 0}}
    - name: partial
      in: query
      description: With 1, a read across lost entries gives `lost` and is not refused
      schema: {type: integer, default: 0}

paths:
  /status:
    get:
      tags: [server, client]
      description: >-
        What this side is and can do. A server answers without its game thread, and only once it
        accepts players. `routes`, `protocol` and the capability `events` are mcrun's additions.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [side]
                    properties: {side: {type: string, enum: [server, client]},
                      actionBackend: {type: string, enum: [server, client]}, loader: *s,
                      version: *s, level: *s, serverProbeUrl: *s, player: *s, playerPos: *s,
                      playerRot: *s, gamemode: *s, dimension: *s, screen: *s,
                      capabilities: {type: array, items: *s}, actions: {type: array, items: *s},
                      routes: {type: array, items: *s}, protocol: *i, tick: *i, gameTime: *i,
                      dayTime: *i, players: *i, maxPlayers: *i, stepBudget: *i, fps: *i, width: *i,
                      height: *i, playerPosX: *f, playerPosY: *f, playerPosZ: *f, frozen: *b,
                      linked: *b, inWorld: *b, driver: *s,
                      position: {$ref: '#/components/schemas/Point'}, onGround: *b, health: *f,
                      dead: *b, disconnectReason: *s, arrivals: *i}

  /mods:
    get:
      tags: [server, client]
      description: The loaded mods. `ids` is one comma-joined string.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [ids, count, mods]
                    properties: {side: *s, loader: *s, ids: *s,
                      source: {type: string, enum: [loader, none]}, count: *i,
                      mods: {type: array, items: {$ref: '#/components/schemas/Mod'}}}

  /log/tail:
    get:
      tags: [server, client]
      description: The last log lines, oldest first. `n` is pulled into 1 to 1000.
      parameters:
        - {name: 'n', in: query, schema: {type: integer, default: 100}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [lines]
                    properties: {
                      lines: {type: array, items: {$ref: '#/components/schemas/LogLine'}}}

  /events:
    get:
      tags: [server, client]
      description: >-
        mcrun's addition. The events after the cursor `since` (0 is the beginning), waiting up to
        `waitMs` (at most 30000) for the first. Without `since`, only the current cursor. `dropped`
        counts events after `since` that the buffer has lost; `more` says that the page was cut.
      parameters:
        - {name: since, in: query, schema: *i}
        - {name: waitMs, in: query, schema: {type: integer, default: 0}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [cursor, dropped, more, events]
                    properties: {cursor: *i, dropped: *i, more: *b,
                      events: {type: array, items: {$ref: '#/components/schemas/Event'}}}

  /command:
    post:
      tags: [server, client]
      description: >-
        Runs a command: as the console on a server, as the player on a client, which cannot tell the
        outcome. A leading slash is optional. Every outcome is a 200. `outcome` and `output` are
        mcrun's additions; the mcdev_probe mod's `result` is always 0. The mod and a console give
        `unknown` where nothing tells success from failure.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [cmd]
              properties: {cmd: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {cmd: *s, output: *s, reason: *s,
                      outcome: {type: string, enum: [ok, unchanged, failed, invalid, unknown]},
                      result: *i, sent: *b}

  /entity/list:
    get:
      tags: [server, client]
      description: The entities within `r` blocks of a player.
      parameters:
        - $ref: '#/components/parameters/player'
        - {name: r, in: query, schema: {type: integer, default: 32}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, entities]
                    properties: {player: *s, radius: *i, scanned: *i, tick: *i,
                      dimension: *s, origin: {$ref: '#/components/schemas/Point'},
                      count: *i, inWorld: *b,
                      entities: {type: array, items: {$ref: '#/components/schemas/Entity'}}}

  /block/sign:
    get:
      tags: [server, client]
      description: >-
        Reads a sign. On a server, POST can also write it (`set`) or have a player click it
        (`open`).
      parameters:
        - {name: x, in: query, required: true, schema: *i}
        - {name: 'y', in: query, required: true, schema: *i}
        - {name: z, in: query, required: true, schema: *i}
        - {name: side, in: query, schema: {$ref: '#/components/schemas/Side'}}
        - $ref: '#/components/parameters/dim'
      responses: &sign
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [lines]
                    properties: {pos: *s, color: *s, note: *s,
                      side: {$ref: '#/components/schemas/Side'}, lines: {type: array, items: *s},
                      waxed: *b, glowing: *b, hasMessage: *b}
    post:
      tags: [server]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [pos]
              properties: {pos: {$ref: '#/components/schemas/Position'},
                op: {type: string, enum: [read, set, open]}, lines: {type: array, items: *s},
                side: {$ref: '#/components/schemas/Side'}, player: *s, dim: *s}
      responses: *sign

  /block/command-block:
    get:
      tags: [server, client]
      description: Reads a command block. On a server, POST can also `set` or `run` it.
      parameters:
        - {name: x, in: query, required: true, schema: *i}
        - {name: 'y', in: query, required: true, schema: *i}
        - {name: z, in: query, required: true, schema: *i}
        - $ref: '#/components/parameters/dim'
      responses: &command-block
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {pos: *s, op: *s, command: *s, mode: *s, lastOutput: *s, note: *s,
                      automatic: *b, conditional: *b, powered: *b, trackOutput: *b,
                      successCount: *i}
    post:
      tags: [server]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [pos]
              properties: {pos: {$ref: '#/components/schemas/Position'},
                op: {type: string, enum: [read, set, run]}, command: *s, dim: *s, auto: *b}
      responses: *command-block

  /world/block:
    get:
      tags: [server, client]
      description: >-
        One block. `state` is Java's text form and `blockEntity` is SNBT. `properties` is mcrun's
        addition.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
        - $ref: '#/components/parameters/dim'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [dim, pos, block]
                    properties: {dim: *s, pos: *s, block: *s, state: *s, blockEntity: *s,
                      properties: {$ref: '#/components/schemas/BlockProperties'}, analog: *i}

  /world/find:
    get:
      tags: [client]
      description: >-
        The blocks around the player that have an uncovered face, nearest first. Without `block`,
        the nearest of each kind. A name that the version lacks is a 400.
      parameters:
        - {name: block, in: query, schema: *s}
        - {name: r, in: query, schema: {type: integer, minimum: 1, maximum: 32, default: 32}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 256, default: 256}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [blocks]
                    properties:
                      blocks:
                        type: array
                        items:
                          type: object
                          required: [name, x, 'y', z, distance]
                          properties: {name: *s, x: *i, 'y': *i, z: *i, distance: *f}

  /world/break:
    get:
      tags: [server]
      description: Removes a block. `drops` is every item entity within 3 blocks, old ones included.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
        - $ref: '#/components/parameters/dim'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Drops'
                    required: [removed]
                    properties: {pos: *s, blockBefore: *s, removed: *b}

  /world/mine:
    get:
      tags: [server]
      description: >-
        Breaks a block as a player in survival mode. An absent player gives `found` false.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
        - $ref: '#/components/parameters/dim'
        - $ref: '#/components/parameters/player'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Drops'
                    properties: {pos: *s, player: *s, before: *s, after: *s, error: *s, removed: *b,
                      found: *b}

  /items:
    get:
      tags: [server]
      description: The item entities in a cube. `r` is pulled into 1 to 16.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
        - $ref: '#/components/parameters/dim'
        - {name: r, in: query, schema: {type: integer, default: 4}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Drops'
                    properties: {pos: *s, radius: *i}

  /recipe:
    get:
      tags: [server]
      description: Looks up a recipe.
      parameters:
        - {name: id, in: query, required: true, schema: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [found]
                    properties: {id: *s, item: *s, error: *s, found: *b, count: *i}

  /craft:
    get:
      tags: [server]
      description: Takes a recipe's ingredients from a player and gives its result.
      parameters:
        - {name: recipe, in: query, required: true, schema: *s}
        - $ref: '#/components/parameters/player'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {recipe: *s, player: *s, error: *s, found: *b, crafted: *b,
                      consumed: {type: array, items: {$ref: '#/components/schemas/Stack'}},
                      missing: {type: array, items: *s},
                      result: {$ref: '#/components/schemas/Stack'}}

  /loot:
    get:
      tags: [server]
      description: What a block drops without a tool.
      parameters:
        - {name: block, in: query, required: true, schema: *s}
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Drops'
                    required: [found]
                    properties: {block: *s, found: *b}

  /item:
    get:
      tags: [server]
      description: The durability bar of an item. `nbt` is the SNBT of a whole stack.
      parameters:
        - {name: item, in: query, required: true, schema: *s}
        - {name: nbt, in: query, schema: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [found]
                    properties: {item: *s, found: *b, visible: *b, width: *i, color: *i}

  /player/state:
    get:
      tags: [server, client]
      description: One player. `dimension` and `pos` are mcrun's additions.
      parameters:
        - $ref: '#/components/parameters/player'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [name]
                    properties: {name: *s, gamemode: *s, position: *s, dimension: *s,
                      pos: {$ref: '#/components/schemas/Point'}, gamemodeId: *i, food: *i,
                      health: *f, maxHealth: *f, online: *b, creative: *b, survival: *b,
                      adventure: *b, spectator: *b, flying: *b, invulnerable: *b, onGround: *b,
                      sleeping: *b, dead: *b, saturation: *f, level: *i, levelProgress: *f,
                      experience: *i, effects: {type: object}, mayFly: *b, entityId: *i,
                      permissionLevel: *i}

  /run/dump:
    get:
      tags: [server, client]
      description: The tick and the log, also written to a file under the game's `.mcdev/runs/`.
      parameters:
        - {name: 'n', in: query, schema: {type: integer, default: 500}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {runId: *s, path: *s, startedAt: *i, tick: *i, gameTime: *i,
                      frozen: *b,
                      logs: {type: array, items: {$ref: '#/components/schemas/LogLine'}}}

  /connect:
    get:
      tags: [client]
      description: Starts to join a server; poll `inWorld` of /status. The body outranks the query.
      parameters:
        - {name: host, in: query, schema: {type: string, default: 127.0.0.1}}
        - {name: port, in: query, schema: {type: integer, default: 25566}}
      responses: &connect
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {host: *s, port: *i, connecting: *b, alreadyInWorld: *b,
                      inWorld: *b}
    post:
      tags: [client]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {host: *s, port: *i}
      responses: *connect

  /world/singleplayer:
    get:
      tags: [client]
      description: Starts to create or open a world; poll `inWorld`. 409 inside a world.
      parameters:
        - {name: name, in: query, schema: {type: string, default: mcdev}}
        - {name: mode, in: query, schema: {type: string, enum: [normal, flat]}}
        - {name: gamemode, in: query, schema: {type: string, default: creative}}
        - {name: allowCommands, in: query, schema: {type: boolean, default: true}}
        - {name: seed, in: query, schema: *i}
        - {name: reuse, in: query, schema: {type: boolean, default: false}}
        - {name: backup, in: query, schema: {type: string, enum: [ask, skip, do]}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {levelId: *s, mode: *s, gamemode: *s, worldDir: *s, backup: *s,
                      backupAction: *s, openedExisting: *b, renamed: *b, allowCommands: *b,
                      seed: *i}

  /world/leave:
    get:
      tags: [client]
      description: Starts to leave the world; poll `inWorld`.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [left]
                    properties: {left: *b, was: *s, reason: *s}

  /ui/snapshot:
    get:
      tags: [client]
      description: >-
        The open screen and its widgets. The mod gives its direct children; the agent also what
        lies inside them, with `depth`, and translation keys.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {overlay: *s, screen: *s, title: *s, titleKey: *s, pauseScreen: *b,
                      widgets: {type: array, items: {$ref: '#/components/schemas/Widget'}},
                      menu: *s}

  /ui/click:
    get:
      tags: [client]
      description: Clicks at a point, in GUI units.
      parameters:
        - {name: x, in: query, required: true, schema: *f}
        - {name: 'y', in: query, required: true, schema: *f}
        - {name: button, in: query, schema: {type: integer, default: 0}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [clicked]
                    properties: {screen: *s, hit: *s, hitLabel: *s, activatedVia: *s, reason: *s,
                      dispatched: *b, clicked: *b}

  /ui/hover:
    get:
      tags: [client]
      description: Moves the pointer.
      parameters:
        - {name: x, in: query, required: true, schema: *f}
        - {name: 'y', in: query, required: true, schema: *f}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {screen: *s, reason: *s, hovered: *b}

  /ui/hover_slot:
    get:
      tags: [client]
      description: Moves the pointer over a container screen.
      parameters:
        - {name: x, in: query, schema: *f}
        - {name: 'y', in: query, schema: *f}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {screen: *s, menu: *s, hoveredSlot: *s, container: *b,
                      hoverDispatched: *b, slots: *i}

  /ui/close:
    get:
      tags: [client]
      description: Closes the open screen.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [closed]
                    properties: {screen: *s, reason: *s, closed: *b}

  /player/inventory:
    get:
      tags: [client]
      description: >-
        The slots of the current menu, or with `own` those of the player's inventory, whatever is
        open. Stacks with one `variant` are the same but for their count.
      parameters:
        - {name: own, in: query, schema: {type: boolean, default: false}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {opened: *b, menu: *s, error: *s, slotCount: *i,
                      slots: {type: array, items: {$ref: '#/components/schemas/ClientSlot'}},
                      selectedSlot: *i, own: *b}

  /item/mainhand:
    get:
      tags: [client]
      description: The held item.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [found]
                    properties: {found: *b, barVisible: *b, item: *s, count: *i, barWidth: *i,
                      barColor: *i, stack: {$ref: '#/components/schemas/ClientStack'}}

  /chat/send:
    post:
      tags: [client]
      description: Sends chat, or a command if it starts with a slash.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [message]
              properties: {message: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {sent: *s, via: {type: string, enum: [chat, command]},
                      packets: {$ref: '#/components/schemas/Packets'}}

  /chat/tail:
    get:
      tags: [client]
      description: The last chat lines and the action bar.
      parameters:
        - {name: 'n', in: query, schema: {type: integer, default: 30}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [lines]
                    properties: {count: *i, lines: {type: array, items: *s}, last: *s, text: *s,
                      actionbar: *s, actionbarSource: *s}

  /player/use:
    post:
      tags: [client]
      description: Right-clicks a block.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [x, 'y', z]
              properties: {x: *i, 'y': *i, z: *i, face: {$ref: '#/components/schemas/Face'}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [used]
                    properties: {used: *b, result: *s, face: *s, reason: *s,
                      pos: {$ref: '#/components/schemas/Place'}, acknowledged: *b}

  /player/use_item:
    post:
      tags: [client]
      description: Uses the held item.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [used]
                    properties: {used: *b, result: *s, reason: *s}

  /player/break:
    get:
      tags: [client]
      description: Digs at a block for ten steps at once.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {pos: {$ref: '#/components/schemas/Place'}, before: *s, after: *s,
                      error: *s, started: *b, continued: *b, ok: *b}

  /player/mine:
    get:
      tags: [client]
      description: Digs until the block breaks. A timeout is a 200 with `broken` false.
      parameters:
        - $ref: '#/components/parameters/x'
        - $ref: '#/components/parameters/y'
        - $ref: '#/components/parameters/z'
        - {name: timeoutMs, in: query, schema: {type: integer, default: 6000}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [broken]
                    properties: {pos: {$ref: '#/components/schemas/Place'},
                      hitPos: {$ref: '#/components/schemas/Place'},
                      playerPos: {$ref: '#/components/schemas/Place'}, before: *s, after: *s,
                      localMode: *s, hitType: *s, connection: {}, look: {}, ticks: *i, broken: *b,
                      playerCreative: *b}

  /screenshot:
    get:
      tags: [client]
      description: >-
        Writes a PNG file and gives its path. Only a bot takes a size. With `as=png`, a side that
        has the capability `png` writes nothing, and its reply is the picture.
      parameters:
        - {name: as, in: query, schema: {type: string, enum: [file, png]}}
        - {name: width, in: query, schema: {type: integer, default: 854, maximum: 4096}}
        - {name: height, in: query, schema: {type: integer, default: 480, maximum: 4096}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            image/png: {}
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {width: *i, height: *i, size: *i, file: *s, path: *s, exists: *b,
                      rendered: *b}

  /map:
    get:
      tags: [client]
      description: A bot's world from above, around the column x, z, as a PNG file.
      parameters:
        - {name: x, in: query, schema: *i}
        - {name: z, in: query, schema: *i}
        - {name: 'y', in: query, schema: *i, description: The highest blocks that it shows.}
        - {name: size, in: query, schema: {type: integer, default: 128}, description: In blocks.}
        - {name: scale, in: query, schema: {type: integer, default: 4, maximum: 32}}
        - {name: markers, in: query, schema: {type: boolean, default: true}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {width: *i, height: *i, size: *i, file: *s, path: *s, exists: *b,
                      west: *i, north: *i, scale: *i, loaded: *i}

  /block/sign/edit:
    post:
      tags: [client]
      description: Opens a sign and sends its lines. A refusal by the server is not reported.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lines]
              properties: {pos: {$ref: '#/components/schemas/Position'}, x: *i, 'y': *i, z: *i,
                lines: {type: array, items: *s}, side: {$ref: '#/components/schemas/Side'}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {sent: *b, prepared: *b, screenClosed: *b,
                      pos: {$ref: '#/components/schemas/Place'},
                      side: {$ref: '#/components/schemas/Side'}, lines: {type: array, items: *s},
                      packets: {$ref: '#/components/schemas/Packets'}, hint: *s, applied: *b,
                      shown: {type: array, items: *s}}

  /quit:
    get:
      tags: [client]
      description: Replies, then stops the game.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [quitting]
                    properties: {quitting: *b}

  /action/teleport:
    post:
      tags: [server]
      description: Moves the player within its dimension.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to]
              properties: {to: {$ref: '#/components/schemas/Position'},
                look: {$ref: '#/components/schemas/Look'}, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [applied]
                    properties: {before: *s, after: *s, horizontalError: *f, applied: *b}

  /action/gamemode:
    post:
      tags: [server, client]
      description: >-
        Sets the game mode: survival, creative, adventure or spectator, in any case.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mode]
              properties: {mode: *s, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [applied]
                    properties: {requested: *s, before: *s, after: *s, applied: *b, changed: *b}

  /action/ability:
    post:
      tags: [server, client]
      description: Sets `flying`, `invulnerable` or both.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {flying: *b, invulnerable: *b, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {flyingBefore: *b, flyingAfter: *b, invulnerableBefore: *b,
                      invulnerableAfter: *b, applied: *b}

  /action/mine:
    post:
      tags: [server, client]
      description: Breaks a block. Air is a 404. `timeoutMs` is for clients.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [pos]
              properties: {pos: {$ref: '#/components/schemas/Position'},
                face: {$ref: '#/components/schemas/Face'},
                timeoutMs: {type: integer, default: 5000}, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [broken]
                    properties: {pos: {$ref: '#/components/schemas/Place'}, face: *s, gamemode: *s,
                      block: *s, blockBefore: *s, blockAfter: *s, mode: *s, broken: *b, ticks: *i}

  /action/place:
    post:
      tags: [server, client]
      description: Uses the held item on a face of the block at `pos`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [pos]
              properties: {pos: {$ref: '#/components/schemas/Position'},
                face: {$ref: '#/components/schemas/Face'},
                hand: {$ref: '#/components/schemas/Hand'}, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {pos: {$ref: '#/components/schemas/Place'}, face: *s, hand: *s,
                      placedAt: {$ref: '#/components/schemas/Place'},
                      result: *s, block: *s, targetBlock: *s, blockBefore: *s,
                      blockAfter: *s, heldAfter: *s, held: {$ref: '#/components/schemas/Held'},
                      heldCount: *i, changed: *b}

  /action/use:
    post:
      tags: [server, client]
      description: Right-clicks. The default `target` is `block` on a server and `item` on a client.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {target: {type: string, enum: [block, entity, item]},
                pos: {$ref: '#/components/schemas/Position'},
                face: {$ref: '#/components/schemas/Face'}, entityId: *i,
                hand: {$ref: '#/components/schemas/Hand'}, holdMs: *i, timeoutMs: *i, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [target]
                    properties: {target: *s, result: *s, hand: *s, entityType: *s,
                      pos: {$ref: '#/components/schemas/Place'}, entityId: *i,
                      held: {$ref: '#/components/schemas/Held'}, usingItem: *b, released: *b,
                      used: *b, acknowledged: *b, face: *s, entity: *s}

  /action/attack:
    post:
      tags: [server, client]
      description: Strikes a living entity.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [entityId]
              properties: {entityId: *i, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [damaged]
                    properties: {entityId: *i, entityType: *s, entity: *s, healthBefore: *f,
                      healthAfter: *f, maxHealth: *f, damaged: *b, removed: *b}

  /action/pick:
    post:
      tags: [server, client]
      description: Puts the item of a block, or on a client also of an entity, in the hand.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {pos: {$ref: '#/components/schemas/Position'}, entityId: *i,
                includeData: {type: boolean, default: true}, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {pos: {$ref: '#/components/schemas/Place'}, target: *s, block: *s,
                      mainhand: *s, includeData: *b, entityId: *i, count: *i,
                      held: {$ref: '#/components/schemas/Held'}}

  /action/inventory:
    post:
      tags: [server, client]
      description: >-
        Servers have give (`item`, `count`, `slot`, `select`), clear, slots, trade (`index`) and
        rename (`name`). Clients have creative-set (`slot`, `item`, `count`) and pickup. Both have
        set-selected (`slot`), click (`slot`, `button`, `input`), button (`buttonId`), drop (`all`)
        and close. A hotbar slot is 0 to 8, or 36 to 44. The headless player also has slots, trade,
        rename, move, equip, craft, buy and write-book, and takes a locator in `find`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [op]
              properties: {op: {$ref: '#/components/schemas/InventoryOp'}, item: *s, name: *s,
                count: *i, slot: *i, button: *i, buttonId: *i, index: *i,
                input: {$ref: '#/components/schemas/ClickInput'}, select: *b, all: *b, player: *s,
                within: {type: string, enum: [menu, inventory]}, find: {}, to: {}, grid: {},
                pages: {type: array, items: *s}, title: *s, timeoutMs: *i}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [op]
                    properties: {op: *s, item: {$ref: '#/components/schemas/Held'},
                      mainhand: *s, menu: *s, menuBefore: *s,
                      menuAfter: *s, input: *s, carried: {$ref: '#/components/schemas/Held'},
                      slotItem: *s, requested: *s,
                      resultItem: *s, resultName: *s, mode: *s, slot: *i, menuSlot: *i,
                      selectedSlot: *i, count: *i, mainhandCount: *i, button: *i, buttonId: *i,
                      carriedCount: *i, slotCount: *i, containerId: *i, containerIdBefore: *i,
                      index: *i, offers: *i, inventoryIndex: *i, added: *b, cleared: *b, all: *b,
                      closed: *b, handled: *b, accepted: *b, appliedMatches: *b,
                      infiniteMaterials: *b,
                      items: {type: array, items: {$ref: '#/components/schemas/ServerSlot'}},
                      dropped: {}, stack: {}, applied: {}, directPacket: {}, cancelled: *b,
                      clicked: {$ref: '#/components/schemas/ClientStack'}, made: *i, moved: *i,
                      result: {$ref: '#/components/schemas/ClientStack'}}

  /action/move:
    post:
      tags: [client]
      description: >-
        Walks or teleports. The default `mode` is `teleport` with `to`, else `walk`. `mounted` says
        that the server seated the player on the way; a rider gets a 409.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {mode: {type: string, enum: [walk, teleport, server-teleport]},
                to: {$ref: '#/components/schemas/Position'},
                look: {$ref: '#/components/schemas/Look'}, durationMs: *i,
                reach: {type: number, default: 0.8}, untilTeleported: *b, findPath: *b, sprint: *b,
                sneak: *b}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [mode]
                    properties: {mode: *s, hint: *s, from: {$ref: '#/components/schemas/Place'},
                      to: {$ref: '#/components/schemas/Place'},
                      serverPosition: {$ref: '#/components/schemas/Place'}, steps: *i,
                      durationMs: *i, horizontalDistance: *f, horizontalError: *f,
                      verticalDrift: *f, yaw: *f, pitch: *f, moved: *b, serverAccepted: *b,
                      snappedBack: *b, applied: *b, after: {type: object},
                      serverProbe: {type: object}, mounted: *b, arrived: *b, stuck: *b,
                      teleported: *b, searches: *i}

  /action/spectate:
    post:
      tags: [client]
      description: Looks through the eyes of an entity.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [entityId]
              properties: {entityId: *i}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {entityId: *i, entity: *s, cameraEntity: {}, attached: *b}

  /action/respawn:
    post:
      tags: [client]
      description: Leaves the death screen. 400 if the player is alive.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {requested: *b, alive: *b, health: *f,
                      position: {$ref: '#/components/schemas/Place'}}

  /action/sleep:
    post:
      tags: [client]
      description: Lies down in a bed.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [bedPos]
              properties: {bedPos: {$ref: '#/components/schemas/Position'}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    properties: {bedPos: {$ref: '#/components/schemas/Place'}, result: *s, hint: *s,
                      sleeping: *b}

  # The rest are mcrun's additions for the headless player.

  /action/look:
    post:
      tags: [client]
      description: Turns to a point or a direction.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {at: {$ref: '#/components/schemas/Position'},
                look: {$ref: '#/components/schemas/Look'}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [yaw, pitch]
                    properties: {yaw: *f, pitch: *f}

  /action/jump:
    post:
      tags: [client]
      description: Jumps and lands. 409 while riding.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [height, from, to, onGround]
                    properties: {height: *f, from: {$ref: '#/components/schemas/Point'},
                      to: {$ref: '#/components/schemas/Point'}, onGround: *b, teleported: *b}

  /action/sneak:
    post:
      tags: [client]
      description: Starts or stops sneaking.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {sneak: {type: boolean, default: true}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [sneaking]
                    properties: {sneaking: *b}

  /action/dismount:
    post:
      tags: [client]
      description: Leaves the vehicle. 400 when not riding, 409 when the server does not let it.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [vehicle, position]
                    properties: {vehicle: *i, position: {$ref: '#/components/schemas/Point'}}

  /action/eat:
    post:
      tags: [client]
      description: Consumes the held item.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {hand: {$ref: '#/components/schemas/Hand'}, timeoutMs: *i}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [eaten, held]
                    properties: {eaten: {$ref: '#/components/schemas/ClientStack'},
                      held: {$ref: '#/components/schemas/ClientStack'}}

  /action/punch:
    post:
      tags: [client]
      description: Left-clicks a block or the air.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {pos: {$ref: '#/components/schemas/Position'},
                face: {$ref: '#/components/schemas/Face'}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    properties: {pos: {$ref: '#/components/schemas/Point'}, block: *s}

  /action/wake:
    post:
      tags: [client]
      description: Leaves the bed.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [applied]
                    properties: {applied: *b}

  /window:
    get:
      tags: [client]
      description: The open window. Its last three members come only with `contents`.
      parameters:
        - {name: contents, in: query, schema: {type: boolean, default: true}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [open]
                    properties: {open: *b, containerId: *i, menu: *s, title: *s, size: *i,
                      ageMs: *i, properties: {type: array, items: *i},
                      items: {type: array, items: {$ref: '#/components/schemas/ClientStack'}},
                      carried: {$ref: '#/components/schemas/ClientStack'},
                      trades: {type: array, items: {$ref: '#/components/schemas/Trade'}}}

  /item/known:
    get:
      tags: [client]
      description: Whether this version has an item.
      parameters:
        - {name: item, in: query, required: true, schema: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [item, known]
                    properties: {item: *s, known: *b}

  /block/entity:
    get:
      tags: [client]
      description: The data that players are sent for a block.
      parameters:
        - {$ref: '#/components/parameters/x'}
        - {$ref: '#/components/parameters/y'}
        - {$ref: '#/components/parameters/z'}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [pos, block]
                    properties: {pos: {$ref: '#/components/schemas/Place'}, block: *s,
                      data: {type: object}}

  /hud/title:
    get:
      tags: [client]
      description: The titles that show, or empty texts. Times are in ticks.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [title, subtitle, actionbar, fadeIn, stay, fadeOut]
                    properties: {title: *s, subtitle: *s, actionbar: *s, fadeIn: *i, stay: *i,
                      fadeOut: *i}

  /hud/sidebar:
    get:
      tags: [client]
      description: The sidebar, from the top.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [shown, lines, rows]
                    properties: {shown: *b, title: *s, objective: *s,
                      lines: {type: array, items: *s},
                      rows: {type: array, items: {$ref: '#/components/schemas/SidebarRow'}}}

  /hud/bossbars:
    get:
      tags: [client]
      description: The boss bars, from the top.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, bars]
                    properties: {count: *i,
                      bars: {type: array, items: {$ref: '#/components/schemas/BossBar'}}}

  /hud/tablist:
    get:
      tags: [client]
      description: The tab list, in the game's order.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [header, footer, count, players]
                    properties: {header: *s, footer: *s, count: *i,
                      players: {type: array, items: {$ref: '#/components/schemas/ListedPlayer'}}}

  /dialog:
    get:
      tags: [client]
      description: The open dialog.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [open]
                    properties: {open: *b, type: *s, title: *s, body: {type: array, items: *s},
                      buttons: {type: array, items: *s},
                      inputs: {type: array, items: {$ref: '#/components/schemas/DialogInput'}}}

  /dialog/click:
    post:
      tags: [client]
      description: Presses a button, by its label or by its `index` from 0.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties: {button: *s, index: *i, inputs: {type: object}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [clicked, button]
                    properties: {clicked: *b, button: *s, action: *s}

  /chat/complete:
    post:
      tags: [client]
      description: Completes the last word.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties: {text: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, matches]
                    properties: {count: *i, matches: {type: array, items: *s}}

  /title/tail:
    get:
      tags: [client]
      description: The titles shown.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardText'}}}

  /subtitle/tail:
    get:
      tags: [client]
      description: The subtitles shown.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardText'}}}

  /actionbar/tail:
    get:
      tags: [client]
      description: The action bar messages.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardText'}}}

  /book/tail:
    get:
      tags: [client]
      description: The books that the server opened.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardBook'}}}

  /sound/tail:
    get:
      tags: [client]
      description: The sounds.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardSound'}}}

  /particle/tail:
    get:
      tags: [client]
      description: The particles.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardParticle'}}}

  /plugin/tail:
    get:
      tags: [client]
      description: The plugin messages received.
      parameters: *stream
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [count, last, entries]
                    properties: {count: *i, last: *i, lost: *s,
                      entries: {type: array, items: {$ref: '#/components/schemas/HeardMessage'}}}

  /heard/mark:
    get:
      tags: [client]
      description: The `last` of each stream.
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [title, subtitle, actionbar, book, sound, particle, plugin]
                    properties: {title: *i, subtitle: *i, actionbar: *i, book: *i, sound: *i,
                      particle: *i, plugin: *i}

  /plugin/send:
    post:
      tags: [client]
      description: Sends a plugin message.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [channel]
              properties: {channel: *s, text: *s, hex: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [sent, channel, size]
                    properties: {sent: *b, channel: *s, size: *i}

  /plugin/register:
    post:
      tags: [client]
      description: Asks for the messages of a channel.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [channel]
              properties: {channel: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [sent, channel]
                    properties: {sent: *b, channel: *s}

  /packet/send:
    post:
      tags: [client]
      description: Sends a packet by its minecraft-data name.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: *s, fields: {type: object}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [sent, name]
                    properties: {sent: *b, name: *s}

  /packet/watch:
    post:
      tags: [client]
      description: Records the packets of a name until the test ends.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [watching, name]
                    properties: {watching: *b, name: *s}

  /packet/list:
    get:
      tags: [client]
      description: The recorded packets after the first `after`.
      parameters:
        - {name: name, in: query, required: true, schema: *s}
        - {name: after, in: query, schema: {type: integer, default: 0}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [packets, count]
                    properties: {packets: {type: array, items: {type: object}}, count: *i, name: *s}

  /resource-packs:
    post:
      tags: [client]
      description: Sets how offers of resource packs are answered.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [answer]
              properties: {answer: {type: string, enum: [accept, decline]}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [answer]
                    properties: {answer: *s}

  /tick/times:
    get:
      tags: [server]
      description: >-
        How long the latest ticks took, in milliseconds: the last `n`, or all since an earlier reply's
        `cursor`. `dropped` counts those too old to be kept. Without a tick there are no times.
      parameters:
        - {name: 'n', in: query, schema: {type: integer, minimum: 1, maximum: 12000, default: 100}}
        - {name: since, in: query, schema: {type: integer, minimum: 0}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [cursor, count, dropped]
                    properties: {cursor: *i, count: *i, dropped: *i, mean: *f, p50: *f, p95: *f,
                      p99: *f, max: *f}

  /container:
    get:
      tags: [server]
      description: >-
        The stacks in the block at `x`, `y` and `z`, or in an entity such as a chest minecart. Each
        half of a double chest is a container of its own.
      parameters:
        - {name: x, in: query, schema: *i}
        - {name: 'y', in: query, schema: *i}
        - {name: z, in: query, schema: *i}
        - {name: entityId, in: query, schema: *i}
        - $ref: '#/components/parameters/dim'
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [size, items]
                    properties: {pos: *s, block: *s, entityId: *i, size: *i, items: {type: array,
                      items: {type: object, required: [slot, item, count],
                        properties: {slot: *i, item: *s, count: *i}}}}

  /player/fake:
    post:
      tags: [server]
      description: >-
        Has a player without a client join at the world's spawn, or leave. The server's actions take
        its name as `player`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties: {player: {type: string, pattern: '^[A-Za-z0-9_]{1,16}$'},
                op: {enum: [join, leave], default: join}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [player, online]
                    properties: {player: *s, online: *b, applied: *b}

  /action/command:
    post:
      tags: [server]
      description: >-
        As `/command`, but as a player and with that player's permissions.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [cmd]
              properties: {cmd: *s, player: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    $ref: '#/components/schemas/Action'
                    required: [cmd, outcome, output]
                    properties: {cmd: *s, outcome: *s, result: *i, output: *s}

  /input/key:
    post:
      tags: [client]
      description: >-
        mcrun's addition. A key (`e`, `left.shift`, `mouse.left`), or a key binding by its name
        (`key.inventory`). Returns when the game has taken it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [key]
              properties: {key: *s, action: {type: string, enum: [tap, press, release]},
                modifiers: {type: array, items: {type: string, enum: [shift, control, alt]}}}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [key]
                    properties: {key: *s, action: *s, screen: *s}

  /bedd/op:
    post:
      tags: [server, client, bedd]
      description: >-
        Only the bedd driver's. Any op of Be.D.D., with its fields beside `op`. The data is the
        game's reply. A refusal has Be.D.D.'s code, and its reply as the detail.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [op]
              properties: {op: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object

  /input/text:
    post:
      tags: [client]
      description: >-
        mcrun's addition. Types one line into the open screen; without one it is a 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties: {text: *s}
      responses:
        default: *failure
        '200':
          description: Success
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Success'
                properties:
                  data:
                    type: object
                    required: [text]
                    properties: {text: *s, screen: *s}

components:
  securitySchemes:
    token: {type: apiKey, in: header, name: X-Mcdev-Token}

  parameters:
    x: {name: x, in: query, schema: {type: integer, default: 0}}
    'y': {name: 'y', in: query, schema: {type: integer, default: 64}}
    z: {name: z, in: query, schema: {type: integer, default: 0}}
    dim: {name: dim, in: query, schema: {type: string, default: 'minecraft:overworld'}}
    player: {name: player, in: query, description: By default the first online, schema: *s}

  responses:
    Failure:
      description: |
        The mcdev_probe mod gives a `code` only for actions, and an HTML 404 for an unknown path.

        | Status | `error.code` |
        |---|---|
        | 400 | BAD_REQUEST, GAMEMODE_MISMATCH |
        | 401 | UNAUTHORIZED |
        | 403 | FORBIDDEN: an `Origin` header, or a `Host` that is not loopback |
        | 404 | UNKNOWN_ROUTE, PLAYER_NOT_FOUND, TARGET_NOT_FOUND |
        | 405 | METHOD_NOT_ALLOWED |
        | 409 | FROZEN, REFUSED, AMBIGUOUS |
        | 413 | TOO_LARGE |
        | 500 | INTERNAL |
        | 501 | UNSUPPORTED, TRAIT_UNAVAILABLE |
        | 502 | CONNECT_FAILED, UNDECODABLE |
        | 503 | NOT_READY, BUSY |
        | 504 | TIMEOUT |
      content:
        application/json:
          schema:
            type: object
            required: [ok, error]
            properties:
              ok: {const: false}
              error:
                type: object
                required: [message]
                properties: {message: *s, code: *s, detail: {type: object}}

  schemas:
    Success:
      type: object
      required: [ok, data]
      properties: {ok: {const: true}, data: {type: object}}
    Position:
      description: A position as a request gives it
      oneOf:
        - {type: array, items: *f, minItems: 3, maxItems: 3}
        - $ref: '#/components/schemas/Point'
    Place:
      description: A position in a reply; servers write "x,y,z"
      oneOf: [*s, {$ref: '#/components/schemas/Point'}]
    Look:
      oneOf:
        - {type: array, items: *f, minItems: 2, maxItems: 2}
        - {type: object, required: [yaw, pitch], properties: {yaw: *f, pitch: *f}}
    Held:
      description: An item id from a server, a stack from a client
      oneOf: [*s, {$ref: '#/components/schemas/ClientStack'}]
    Packets:
      description: Labels of the packets involved; a client joins them with commas
      oneOf: [*s, {type: array, items: *s}]
    Face: {type: string, enum: [up, down, north, south, east, west], default: up}
    Hand: {type: string, enum: [main, main_hand, 'off', off_hand], default: main}
    Side: {type: string, enum: [front, back], default: front}
    ClickInput:
      type: string
      enum: [pickup, quick_move, swap, clone, throw, quick_craft, pickup_all]
      default: pickup
    InventoryOp:
      type: string
      enum: [give, clear, slots, trade, rename, creative-set, pickup, set-selected, click, button,
        drop, close, move, equip, craft, buy, write-book]
    BlockProperties: {type: object, additionalProperties: *s}
    Point:
      type: object
      required: [x, 'y', z]
      properties: {x: *f, 'y': *f, z: *f}
    Action:
      type: object
      properties: {player: *s, backend: *s, note: *s, serverSide: *b,
        packets: {$ref: '#/components/schemas/Packets'}}
    Stack:
      type: object
      required: [item, count]
      properties: {item: *s, count: *i}
    ClientStack:
      type: object
      required: [id, count]
      properties: {id: *s, count: *i, slot: *i, name: *s, customName: *s,
        lore: {type: array, items: *s}, enchantments: {$ref: '#/components/schemas/Levels'},
        storedEnchantments: {$ref: '#/components/schemas/Levels'}, damage: *i, maxDamage: *i,
        maxCount: *i, book: {$ref: '#/components/schemas/Book'},
        contents: {type: array, items: {$ref: '#/components/schemas/ClientStack'}},
        components: {type: object}, nbt: {type: object}, metadata: *i, componentSha256: *s,
        variant: *s}
    Book:
      type: object
      required: [pages]
      properties: {pages: {type: array, items: *s}, title: *s, author: *s}
    Trade:
      type: object
      required: [index, disabled, uses, maxUses]
      properties: {index: *i, price: {$ref: '#/components/schemas/ClientStack'},
        secondPrice: {$ref: '#/components/schemas/ClientStack'},
        result: {$ref: '#/components/schemas/ClientStack'}, disabled: *b, uses: *i, maxUses: *i}
    SidebarRow:
      type: object
      required: [text, number, holder, score]
      properties: {text: *s, number: *s, holder: *s, score: *i}
    BossBar:
      type: object
      required: [title, progress]
      properties: {title: *s, progress: *f, color: *s, style: *s, uuid: *s, entityId: *i}
    ListedPlayer:
      type: object
      required: [name, uuid, text, latency, order]
      properties: {name: *s, uuid: *s, text: *s, gamemode: *s, latency: *i, order: *i, team: *s,
        score: *i}
    DialogInput:
      type: object
      required: [key, type, label, value]
      properties: {key: *s, type: *s, label: *s, value: {}, maxLength: *i,
        options: {type: array, items: *s}, min: *f, max: *f}
    HeardText:
      type: object
      required: [index, text]
      properties: {index: *i, text: *s}
    HeardBook:
      type: object
      required: [index, text, pages]
      properties: {index: *i, text: *s, pages: {type: array, items: *s}, title: *s, author: *s}
    HeardSound:
      type: object
      required: [index, name, volume, pitch]
      properties: {index: *i, name: *s, category: {}, volume: *f, pitch: *f,
        pos: {$ref: '#/components/schemas/Point'}, entityId: *i}
    HeardParticle:
      type: object
      required: [index, name, pos, offset, speed, count]
      properties: {index: *i, name: *s, pos: {$ref: '#/components/schemas/Point'},
        offset: {$ref: '#/components/schemas/Point'}, speed: *f, count: *i, data: {}}
    HeardMessage:
      type: object
      required: [index, channel, text, hex]
      properties: {index: *i, channel: *s, text: *s, hex: *s}
    Levels: {type: object, additionalProperties: *i}
    Drops:
      type: object
      properties: {drops: {type: array, items: {$ref: '#/components/schemas/Stack'}}, total: *i}
    ServerSlot:
      type: object
      properties: {index: *i, containerSlot: *i, count: *i, item: *s}
    ClientSlot:
      type: object
      properties: {index: *i, containerSlot: *i, x: *i, 'y': *i, active: *b,
        item: {$ref: '#/components/schemas/ClientStack'}}
    Entity:
      type: object
      description: Mod Lab's bridge tells the `uuid` and no `id`.
      required: [type]
      properties: {id: *i, type: *s, uuid: *s, distance: *f,
        velocity: {$ref: '#/components/schemas/Point'},
        pos: {$ref: '#/components/schemas/Point'}, yaw: *f, pitch: *f, name: *s, label: *s,
        text: *s, health: *f, maxHealth: *f, dead: *b, onFire: *b, sneaking: *b, invisible: *b,
        glowing: *b, vehicle: *i, item: {$ref: '#/components/schemas/ClientStack'},
        equipment: {type: object}, metadata: {type: object}, unreadable: *s}
    Mod:
      type: object
      required: [id]
      properties: {id: *s, version: *s, name: *s}
    Widget:
      type: object
      required: [type]
      properties: {type: *s, label: *s, x: *i, 'y': *i, w: *i, h: *i, active: *b, hovered: *b,
        key: *s, value: *s, depth: *i, name: *s, ref: *s, checked: *b, clickable: *b}
    LogLine:
      type: object
      required: [time, level, message]
      properties: {time: *i, level: *s, logger: *s, thread: *s, message: *s, throwable: *s}
    Event:
      type: object
      required: [seq, time, type]
      properties: {seq: *i, time: *i,
        type: {type: string, enum: [log, join, quit, death, chat, chat_gap, respawn, disconnect]},
        level: *s, logger: *s, thread: *s, throwable: *s, player: *s, message: *s}
