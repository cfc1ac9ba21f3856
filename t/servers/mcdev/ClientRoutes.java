package mcdev;

import static mcdev.Http.object;

import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import mcdev.Http.Failure;

/** The client probe. It waits on the title screen until /connect, which dials nothing. */
final class ClientRoutes {
    private static final int WIDTH = 64;
    private static final int HEIGHT = 36;
    private static final int CONNECT_MILLIS = 50;
    private static final double BLOCKS_PER_SECOND = 4.317;

    private final Game game;
    private volatile boolean inWorld;
    private volatile double z = 0.5;

    ClientRoutes(Game game) {
        this.game = game;
    }

    void register(Http http) {
        http.route("/status", request -> status());
        http.route("/connect", this::connect);
        http.post("/chat/send", this::sendChat);
        http.route("/chat/tail", this::chatTail);
        http.post("/command", this::command);
        http.post("/action/move", this::walk);
        http.route("/screenshot", request -> screenshot());
        http.route("/quit", request -> {
            Game.later(100, () -> System.exit(0));
            return object("quitting", true);
        });
    }

    private Object status() {
        Map<String, Object> status = object("side", "client", "loader", "fabric",
                "capabilities", List.of("core", "net", "command", "chat", "chat_read", "action"),
                "actionBackend", "client", "actions", List.of("move"),
                "serverProbeUrl", "http://127.0.0.1:39001",
                "fps", 60, "width", WIDTH, "height", HEIGHT);
        boolean playing = inWorld;
        if (playing) {
            status.putAll(object("player", Game.PLAYER, "playerPos", "(0.5, 64.0, " + z + ")",
                    "playerPosX", 0.5, "playerPosY", 64.0,
                    "playerPosZ", Math.round(z * 100) / 100.0, "playerRot", "0.0,0.0",
                    "gamemode", "survival", "dimension", "minecraft:overworld"));
        }
        status.putAll(object(
                "linked", playing, "inWorld", playing, "screen", playing ? null : "TitleScreen"));
        return status;
    }

    private Object connect(Request request) {
        String host = request.bodyOrQuery("host", "127.0.0.1");
        int port = Integer.parseInt(request.bodyOrQuery("port", "25566"));
        if (inWorld) {
            return object("host", host, "port", port, "alreadyInWorld", true);
        }
        game.log("Connecting to " + host + ", " + port);
        Game.later(CONNECT_MILLIS, () -> inWorld = true);
        return object("host", host, "port", port, "connecting", true);
    }

    private Object sendChat(Request request) {
        String message = request.text("message");
        if (!inWorld) {
            throw new Failure(400, null, "not connected");
        }
        boolean command = message.startsWith("/");
        if (command) {
            answer(message.substring(1));
        } else {
            game.chat("<" + Game.PLAYER + "> " + message);
        }
        return object("sent", message, "via", command ? "command" : "chat",
                "packets", command ? "ServerboundChatCommandPacket" : "ServerboundChatPacket");
    }

    private Object command(Request request) {
        String command = request.text("cmd").replaceFirst("^/", "");
        if (!inWorld) {
            return object("sent", false, "reason", "not connected");
        }
        answer(command);
        return object("sent", true, "cmd", command);
    }

    private void answer(String command) {
        if (command.startsWith("say ")) {
            game.chat("[" + Game.PLAYER + "] " + command.substring("say ".length()));
        } else {
            game.chat("Unknown or incomplete command. See below for error");
            game.chat(command + "<--[HERE]");
        }
    }

    private Object chatTail(Request request) {
        int count = request.integer("n", 30);
        if (count <= 0) {
            throw new Failure(400, null, "n must be positive");
        }
        List<String> lines = game.chatTail(count);
        return object("count", lines.size(), "lines", lines,
                "last", lines.isEmpty() ? "" : lines.get(lines.size() - 1),
                "text", String.join("\n", lines), "actionbar", "", "actionbarSource", "hud");
    }

    /** Walks south, holding one of the two workers for as long as it takes. */
    private Object walk(Request request) {
        JsonObject body = request.json();
        if (body.has("to") || body.has("mode") && !body.get("mode").getAsString().equals("walk")) {
            throw new Failure(400, "BAD_REQUEST", "the stand-in only walks straight ahead");
        }
        if (!inWorld) {
            throw new Failure(404, "PLAYER_NOT_FOUND", "not in a world");
        }
        int millis = Math.max(100, Math.min(5000, Request.member(body, "durationMs", 600)));
        double distance = BLOCKS_PER_SECOND * millis / 1000;
        Object from = position();
        Game.pause(millis);
        z += distance;
        return object("mode", "walk", "from", from, "to", position(), "steps", millis / 50,
                "durationMs", millis, "horizontalDistance", distance, "moved", true,
                "yaw", 0.0, "pitch", 0.0, "packets", "ServerboundMovePlayerPacket");
    }

    private Object position() {
        return object("x", 0.5, "y", 64.0, "z", z);
    }

    private static Object screenshot() throws IOException {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            boolean sky = i / WIDTH < HEIGHT / 2;
            image.setRGB(i % WIDTH, i / WIDTH, sky ? 0x78a7ff : 0x7fb238);
        }
        Path folder = Files.createDirectories(Path.of("screenshots").toAbsolutePath());
        File file = Files.createTempFile(folder, "shot-", ".png").toFile();
        ImageIO.write(image, "png", file);
        return object("width", WIDTH, "height", HEIGHT, "file", file.getName(),
                "path", file.getPath(), "exists", true, "size", file.length());
    }
}
