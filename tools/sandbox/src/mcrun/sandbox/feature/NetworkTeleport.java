package mcrun.sandbox.feature;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;
import mcrun.sandbox.Log;
import mcrun.sandbox.command.Commands;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerSpawnEvent;

/**
 * {@code /rtp} across a network. The lobby leaves a reservation in Redis and asks the proxy to move
 * the player; the backend that it names redeems it when the player arrives.
 */
public final class NetworkTeleport {
    private static final String RESERVATION_SECONDS = "30";

    private final Redis redis;

    private NetworkTeleport(Redis redis) {
        this.redis = redis;
    }

    /** Returns whether this is a lobby, whose {@code /rtp} it has taken. */
    public static boolean install(Commands commands) {
        Map<String, String> variables = System.getenv();
        if (!variables.containsKey("SANDBOX_REDIS_PORT")) {
            return false;
        }
        var teleport = new NetworkTeleport(new Redis(
                Integer.parseInt(variables.get("SANDBOX_REDIS_PORT")),
                variables.getOrDefault("SANDBOX_REDIS_PASSWORD", "")));
        String ownName = variables.get("SANDBOX_RTP_AS");
        if (ownName != null) {
            MinecraftServer.getGlobalEventHandler().addListener(PlayerSpawnEvent.class, event -> {
                if (event.isFirstSpawn()) {
                    Thread.startVirtualThread(() -> teleport.redeem(event.getPlayer(), ownName));
                }
            });
        }
        String destination = variables.get("SANDBOX_RTP_TO");
        if (destination != null) {
            commands.forEveryone("rtp", _ -> source -> {
                Player player = source.player();
                Thread.startVirtualThread(() -> teleport.reserve(player, destination));
                return 1;
            });
        }
        return destination != null;
    }

    private static String key(Player player, String backend) {
        return "rtp:reservation:" + backend + ":" + player.getUsername();
    }

    private void reserve(Player player, String backend) {
        var message = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(message)) {
            String id = player.getUuid().toString();
            redis.call("SET", key(player, backend), id, "EX", RESERVATION_SECONDS);
            out.writeUTF("Connect");
            out.writeUTF(backend);
        } catch (IOException e) {
            Log.warn("rtp: cannot reserve a place: " + e.getMessage());
            player.sendMessage("Random teleport is unavailable");
            return;
        }
        Log.info("rtp: reserved a place on " + backend + " for " + player.getUsername());
        player.sendPluginMessage("bungeecord:main", message.toByteArray());
    }

    /** The UUID is the proxy's word, so it is the same on both servers only if that was heard. */
    private void redeem(Player player, String ownName) {
        try {
            if (player.getUuid().toString().equals(redis.call("GETDEL", key(player, ownName)))) {
                Log.info("rtp: redeemed the reservation of " + player.getUsername());
                player.scheduleNextTick(_ -> RandomTeleport.ontoPlatform(player));
            }
        } catch (IOException e) {
            Log.warn("rtp: cannot look for a reservation: " + e.getMessage());
        }
    }
}
