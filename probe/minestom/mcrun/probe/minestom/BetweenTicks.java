package mcrun.probe.minestom;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import mcrun.probe.GameThread;
import net.minestom.server.event.server.ServerTickMonitorEvent;

/**
 * Serves the probe's calls on the tick thread, in the time that it would sleep between two ticks.
 * Nothing else is ticking then, and a call need not wait for the next tick.
 */
final class BetweenTicks {
    private static final long NOTICEABLE_WAIT = TimeUnit.MILLISECONDS.toNanos(1);

    private final AtomicLong ticks = new AtomicLong();
    private final GameThread gameThread;
    private long nextTickDue;
    private long handedBack;

    BetweenTicks(GameThread gameThread) {
        this.gameThread = gameThread;
    }

    long ticks() {
        return ticks.get();
    }

    void tickEnded(ServerTickMonitorEvent event) {
        long began = System.nanoTime() - (long) (event.getTickMonitor().getTickTime() * 1e6);
        // Minestom's timetable is private. A tick that it waited for began on time; any other
        // was due one period after the last, which lets a lagging server catch up as usual.
        boolean onTime = ticks.getAndIncrement() == 0 || began - handedBack > NOTICEABLE_WAIT;
        nextTickDue = (onTime ? began : nextTickDue) + TickState.periodNanos();
        gameThread.serveUntil(nextTickDue);
        handedBack = System.nanoTime();
    }
}
