package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.Adapter;
import mcrun.probe.EventFeed;
import mcrun.probe.Json;
import mcrun.probe.Probe;
import mcrun.probe.Routes;
import mcrun.probe.TickTimes;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventListener;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerDeathEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.event.server.ServerTickMonitorEvent;
import net.minestom.server.ping.Status;

/** The server side of the probe API for any Minestom program. */
public final class MinestomAdapter implements Adapter {
    private static final List<String> CAPABILITIES = List.of("core", "command", "world",
            "inventory", "player", "entity", "block_extra", "action", "events");

    private BetweenTicks betweenTicks;

    /** Called by reflection. */
    public MinestomAdapter() {}

    @Override
    public void attach(Probe probe, Thread main) {
        betweenTicks = new BetweenTicks(probe.gameThread());

        // Late, to see events as the program left them and to hold up none of its listeners.
        // One place stays free for a program that must act on what the probe did between two ticks.
        EventNode<Event> node = EventNode.all("mcrun-probe").setPriority(Integer.MAX_VALUE - 1);
        TickTimes times = new TickTimes(probe.routes());
        node.addListener(ServerTickMonitorEvent.class, event -> {
            times.add(event.getTickMonitor().getTickTime());
            betweenTicks.tickEnded(event);
        });
        publishEvents(node, probe.events());
        MinecraftServer.getGlobalEventHandler().addChild(node);

        GameRoutes game = new GameRoutes(probe.routes(), probe.gameThread());
        CommandRoute.register(game);
        WorldRoutes.register(game);
        SignRoute.register(game);
        RecipeRoutes.register(game);
        PlayerRoutes.register(game);
        PlayerActions.register(game);
        WorldActions.register(game);
        InventoryAction.register(game);
        registerAbsences(probe.routes());
    }

    @Override
    public Map<String, Object> status() {
        // MinecraftServer's constants would be compiled in; these are the running version's.
        Status.VersionInfo version = Status.VersionInfo.DEFAULT;
        Map<String, Object> status = object("side", "server", "loader", "minestom",
                "capabilities", CAPABILITIES, "actionBackend", "server",
                "version", version.name(), "protocol", version.protocolVersion(),
                "tick", betweenTicks.ticks(), "frozen", TickState.isFrozen(),
                "stepBudget", TickState.stepsDue(), "players", Lookup.players().size());
        Lookup.worlds(Lookup.OVERWORLD).stream().findFirst().ifPresent(world ->
                Json.extend(status, "gameTime", world.getWorldAge(), "dayTime", world.getTime()));
        return status;
    }

    private static void publishEvents(EventNode<Event> node, EventFeed feed) {
        node.addListener(PlayerSpawnEvent.class, event -> {
            if (event.isFirstSpawn()) {
                feed.publish("join", "player", event.getPlayer().getUsername());
            }
        });
        node.addListener(PlayerDisconnectEvent.class, event -> {
            if (event.getPlayer().getInstance() != null) {
                feed.publish("quit", "player", event.getPlayer().getUsername());
            }
        });
        node.addListener(PlayerDeathEvent.class,
                event -> feed.publish("death", "player", event.getPlayer().getUsername()));
        // Programs often cancel chat in order to deliver it their own way.
        node.addListener(EventListener.builder(PlayerChatEvent.class)
                .ignoreCancelled(false)
                .handler(event -> feed.publish("chat", "player", event.getPlayer().getUsername(),
                        "message", event.getRawMessage()))
                .build());
    }

    private static void registerAbsences(Routes routes) {
        routes.add("/mods", _ -> object("side", "server", "loader", "minestom", "source", "none",
                "count", 0, "mods", List.of(), "ids", ""));
        routes.unsupported("Minestom has no loot tables", "/loot");
        routes.unsupported("Minestom does not run command blocks", "/block/command-block");
        routes.unsupported("Minestom leaves containers to the program", "/container");
        routes.unsupported("the bot can join Minestom", "/player/fake", "/action/command");
        routes.unsupported("a server has no screen", "/screenshot", "/ui/snapshot", "/ui/click");
    }
}
