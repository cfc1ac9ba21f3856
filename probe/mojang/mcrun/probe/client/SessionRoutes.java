package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Params;
import mcrun.probe.Request;
import mcrun.probe.names.Ref;

/** Into a world, out of it, and out of the game. */
final class SessionRoutes {
    private static final int USUAL_PORT = 25566;
    private static final int BACKUP_MILLIS = 15_000;
    private static final Pattern FOLDER_NAME =
            Pattern.compile("(?!\\.+$)[^/\\\\:\\p{Cntrl}]{1,200}");
    private static final Map<String, String> BACKUP_BUTTONS = Map.of(
            "skip", "selectWorld.backupJoinSkipButton",
            "do", "selectWorld.backupJoinConfirmButton");

    private record World(String name, String mode, String gameMode, boolean commands, long seed) {}

    private final Client client;

    SessionRoutes(Client client) {
        this.client = client;
    }

    void register() {
        client.add("/connect", this::connect);
        client.addSlow("/world/singleplayer", request -> open(request.query()));
        client.addSlow("/world/leave", _ -> leave());
        // It does not wait, since the render thread may be busy loading.
        client.addSlow("/quit", _ -> {
            client.executor().execute(() -> client.minecraft.call("stop"));
            return object("quitting", true);
        });
    }

    private Object connect(Request request) {
        String host = request.body().string("host", request.query().string("host", "127.0.0.1"));
        int port = request.body()
                .integer("port", request.query().integer("port", USUAL_PORT, 1, 65535), 1, 65535);
        if (!host.matches("[\\w.:-]+")) {
            throw ApiError.badRequest("host must be a name or an address");
        } else if (client.isInWorld()) {
            return object("host", host, "port", port, "alreadyInWorld", true);
        }
        Ref entry = client.type("ServerData")
                .create("mcrun", host + ":" + port, client.type("ServerType").constant("OTHER"));
        client.type("ConnectScreen").call("startConnecting", client.type("TitleScreen").create(),
                client.minecraft, client.type("ServerAddress").create(host, port), entry, false,
                null);
        return object("host", host, "port", port, "connecting", true);
    }

    private Object open(Params query) throws Exception {
        String name = query.string("name", "mcdev");
        if (!FOLDER_NAME.matcher(name).matches()) {
            throw ApiError.badRequest("name must be that of a folder in saves");
        }
        String mode = query.choice("mode", "normal", "flat");
        String gameMode =
                query.choice("gamemode", "creative", "survival", "adventure", "spectator");
        String backup = query.choice("backup", "ask", "skip", "do");
        boolean commands = query.bool("allowCommands", true);
        long seed = seed(query);
        Path saves =
                ((File) client.minecraft.get("gameDirectory").value()).toPath().resolve("saves");
        boolean isOld = query.bool("reuse", false) && Files.isDirectory(saves.resolve(name));
        if (client.now(client::isInWorld)) {
            throw new ApiError(Code.REFUSED, "the client is in a world already");
        }
        String id = isOld ? name : freeName(saves, name);
        begin(isOld ? () -> reopen(id)
                : () -> create(new World(id, mode, gameMode, commands, seed)));
        return object("levelId", id, "openedExisting", isOld, "renamed", !id.equals(name),
                "mode", mode, "gamemode", gameMode, "allowCommands", commands,
                "seed", isOld ? null : seed, "worldDir", saves.resolve(id), "backup", backup,
                "backupAction", isOld && !backup.equals("ask") ? answerBackup(backup) : "ask");
    }

    private static long seed(Params query) {
        try {
            return query.has("seed")
                    ? Long.parseLong(query.string("seed")) : new Random().nextLong();
        } catch (NumberFormatException e) {
            throw ApiError.badRequest("seed must be an integer");
        }
    }

    private static String freeName(Path saves, String name) {
        String free = name;
        for (int number = 2; Files.exists(saves.resolve(free)); number++) {
            free = name + "-" + number;
        }
        return free;
    }

    private void reopen(String id) {
        Runnable giveUp = this::showTitle;
        client.minecraft.call("createWorldOpenFlows").call("openWorld", id, giveUp);
    }

    private void showTitle() {
        client.minecraft.call("setScreenAndShow", client.type("TitleScreen").create());
    }

    private void create(World world) {
        boolean isFlat = world.mode().equals("flat");
        Ref settings = client.type("LevelSettings").create(world.name(),
                client.type("GameType").constant(world.gameMode()),
                client.type("DifficultySettings").get("DEFAULT"), world.commands(),
                client.type("WorldDataConfiguration").get("DEFAULT"));
        String preset = isFlat ? "createTestWorldDimensions" : "createNormalWorldDimensions";
        Function<Object, Object> dimensions =
                registries -> client.type("WorldPresets").call(preset, registries).value();
        client.minecraft.call("createWorldOpenFlows").call("createFreshLevel", world.name(),
                settings, client.type("WorldOptions").create(world.seed(), !isFlat, false),
                dimensions, client.type("TitleScreen").create());
    }

    private String answerBackup(String answer) throws InterruptedException {
        Callable<Boolean> isAsked = () -> client.screen().is("BackupConfirmScreen");
        Callable<Boolean> isPast = () -> client.isInWorld() || client.screen().is("TitleScreen");
        if (!client.await(BACKUP_MILLIS, () -> isAsked.call() || isPast.call())) {
            return "still-blocked";
        } else if (!client.now(isAsked)) {
            return "no-screen";
        }
        Ref button = client.now(() -> Widgets.withKey(client.screen(), BACKUP_BUTTONS.get(answer)))
                .orElse(null);
        if (button == null) {
            return "still-blocked";
        }
        begin(() -> new ScreenRoutes(client).press(button));
        return answer.equals("skip") ? "skipped" : "backed-up";
    }

    private Object leave() throws Exception {
        String was = client.now(() -> client.isInWorld() ? Client.dimension(client.level()) : null);
        if (was == null) {
            return object("left", false, "reason", "not in a world");
        }
        begin(() -> {
            client.minecraft.call(
                    "disconnectFromWorld", client.type("ClientLevel").get("DEFAULT_QUIT_MESSAGE"));
            // From a server the game goes to its list of servers.
            showTitle();
        });
        return object("left", true, "was", was);
    }

    /** Starts work that holds the render thread for long, and returns once a screen shows it. */
    private void begin(Runnable work) throws InterruptedException {
        Ref before = client.now(client::screen);
        FutureTask<Void> task = new FutureTask<>(work, null);
        client.executor().execute(task);
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Client.PATIENCE_MILLIS);
        while (!task.isDone() && client.screen().equals(before)) {
            if (end - System.nanoTime() < 0) {
                task.cancel(false);
                throw new ApiError(Code.TIMEOUT, "the render thread did not take that up");
            }
            Thread.sleep(1);
        }
        if (task.state() == FutureTask.State.FAILED) {
            throw new ApiError(Code.INTERNAL, task.exceptionNow().toString());
        }
    }
}
