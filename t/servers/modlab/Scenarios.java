package modlab;

import static modlab.Bridge.object;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The typed route. It takes exactly the parameters that each name has. */
final class Scenarios implements HttpHandler {
    private static final String PLAYER = "00000000-0000-0000-0000-000000000001";
    private static final int FRAMES = 50;
    private static final Map<String, Set<String>> PARAMETERS = Map.ofEntries(
            Map.entry("observe server_tick", Set.of()),
            Map.entry("observe player_inventory", Set.of()),
            Map.entry("observe screen_slots", Set.of()),
            Map.entry("observe ground_entities", Set.of("radius")),
            Map.entry("observe block_entity_inventory", Set.of("x", "y", "z")),
            Map.entry("observe aura_block_server", Set.of("x", "y", "z")),
            Map.entry("observe hud_batch", Set.of("trace_id", "after_sequence", "limit")),
            Map.entry("observe hud_keyframe", Set.of("trace_id", "sequence")),
            Map.entry("action select_hotbar", Set.of("slot", "item_id")),
            Map.entry("action use_selected_item", Set.of("item_id")),
            Map.entry("action drop_selected", Set.of("count")),
            Map.entry("action aim_at_block", Set.of("x", "y", "z", "block_id")),
            Map.entry("action use_item_at_block", Set.of("x", "y", "z", "block_id")),
            Map.entry("action set_crouch", Set.of("pressed")),
            Map.entry("action set_forward", Set.of("pressed")),
            Map.entry("action animation_start", Set.of("sample_every")),
            Map.entry("action animation_stop", Set.of("trace_id")));

    private final Game game;
    private String trace;
    private int every;
    private long began;
    private long length;

    Scenarios(Game game) {
        this.game = game;
    }

    @Override
    public synchronized void handle(HttpExchange exchange) throws IOException {
        JsonObject request = JsonParser.parseString(Bridge.body(exchange)).getAsJsonObject();
        String kind = request.get("kind").getAsString();
        String name = request.get("name").getAsString();
        JsonObject params = request.getAsJsonObject("params");
        game.calls.add(name);
        boolean isAction = kind.equals("action");
        if (request.size() != 4 || !params.keySet().equals(PARAMETERS.get(kind + " " + name))) {
            refuse(exchange, 400, "invalid_request");
        } else if (game.has("hangs") && isAction) {
            return;
        } else if (game.has("stalls") && isAction) {
            refuse(exchange, 504, "client_thread_timeout");
        } else if (isAction && !game.controlled) {
            refuse(exchange, 422, "capability_unavailable");
        } else if (name.equals("hud_keyframe")) {
            int shade = game.has("still") ? 0 : params.get("sequence").getAsInt() / FRAMES;
            Bridge.send(exchange, 200, Game.png(64, 36, shade));
        } else {
            game.tick += game.has("frozen") ? 0 : game.has("rewinds") ? -1 : 400;
            Object result = isAction ? act(name, params) : observe(name, params);
            Bridge.send(exchange, result == null ? 422 : 200, object("schema_version", 2,
                    "kind", kind, "name", game.has("other-name") ? "ping" : name,
                    "status", result == null ? "unsupported" : "ok", "result", result,
                    "server_tick_before", game.tick, "server_tick_after", game.tick));
        }
    }

