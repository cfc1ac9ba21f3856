package net.minecraft.world;

public class TickRateManager {
    public volatile boolean frozen;
    public volatile int steps;
    public volatile int sprintTicks;

    public boolean isFrozen() {
        return frozen;
    }

    public int frozenTicksToRun() {
        return steps;
    }
}
