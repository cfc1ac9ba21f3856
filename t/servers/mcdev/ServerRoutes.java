package mcdev;

import static mcdev.Http.object;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mcdev.Http.Failure;

/** The server probe, in front of an empty world in which the player Dev is online. */
final class ServerRoutes {
    private static final String AIR = "minecraft:air";
    private static final List<String> MODES =
            List.of("SURVIVAL", "CREATIVE", "ADVENTURE", "SPECTATOR");
    private static final Pattern SETBLOCK =
            Pattern.compile("setblock (-?\\d+) (-?\\d+) (-?\\d+) (?:minecraft:)?(\\w+).*");
    private static final Pattern GAMEMODE = Pattern.compile("gamemode (\\w+) (\\S+)");
    private static final Pattern GIVE = Pattern.compile("give (\\S+) (?:minecraft:)?(\\w+)");

    private final long started = System.nanoTime();
    private final Map<String, String> blocks = new HashMap<>();
    private final Game game;
    private String gameMode = "SURVIVAL";
    private boolean operator;

    ServerRoutes(Game game) {
        this.game = game;
    }

    void register(Http http) {
        http.route("/status", request -> status());
        http.post("/command", this::command);
        http.route("/world/block", this::block);
        http.post("/action/gamemode", this::gamemode);
        for (String path : List.of("/screenshot", "/ui/snapshot", "/ui/click")) {
            http.route(path, request -> {
                throw new Failure(501, null, "not available on the server side");
            });
        }
    }

    private Object status() {
        long tick = (System.nanoTime() - started) / 50_000_000;
        return object("side", "server", "loader", "fabric",
                "capabilities", List.of("core", "command", "world", "action"),
                "actionBackend", "server", "actions", List.of("gamemode"),
                "tick", tick, "gameTime", tick, "dayTime", tick, "players", 1, "maxPlayers", 20,
                "level", "world", "version", "26.3", "frozen", false, "stepBudget", 0);
    }

    /** Whatever happens the result is 0, and only the log tells. */
    private synchronized Object command(Request request) {
        String command = request.text("cmd");
        feedback(command.replaceFirst("^/", "")).lines().forEach(game::log);
        return object("cmd", command, "result", 0);
    }

    private String feedback(String command) {
        Matcher setblock = SETBLOCK.matcher(command);
        Matcher gamemode = GAMEMODE.matcher(command);
        Matcher give = GIVE.matcher(command);
        if (command.startsWith("say ")) {
            return "[Server] " + command.substring("say ".length());
        } else if (setblock.matches()) {
            return setblock(setblock);
        } else if (gamemode.matches() && MODES.contains(upper(gamemode.group(1)))) {
            return isOnline(gamemode.group(2))
                    ? switchMode(gamemode.group(1))
                    : "No player was found";
        } else if (give.matches()) {
            return isOnline(give.group(1))
                    ? "Gave 1 [" + give.group(2) + "] to " + Game.PLAYER
                    : "No player was found";
        } else if (command.equals("op " + Game.PLAYER)) {
            boolean already = operator;
            operator = true;
            return already
                    ? "Nothing changed. The player already is an operator"
                    : "Made " + Game.PLAYER + " a server operator";
        }
        return "Unknown or incomplete command. See below for error\n" + command + "<--[HERE]";
    }

    private String setblock(Matcher command) {
        List<String> position = List.of(command.group(1), command.group(2), command.group(3));
        String block = "minecraft:" + command.group(4);
        String old = blocks.put(String.join(",", position), block);
        return block.equals(old == null ? AIR : old)
                ? "Could not set the block"
                : "Changed the block at " + String.join(", ", position);
    }

    private String switchMode(String mode) {
        boolean changed = !gameMode.equals(upper(mode));
        gameMode = upper(mode);
        String title = gameMode.charAt(0) + mode.substring(1);
        return changed ? "Set " + Game.PLAYER + "'s game mode to " + title + " Mode" : "";
    }

    private synchronized Object block(Request request) {
        String dimension = request.query.getOrDefault("dim", "minecraft:overworld");
        if (!dimension.matches("(minecraft:)?overworld")) {
            throw new Failure(400, null, "unknown dimension: " + dimension);
        }
        String position = request.integer("x", 0) + "," + request.integer("y", 64) + ","
                + request.integer("z", 0);
        String block = blocks.getOrDefault(position, AIR);
        return object("dim", dimension, "pos", position, "block", block,
                "state", "Block{" + block + "}", "analog", 0, "blockEntity", null);
    }

    private synchronized Object gamemode(Request request) {
        JsonObject body = request.json();
        String mode = body.has("mode") ? upper(body.get("mode").getAsString()) : "";
        if (!MODES.contains(mode)) {
            throw new Failure(400, "BAD_REQUEST", "unknown game mode");
        }
        if (body.has("player") && !body.get("player").getAsString().equals(Game.PLAYER)) {
            throw new Failure(404, "PLAYER_NOT_FOUND", "no such player");
        }
        String before = gameMode;
        gameMode = mode;
        return object("player", Game.PLAYER, "before", before, "after", mode, "applied", true,
                "changed", !before.equals(mode),
                "packets", List.of("ClientboundGameEventPacket"), "backend", "server");
    }

    private static boolean isOnline(String target) {
        return List.of(Game.PLAYER, "@a", "@p").contains(target);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
