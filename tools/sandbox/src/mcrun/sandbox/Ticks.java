package mcrun.sandbox;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerProcess;
import net.minestom.server.entity.Player;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.server.ServerTickMonitorEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.monitoring.TickMonitor;
import net.minestom.server.tag.Tag;
import net.minestom.server.utils.PacketViewableUtils;

/**
 * Freezing, stepping, sprinting and other tick rates. Minestom's loop knows none of them, so while
 * any is in force it is kept waiting at the end of a tick, and the ticks are run from here.
 */
public final class Ticks {
    public static final float USUAL_RATE = 20;

    /** How the probe's agent learns of all this. */
    private static final Tag<Boolean> FROZEN = Tag.Boolean("mcrun:frozen");
    private static final Tag<Integer> STEPS = Tag.Integer("mcrun:steps");
    private static final Tag<Long> PERIOD = Tag.Long("mcrun:tick_nanos");

    private final Instance overworld;
    private float rate = USUAL_RATE;
    private boolean frozen;
    private int steps;
    private int sprint;
    private long sprintBegan;
    private int sprinted;
    private boolean inCharge;
    private double lastMillis;

    Ticks(Worlds worlds) {
        overworld = worlds.overworld();
        // After the agent, which runs commands at this moment too.
        MinecraftServer.getGlobalEventHandler().addChild(EventNode.all("ticks")
                .setPriority(Integer.MAX_VALUE)
                .addListener(ServerTickMonitorEvent.class, this::tickEnded));
    }

    public boolean isFrozen() {
        return frozen;
    }

    public boolean isSprinting() {
        return sprint > 0;
    }

    public float rate() {
        return rate;
    }

    public double lastMillis() {
        return lastMillis;
    }

    public void freeze(boolean on) {
        frozen = on;
        steps = 0;
        sprint = 0;
        publish();
    }

    public void setRate(float ticksPerSecond) {
        rate = ticksPerSecond;
        publish();
    }

    /** Returns whether steps were still due. */
    public boolean step(int ticks) {
        boolean wasStepping = steps > 0;
        steps = ticks;
        publish();
        return wasStepping;
    }

    /** Returns whether a sprint was under way. */
    public boolean sprint(int ticks) {
        boolean wasSprinting = isSprinting();
        sprint = ticks;
        sprinted = 0;
        sprintBegan = System.nanoTime();
        publish();
        return wasSprinting;
    }

    private long period() {
        return isSprinting() ? 0 : (long) (TimeUnit.SECONDS.toNanos(1) / rate);
    }

    private void publish() {
        overworld.setTag(FROZEN, frozen);
        overworld.setTag(STEPS, steps);
        overworld.setTag(PERIOD, period());
    }

    private void tickEnded(ServerTickMonitorEvent event) {
        lastMillis = event.getTickMonitor().getTickTime();
        if (inCharge) {
            return;
        }
        inCharge = true;
        long due = System.nanoTime();
        while (frozen || isSprinting() || rate != USUAL_RATE) {
            due = Math.max(due + period(), System.nanoTime());
            while (System.nanoTime() < due && !isSprinting()) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            due = Math.min(due, System.nanoTime());
            try {
                tick();
            } catch (RuntimeException e) {
                MinecraftServer.getExceptionManager().handleException(e);
            }
        }
        inCharge = false;
    }

    private void tick() {
        if (isSprinting()) {
            sprinted++;
            if (--sprint == 0) {
                reportSprint();
            }
        } else if (steps > 0) {
            steps--;
        } else if (frozen) {
            tickPlayersOnly();
            return;
        }
        publish();
        MinecraftServer.process().ticker().tick(System.nanoTime());
    }

    private void reportSprint() {
        double millis = (System.nanoTime() - sprintBegan) / 1e6;
        Log.info(String.format(Locale.ROOT,
                "Sprint completed with %d ticks per second, or %.2f ms per tick",
                Math.round(sprinted * 1000 / millis), millis / sprinted));
    }

    /** Minestom's tick without its worlds and other entities. */
    private static void tickPlayersOnly() {
        ServerProcess process = MinecraftServer.process();
        long began = System.nanoTime();
        process.scheduler().processTick();
        process.connection().tick(began);
        for (Player player : Players.online()) {
            player.tick(TimeUnit.NANOSECONDS.toMillis(began));
        }
        process.scheduler().processTickEnd();
        PacketViewableUtils.flush();
        EventDispatcher.call(
                new ServerTickMonitorEvent(new TickMonitor((System.nanoTime() - began) / 1e6, 0)));
    }
}
