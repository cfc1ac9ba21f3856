package modlab;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;

/**
 * A stand-in for Minecraft Mod MCP's bridge as Mod Lab packages it, written from the sources of
 * both. /fixture is the tests' own: its query names the faults from now on.
 */
public final class Bridge {
    private static final Gson GSON = new Gson();
    private static final Set<String> NEED_CONTROL =
            Set.of("click", "click_button_index", "press_key", "use_item", "execute_command");

    private final Game game;
    private final String token = System.getenv("MC_MOD_LAB_TOKEN");
    private HttpServer server;

    public Bridge(Game game) {
        this.game = game;
    }

    public void start() throws IOException {
        if (token == null || token.length() < 32) {
            throw new IOException("MC_MOD_LAB_TOKEN is too short");
        }
        int port = Integer.parseInt(System.getenv().getOrDefault("MC_MCP_PORT", "0"));
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.setExecutor(Executors.newFixedThreadPool(8));
        guarded("/api/status", this::status);
        guarded("/api/screenshot", this::screenshot);
        guarded("/api/cmd", exchange -> send(exchange, 200, command(body(exchange))));
        guarded("/api/scenario/v2", new Scenarios(game));
        server.createContext("/fixture", this::fixture);
        server.start();
        System.out.println("started on port " + server.getAddress().getPort());
        System.out.println("environment: " + System.getenv().keySet());
    }

    private void guarded(String path, HttpHandler handler) {
        server.createContext(path, exchange -> {
            String authorization = exchange.getRequestHeaders().getFirst("Authorization");
            game.calls.add(authorization == null ? "anonymous" : "authorized");
            if (exchange.getRequestHeaders().containsKey("Origin") && !game.has("any-origin")) {
                send(exchange, 403, error("browser origins are not allowed"));
            } else if (!("Bearer " + token).equals(authorization) && !game.has("no-token")) {
                send(exchange, 401, error("authentication required"));
            } else {
                handler.handle(exchange);
            }
        });
    }

    private void fixture(HttpExchange exchange) throws IOException {
        String faults = exchange.getRequestURI().getQuery();
        if (faults != null) {
            game.reset(Set.of(faults.split(",")));
        }
        send(exchange, 200, object("controlled", game.controlled, "calls", game.calls));
    }

    private void status(HttpExchange exchange) throws IOException {
        long pid = ProcessHandle.current().pid() + (game.has("other-pid") ? 1 : 0);
        send(exchange, 200, object("ok", true, "type", "minecraft-mod", "version", "unknown",
                "loader", "unknown", "pid", pid, "port", server.getAddress().getPort()));
    }

    private void screenshot(HttpExchange exchange) throws IOException {
        if (game.has("no-screenshot")) {
            send(exchange, 500, error("screenshot failed"));
            return;
        }
        int height = game.has("cropped") ? 200 : 720;
        byte[] png = game.has("no-png") ? new byte[64] : Game.png(1280, height, 90);
        String uri = "data:image/png;base64," + Base64.getEncoder().encodeToString(png);
        int width = game.has("other-size") ? 1920 : 1280;
        send(exchange, 200, object("original", uri, "grid", uri, "width", width, "height", height));
    }

    private Object command(String body) {
        JsonObject request = JsonParser.parseString(body).getAsJsonObject();
        String name = request.get("cmd").getAsString();
        game.calls.add(name);
        if (!game.has("unpackaged") && !request.keySet().equals(Set.of("cmd", "params"))) {
            return error("invalid public request envelope");
        } else if (!game.has("unpackaged") && name.equals("execute_command")) {
            return error("command is not in public allowlist");
        } else if (NEED_CONTROL.contains(name) && !game.controlled) {
            return object("error", "not in control mode", "hint", "enter control mode first");
        }
        JsonObject params = request.getAsJsonObject("params");
        return switch (name) {
            case "enter_control_mode" -> enter();
            case "exit_control_mode" -> {
                game.controlled &= game.has("keeps-control");
                game.crouching = false;
                yield object("control_mode", game.controlled);
            }
            case "get_world_info" -> world();
            case "get_player_info" -> object("name", "Dev", "health", 20.0, "pos", "0,5 64,0 0,5",
                    "dimension", "minecraft:overworld",
                    "gamemode", game.has("survival") ? "SURVIVAL" : "CREATIVE");
            case "get_screen_buttons" -> game.screen == null
                    ? error("no screen")
                    : object("screen", game.screen, "buttons", new int[0]);
            case "press_key" -> press(params.get("key").getAsString());
            case "click", "click_button_index" -> game.screen == null
                    ? error("no screen")
                    : object("clicked", !game.has("misses"), "screen", game.screen);
            case "use_item" -> object("use_item", !game.has("misses"), "method", "startUseItem");
            case "execute_command" -> object("sent", !game.has("misses"), "method", "sendCommand");
            default -> error("command is not in public allowlist");
        };
    }

    private Object enter() {
        if (game.has("slow-control")) {
            java.util.concurrent.locks.LockSupport.parkNanos(1_500_000_000L);
        }
        game.controlled = !game.has("no-control");
        return object("control_mode", game.controlled, "platform", "internal", "hook", false);
    }

    private Object world() {
        boolean hasLeft = game.has("other-world") || game.has("leaves-world") && game.screen != null;
        return object("world_name", hasLeft ? "Home" : "LabFixture", "gametype", "CREATIVE",
                "world_path", (game.has("other-save") ? game.world.getParent() : game.world) + "/.");
    }

    /** Any key is acknowledged, whether or not it does anything. */
    private Object press(String key) {
        if (game.has("error-as-text")) {
            return object("result", "Error: no window");
        } else if (game.has("dies")) {
            Runtime.getRuntime().halt(1);
        } else if (key.equals("E") && !game.has("deaf")) {
            game.screen = game.has("other-screen") ? "PauseScreen" : "InventoryScreen";
        } else if (key.equals("Escape")) {
            game.screen = null;
        }
        return game.has("error-in-200") ? error("key failed") : object("pressed", key);
    }

    static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }

    static Map<String, Object> error(String message) {
        return object("error", message);
    }

    static String body(HttpExchange exchange) throws IOException {
        return new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    }

    static void send(HttpExchange exchange, int status, Object reply) throws IOException {
        byte[] bytes = reply instanceof byte[] png ? png : GSON.toJson(reply).getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        try (var out = exchange.getResponseBody()) {
            out.write(bytes);
        }
    }
}
