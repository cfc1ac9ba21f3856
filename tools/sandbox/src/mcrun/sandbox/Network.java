package mcrun.sandbox;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import net.kyori.adventure.text.Component;
import net.minestom.server.Auth;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.server.ServerListPingEvent;
import net.minestom.server.network.packet.client.configuration.ClientSelectKnownPacksPacket;
import net.minestom.server.network.player.PlayerSocketConnection;
import net.minestom.server.ping.Status;
import net.minestom.server.timer.TaskSchedule;

/** The game port and how packets leave it. */
final class Network {
    private Network() {}

    /** Minestom reads its flags once, so this must come before it starts. */
    static void configure(Settings settings) {
        System.setProperty(
                "minestom.chunk-view-distance", Integer.toString(settings.viewDistance()));
        // Otherwise each connection looks for packets to send only every 25 ms.
        System.setProperty("minestom.new-socket-write-lock", "true");

        // Vanilla's 0 compresses everything and -1 nothing; Minestom's 0 compresses nothing.
        int threshold = settings.compressionThreshold();
        MinecraftServer.setCompressionThreshold(threshold < 0 ? 0 : Math.max(threshold, 1));
    }

    /** Whose word it takes for who a player is. */
    static Auth forwarding() {
        return switch (System.getenv().getOrDefault("MCRUN_FORWARDING", "none")) {
            case "modern" -> new Auth.Velocity(System.getenv("MCRUN_FORWARDING_SECRET"));
            case "legacy" -> new Auth.Bungee();
            default -> new Auth.Offline();
        };
    }

    static void listen(MinecraftServer server, Settings settings) {
        MinecraftServer.getGlobalEventHandler()
                .addListener(ServerListPingEvent.class, event -> describe(event, settings))
                .addListener(AsyncPlayerPreLoginEvent.class, Network::publishProfile);
        wakeWritersEveryTick();
        holdKnownPacks();

        Log.info("Starting Minecraft server on " + settings.ip() + ":" + settings.port());
        try {
            server.start(settings.ip(), settings.port());
        } catch (RuntimeException e) {
            Log.warn("**** FAILED TO BIND TO PORT!");
            Log.warn("The exception was: " + (e.getCause() == null ? e : e.getCause()));
            Log.warn("Perhaps a server is already running on that port?");
            Shutdown.exit(1);
        }
    }

    private static void describe(ServerListPingEvent event, Settings settings) {
        int online = MinecraftServer.getConnectionManager().getOnlinePlayerCount();
        event.setStatus(Status.builder()
                .description(Component.text(settings.motd()))
                .playerInfo(online, settings.maxPlayers())
                .build());
    }

    /** Older Minestom does this after it has sent its welcome, too late for a quick client. */
    private static void publishProfile(AsyncPlayerPreLoginEvent event) {
        ((PlayerSocketConnection) event.getConnection()).UNSAFE_setProfile(event.getGameProfile());
    }

    /** Minestom listens for a client's packs only after it has asked, and loses a quick answer. */
    private static void holdKnownPacks() {
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class,
                event -> ((SandboxPlayer) event.getPlayer()).askedForPacks.release());
        MinecraftServer.getPacketListenerManager().setConfigurationListener(
                ClientSelectKnownPacksPacket.class, (answer, player) -> {
                    ((SandboxPlayer) player).askedForPacks.acquireUninterruptibly();
                    player.getPlayerConnection().receiveKnownPacksResponse(answer.entries());
                });
    }

    /** Minestom's writer can miss a packet that is queued just as it goes to sleep. */
    private static void wakeWritersEveryTick() {
        Set<PlayerSocketConnection> connections = ConcurrentHashMap.newKeySet();
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerPreLoginEvent.class,
                event -> connections.add((PlayerSocketConnection) event.getConnection()));
        MinecraftServer.getSchedulerManager().submitTask(() -> {
            connections.removeIf(connection -> !connection.isOnline());
            connections.forEach(connection -> LockSupport.unpark(connection.writeThread()));
            return TaskSchedule.nextTick();
        });
    }
}