    private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
        Bridge.send(exchange, status, object("schema_version", 2, "status", "error", "error", code));
    }

    private Object act(String name, JsonObject params) {
        switch (name) {
            case "set_crouch" -> game.crouching = params.get("pressed").getAsBoolean() && !game.has("deaf");
            case "drop_selected" -> game.cobblestone -= game.has("duplicates") ? 0 : params.get("count").getAsInt();
            case "use_selected_item" -> game.pushed = !game.has("no-push");
            case "animation_start" -> {
                trace = UUID.randomUUID().toString();
                every = params.get("sample_every").getAsInt();
                began = System.nanoTime();
            }
            case "animation_stop" -> length = System.nanoTime() - began;
            default -> {}
        }
        return object("action", name, "status", game.has("rejects") ? "rejected" : "input_dispatched",
                "inputCalls", 1, "dispatched", game.has("undispatched") ? false : null,
                "traceId", name.startsWith("animation") ? trace : null);
    }

    private Object observe(String name, JsonObject params) {
        return switch (name) {
            case "server_tick" -> game.has("no-server") ? null : (Object) game.tick;
            case "player_inventory" -> inventory();
            case "screen_slots" -> game.screen == null ? null : object("screenClass", game.screen,
                    "stateSource", "client_menu_cache", "serverAuthoritative", false,
                    "slotCount", 0, "slots", List.of());
            case "ground_entities" -> fromServer("ground_entities", "playerId", PLAYER,
                    "radius", params.get("radius").getAsDouble(), "dimensionId", "minecraft:overworld",
                    "playerPosition", vector(0.5), "entities", entities());
            case "block_entity_inventory" -> fromServer("block_entity_inventory", "x", params.get("x"),
                    "y", params.get("y"), "z", params.get("z"), "slotCount", 27,
                    "slots", List.of(object("index", game.has("outside") ? 27 : 26, "item",
                            object("itemId", "minecraft:apple", "count", 1, "componentDigestComplete", false))));
            case "aura_block_server" -> fromServer("block_entity", "kind", "NODE",
                    "node", object("totalAura", game.has("no-aura") ? 0 : game.tick));
            default -> batch(params.get("after_sequence").getAsInt(), params.get("limit").getAsInt());
        };
    }

    private Object fromServer(String source, Object... fields) {
        Map<String, Object> seen = object(fields);
        seen.put("serverAuthoritative", !game.has("client-copy"));
        seen.put("stateSource", "integrated_server_" + source);
        seen.put("serverTick", game.tick - (game.has("stale") ? 1 : 0));
        return seen;
    }

    private Object inventory() {
        game.cobblestone -= game.has("leaks") ? 1 : 0;
        long wear = game.has("wears") ? game.tick : 0;
        return fromServer("inventory", "truncated", game.has("truncated"), "crouching", game.crouching,
                "stacks", List.of(stack("main", 0, "cobblestone", 64, 0),
                        stack("main", 9, "cobblestone", game.cobblestone - 64, 0),
                        stack("armor", 3, "iron_helmet", 1, wear)));
    }

    private Object stack(String section, int slot, String item, int count, long components) {
        boolean isExact = !game.has("inexact");
        return object("section", section, "slot", slot, "itemId", "minecraft:" + item, "count", count,
                "itemIdTruncated", false, "componentsTruncated", false,
                "componentBasis", "patch_against_pinned_registry_defaults",
                "componentDigestStatus", isExact ? "COMPLETE" : "UNSUPPORTED",
                "componentSetSha256", isExact ? String.format("%064x", components) : null);
    }

    private static Object vector(double x) {
        return object("x", x, "y", 0.0, "z", 0.0);
    }

    private List<Object> entities() {
        List<Object> all = new ArrayList<>();
        all.add(entity("minecraft:player", PLAYER, 0.5, 0, true));
        double speed = game.pushed ? 0.4 : 0;
        all.add(entity("minecraft:pig", PLAYER.replace('1', '2'), 2.5, speed, !game.has("kills")));
        if (game.has("dying-twin") || game.has("twice")) {
            all.add(entity("minecraft:pig", PLAYER.replace('1', game.has("twice") ? '2' : '3'), 3, 0, false));
        }
        return all;
    }

    private static Object entity(String type, String uuid, double x, double speed, boolean alive) {
        return object("entityId", type, "uuid", uuid, "alive", alive, "position", vector(x),
                "velocity", vector(speed), "health", 10f);
    }

    /** Only the last frame differs from the first, and by one shade. */
    private Object batch(int after, int limit) {
        List<Object> frames = new ArrayList<>();
        List<Integer> kept = new ArrayList<>();
        for (int sequence = 1; sequence <= FRAMES; sequence++) {
            long at = length * sequence / FRAMES / (game.has("freezes") ? 2 : 1);
            if (sequence > after && frames.size() < limit) {
                frames.add(object("sequence", sequence, "elapsedNanos", at,
                        "framebufferWidth", 64, "framebufferHeight", 36));
            }
            if (sequence == 1 || sequence % every == 0 || sequence == FRAMES) {
                kept.add(sequence);
            }
        }
        return object("traceId", trace, "mode", "animation", "active", false, "reason", "stopped",
                "startSequence", 0, "frameCount", FRAMES, "elapsedNanos", length,
                "keyframeSequences", kept, "frames", frames);
    }
}
