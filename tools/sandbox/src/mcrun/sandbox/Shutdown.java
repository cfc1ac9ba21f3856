package mcrun.sandbox;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.time.Duration;
import java.util.List;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.network.player.PlayerSocketConnection;

/** The ways in which the process ends. */
public final class Shutdown {
    private static final Duration FAREWELL_TIME = Duration.ofMillis(200);

    private Shutdown() {}

    /** Tells the players why they are leaving, saves the world, and exits. */
    public static void stop(Save save) {
        Log.info("Stopping server");
        List<Player> players =
                List.copyOf(MinecraftServer.getConnectionManager().getOnlinePlayers());
        for (Player player : players) {
            player.kick(Text.of("multiplayer.disconnect.server_shutdown", "Server closed"));
        }
        boolean saved = save.write();
        long deadline = System.nanoTime() + FAREWELL_TIME.toNanos();
        try {
            for (Player player : players) {
                var connection = (PlayerSocketConnection) player.getPlayerConnection();
                connection.writeThread().join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        exit(saved ? 0 : 1);
    }

    public static void crash() {
        Log.error("Encountered an unexpected exception",
                new IllegalStateException("Crash requested by command"));
        exit(1);
    }

    /**
     * Even halt() waits 300 ms for threads that are in a system call, and the JDK's socket poller
     * always is. The C library ends the process at once.
     */
    static void exit(int code) {
        try {
            nativeExit().invokeExact(code);
        } catch (Throwable _) {
            Runtime.getRuntime().halt(code);
        }
    }

    @SuppressWarnings("restricted")
    static MethodHandle nativeExit() {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow("_exit"),
                FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
    }
}
