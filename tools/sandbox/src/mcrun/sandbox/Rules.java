package mcrun.sandbox;

import java.util.EnumSet;
import java.util.Set;
import net.minestom.server.instance.Instance;

/** The game rules that mean something in the sandbox. */
public final class Rules {
    /** In lower case these are the ids of Minecraft 26. */
    public enum Rule {
        ADVANCE_TIME,
        BLOCK_DROPS,
        KEEP_INVENTORY,
        PVP,
        SHOW_DEATH_MESSAGES
    }

    private final Set<Rule> enabled = EnumSet.complementOf(EnumSet.of(Rule.KEEP_INVENTORY));
    private final Instance overworld;

    Rules(Worlds worlds) {
        overworld = worlds.overworld();
    }

    public boolean get(Rule rule) {
        return enabled.contains(rule);
    }

    public void set(Rule rule, boolean on) {
        if (on) {
            enabled.add(rule);
        } else {
            enabled.remove(rule);
        }
        if (rule == Rule.ADVANCE_TIME) {
            Release.advanceTime(overworld, on);
        }
    }
}
