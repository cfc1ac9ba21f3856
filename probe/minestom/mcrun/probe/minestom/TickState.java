package mcrun.probe.minestom;

import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.ServerFlag;
import net.minestom.server.instance.Instance;
import net.minestom.server.tag.Tag;

/** Minestom cannot freeze or hurry. A program that can says how things stand in a world's tags. */
final class TickState {
    private static final Tag<Boolean> FROZEN = Tag.Boolean("mcrun:frozen");
    private static final Tag<Integer> STEPS = Tag.Integer("mcrun:steps");
    private static final Tag<Long> PERIOD = Tag.Long("mcrun:tick_nanos");

    private TickState() {}

    static boolean isFrozen() {
        return read(FROZEN, false);
    }

    static int stepsDue() {
        return read(STEPS, 0);
    }

    static long periodNanos() {
        return read(PERIOD, TimeUnit.SECONDS.toNanos(1) / ServerFlag.SERVER_TICKS_PER_SECOND);
    }

    private static <T> T read(Tag<T> tag, T usual) {
        for (Instance world : MinecraftServer.getInstanceManager().getInstances()) {
            T value = world.getTag(tag);
            if (value != null) {
                return value;
            }
        }
        return usual;
    }
}
