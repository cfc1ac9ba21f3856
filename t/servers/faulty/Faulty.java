package example.faulty;

import java.util.concurrent.locks.LockSupport;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.PlayerChatEvent;

/** A mod for the sandbox that throws once as the game starts, and whenever a player says boom. */
public final class Faulty {
    private static final long POLL_NANOSECONDS = 5_000_000;

    private Faulty() {}

    /** Run by itself, it is a game that cannot start. */
    public static void main(String[] args) {
        throw new IllegalStateException("no start");
    }

    public static void premain(String options) {
        new IllegalArgumentException("bad config").printStackTrace();
        Thread.ofPlatform().daemon().start(Faulty::install);
    }

    private static void install() {
        while (MinecraftServer.process() == null || !MinecraftServer.isStarted()) {
            LockSupport.parkNanos(POLL_NANOSECONDS);
        }
        MinecraftServer.getGlobalEventHandler().addListener(PlayerChatEvent.class, Faulty::hear);
        System.out.println("faulty is installed");
    }

    private static void hear(PlayerChatEvent event) {
        if (event.getRawMessage().startsWith("boom")) {
            throw new RuntimeException(new IllegalStateException(event.getRawMessage()));
        }
    }
}
