package mcrun.probe.server;

import static mcrun.probe.Json.object;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import mcrun.probe.Adapter;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Probe;
import mcrun.probe.Threads;
import mcrun.probe.loaders.Loader;
import mcrun.probe.loaders.Log4j;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** The server side of the probe API for Mojang's game, dedicated or inside a client. */
public final class ServerAdapter implements Adapter {
    private static final List<String> CAPABILITIES = List.of("core", "command", "world",
            "inventory", "craft", "player", "entity", "block_extra", "action", "events");
    private static final int POLL_MILLIS = 5;
    private static final int MOST_WRAPPERS = 4;

    private Probe probe;
    private Game game;
    private Loader loader;
    private FakePlayers fakePlayers;
    private Watch watch;

    /** Called by reflection. */
    public ServerAdapter() {}

    @Override
    public void attach(Probe given, Thread main)
            throws InterruptedException, ReflectiveOperationException {
        probe = given;
        Names names = new Names("server", Threads.mojangLoaderOf(main));
        loader = Loader.find(names);
        if (loader.name().equals("folia")) {
            throw new ApiError(Code.UNSUPPORTED, "Folia has no one thread that owns the world");
        }
        names.require("/status");
        names.require("/command");
        game = new Game(names);

        GameRoutes routes = new GameRoutes(game, probe);
        CommandRoutes commands = new CommandRoutes(routes);
        fakePlayers = new FakePlayers(routes);
        watch = new Watch(game, probe, fakePlayers);
        routes.afterEachCall(watch::compareWithLast);
        new WorldRoutes(routes).register();
        new BlockEntityRoutes(routes).register();
        new ItemRoutes(routes).register();
        new PlayerRoutes(routes).register();
        new WorldActions(routes).register();
        new InventoryAction(routes).register();
        loader.register(probe.routes(), "server");
        probe.routes().unsupported(
                "a server has no screen", "/screenshot", "/ui/snapshot", "/ui/click");
        names.withdrawBroken(probe.routes());

        Thread first = awaitWorld(main);
        Log4j.publish(names, probe.events(), entry -> {
            commands.overhear(entry);
            watch.overhear(entry);
        });
        Thread.ofPlatform().daemon().name("mcrun-probe-worlds").start(() -> follow(first));
    }

    @Override
    public Map<String, Object> status() {
        Ref server = game.server();
        Ref version = game.type("SharedConstants").call("getCurrentVersion");
        Ref overworld = server.call("overworld");
        Ref ticks = server.call("tickRateManager");
        Ref players = server.call("getPlayerList");
        return object("side", "server", "loader", loader.name(),
                "capabilities", CAPABILITIES, "actionBackend", "server",
                "version", version.call("name").value(),
                "protocol", ifKnown(version, "WorldVersion", "protocolVersion"),
                "tick", server.call("getTickCount").value(),
                "gameTime", overworld.call("getGameTime").value(),
                "dayTime", ifKnown(overworld, "ServerLevel", "getOverworldClockTime"),
                "players", players.call("getPlayerCount").value(),
                "maxPlayers", ifKnown(players, "PlayerList", "getMaxPlayers"),
                "level", game.names().has("level-name")
                        ? server.call("getWorldData").call("getLevelName").value() : null,
                "frozen", ticks.call("isFrozen").value(),
                "stepBudget", ticks.call("frozenTicksToRun").value());
    }

    private Object ifKnown(Ref owner, String classId, String key) {
        return game.names().has(classId + "." + key) ? owner.call(key).value() : null;
    }

    /** A client starts a new server, on a new thread, for each world that it opens. */
    private void follow(Thread first) {
        try {
            for (Thread main = first; ; main = awaitWorld(main)) {
                main.join();
            }
        } catch (InterruptedException | ReflectiveOperationException | RuntimeException e) {
            System.err.println("mcrun probe has lost the server: " + e);
        }
    }

    /** Returns when a server has run its first tick: that of this thread, or else the next. */
    private Thread awaitWorld(Thread candidate)
            throws InterruptedException, ReflectiveOperationException {
        for (Thread main = candidate; ; Thread.sleep(POLL_MILLIS)) {
            if (!main.isAlive()) {
                main = Threads.await(Threads::isMojangServer, Threads::runsMojangServer);
            }
            Ref server = serverOf(main);
            if (server.call("isReady").bool()) {
                fakePlayers.forgetAll();
                probe.gameThread().serveThrough((Executor) server.value(), main);
                game.enter(server, main);
                watch.begin(server);
                return main;
            }
        }
    }

    /**
     * No static member leads to the server. But its thread runs a lambda that holds it, so it can
     * be had without rewriting a class that mods also rewrite.
     */
    private Ref serverOf(Thread main) throws ReflectiveOperationException {
        Ref server = heldBy(Threads.taskOf(main), MOST_WRAPPERS);
        if (server == null) {
            throw new ApiError(Code.UNSUPPORTED, "the server's thread does not lead to the server");
        }
        return server;
    }

    /** A mod may have wrapped the task in one of its own. */
    private Ref heldBy(Object task, int depth) throws IllegalAccessException {
        for (Field field : task == null ? new Field[0] : task.getClass().getDeclaredFields()) {
            Object value = field.trySetAccessible() ? field.get(task) : null;
            Ref held = game.of(value instanceof AtomicReference<?> box ? box.get() : value);
            if (!held.is("MinecraftServer")) {
                held = value instanceof Runnable && depth > 0 ? heldBy(value, depth - 1) : null;
            }
            if (held != null) {
                return held;
            }
        }
        return null;
    }
}
