package mcdev;

import static mcdev.Http.object;
import static mcdev.Screens.button;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import mcdev.Http.Failure;

/** Where the pretend client is: at its menu, on a server, or in a singleplayer world. */
final class Session {
    private final Game game;
    private final Screens screens;
    private final Path folder;
    private final String player;
    private final Properties script;
    private volatile Connection connection;
    private volatile boolean inWorld;

    Session(Game game, Screens screens, Path folder, String player, Properties script) {
        this.game = game;
        this.screens = screens;
        this.folder = folder;
        this.player = player;
        this.script = script;
    }

    void register(Http http) {
        http.route("/status", request -> status());
        http.route("/connect", this::connect);
        http.route("/world/singleplayer", this::openWorld);
        http.route("/world/leave", request -> leave());
        http.post("/action/respawn", request -> {
            screens.show(null);
            return object("requested", true, "alive", true, "health", 20.0);
        });
        http.route("/quit", request -> {
            Game.later(50, () -> System.exit(0));
            return object("quitting", true);
        });
    }

    private Object status() {
        boolean playing = inWorld;
        return object("side", "client", "loader", "fabric",
                "capabilities", List.of("core", "net", "world", "client_ui"),
                "serverProbeUrl", System.getProperty("mcdev.probe.server.url"),
                "player", playing ? player : null, "linked", playing, "inWorld", playing,
                "screen", screens.name());
    }

    private Object connect(Request request) {
        String host = request.bodyOrQuery("host", "127.0.0.1");
        int port = Integer.parseInt(request.bodyOrQuery("port", "25566"));
        if (inWorld) {
            return object("host", host, "port", port, "alreadyInWorld", true);
        }
        game.log("Connecting to " + host + ", " + port);
        screens.show("ConnectScreen", "");
        if (script.containsKey("dieOnConnect")) {
            Game.later(50, () -> {
                System.err.println("java.lang.IllegalStateException: the stand-in was told to die");
                Runtime.getRuntime().halt(Integer.parseInt(script.getProperty("dieOnConnect")));
            });
        } else {
            Connection opened = new Connection(player, this::enter);
            connection = opened;
            new Thread(() -> disconnected(opened, opened.play(host, port))).start();
        }
        return object("host", host, "port", port, "connecting", true);
    }

    private void disconnected(Connection ended, String reason) {
        if (connection == ended) {
            inWorld = false;
            screens.show("DisconnectedScreen", "连接已丢失",
                    new Screens.Widget("StringWidget", "连接已丢失", false, () -> {}),
                    Screens.text(reason), button("返回到标题屏幕", screens::next));
            game.log("Client disconnected with reason: " + reason);
        }
    }

    /** The player exists at once, and the terrain later. */
    private void enter() {
        screens.show("LevelLoadingScreen", "加载地形中…");
        inWorld = true;
        Game.later(Long.parseLong(script.getProperty("terrainMillis", "0")), () -> {
            if (inWorld) {
                screens.show(null);
            }
        });
    }

    private Object openWorld(Request request) throws IOException {
        if (inWorld) {
            throw new Failure(409, null, "already in a world");
        }
        String name = request.query.getOrDefault("name", "mcdev");
        String backup = request.query.getOrDefault("backup", "ask");
        boolean reuse = Boolean.parseBoolean(request.query.get("reuse"));
        boolean taken = Files.isDirectory(folder.resolve("saves").resolve(name));
        String id = taken && !reuse ? name + "-2" : name;
        Path world = Files.createDirectories(folder.resolve("saves").resolve(id));
        Path level = world.resolve("level.dat");
        game.log("Opening " + (taken && reuse ? Files.readString(level) : "a new world")
                + ", backup=" + backup);
        Files.writeString(level, "a world that was played in");
        Map<String, Object> reply = object("levelId", id, "openedExisting", taken && reuse,
                "renamed", !id.equals(name), "mode", request.query.getOrDefault("mode", "normal"),
                "worldDir", world.toString(), "backup", backup, "backupAction", "ask");
        if (taken && reuse && backup.equals("ask")) {
            screens.show("BackupConfirmScreen", "您真的想加载此世界吗？", button("创建备份并加载", this::enter),
                    button("我知道我在做什么！", this::enter), button("取消", screens::next));
            return reply;
        } else if (taken && reuse) {
            reply.put("backupAction", backup.equals("do") ? "backed-up" : "skipped");
        }
        screens.show("GenericMessageScreen", "正在读取世界数据…");
        Game.later(20, this::enter);
        if (script.containsKey("busyOpening")) {
            throw new Failure(500, null, "the render thread did not answer");
        }
        return reply;
    }

    private Object leave() throws IOException {
        if (!inWorld) {
            return object("left", false, "reason", "not in a world");
        }
        Connection left = connection;
        connection = null;
        if (left != null) {
            left.close();
        }
        inWorld = false;
        screens.next();
        return object("left", true);
    }
}
