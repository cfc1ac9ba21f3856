package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.Adapter;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Probe;
import mcrun.probe.Threads;
import mcrun.probe.loaders.Loader;
import mcrun.probe.loaders.Log4j;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** The client side of the probe API for Mojang's game. */
public final class ClientAdapter implements Adapter {
    private static final List<String> CAPABILITIES = List.of("core", "net", "world", "client_ui",
            "inventory", "command", "player_action", "entity", "chat", "chat_read", "block_extra",
            "action", "events", "png");
    private static final int POLL_MILLIS = 10;

    private Client client;
    private Loader loader;
    private String version;

    /** Called by reflection. */
    public ClientAdapter() {}

    @Override
    public void attach(Probe probe, Thread main) throws InterruptedException {
        // Before its loop its fields are unset, and to load a class would overtake the mod loader.
        while (main.isAlive() && !Threads.runsMojangClient(main)) {
            Thread.sleep(POLL_MILLIS);
        }
        Names names = new Names("client", Threads.loaderOf(Threads.MOJANG_CLIENT));
        names.require("/status");
        version = names.type("SharedConstants").call("getCurrentVersion").call("name").string();
        if (version.startsWith("1.")) {
            throw new ApiError(Code.UNSUPPORTED, "it needs Minecraft 26.1, and this is " + version);
        }
        loader = Loader.find(names);
        client = new Client(names, probe);
        probe.gameThread().serveThrough(client.executor(), main);

        Watch watch = new Watch(client, probe);
        new SessionRoutes(client).register();
        new ScreenRoutes(client).register();
        new InputRoutes(client).register();
        new ScreenshotRoute(client).register();
        new ChatRoutes(client).register();
        new SenseRoutes(client).register();
        new BlockEntityRoutes(client).register();
        new Digging(client).register();
        new HandActions(client).register();
        new MoveActions(client).register();
        new PlayerActions(client, watch).register();
        new InventoryAction(client).register();
        loader.register(probe.routes(), "client");
        names.withdrawBroken(probe.routes());
        Log4j.publish(names, probe.events());
        watch.start(main);
    }

    /** Reads plain fields only, so that it can answer while the render thread is busy. */
    @Override
    public Map<String, Object> status() {
        Ref game = client.minecraft;
        Ref window = game.call("getWindow");
        Ref player = game.get("player");
        Ref level = game.get("level");
        Ref gameMode = game.get("gameMode");
        boolean isInWorld = !player.isNull() && !level.isNull() && !gameMode.isNull();
        Map<String, Object> status = object("side", "client", "loader", loader.name(),
                "capabilities", CAPABILITIES, "actionBackend", "client", "version", version,
                "fps", game.call("getFps").value(),
                "width", window.call("getGuiScaledWidth").value(),
                "height", window.call("getGuiScaledHeight").value(),
                "linked", !player.isNull(), "inWorld", isInWorld,
                "screen", Client.className(client.screen()));
        if (!isInWorld) {
            return status;
        }
        Point at = Client.point(player);
        return extend(status, "player", Client.name(player),
                "playerPos", "(" + at.x() + ", " + at.y() + ", " + at.z() + ")",
                "playerPosX", Client.round(at.x()), "playerPosY", Client.round(at.y()),
                "playerPosZ", Client.round(at.z()), "position", Client.json(at),
                "playerRot", player.call("getYRot") + "," + player.call("getXRot"),
                "gamemode", Client.constantName(gameMode.call("getPlayerMode")),
                "dimension", Client.dimension(level),
                "dead", player.call("isDeadOrDying").value());
    }
}
