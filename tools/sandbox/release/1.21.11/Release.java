package mcrun.sandbox;

import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.component.Tool;
import net.minestom.server.scoreboard.Team;

/** What Minestom for 1.21.11 spells in its own way. */
public final class Release {
    private Release() {}

    public static void paint(Team team, NamedTextColor color) {
        team.updateTeamColor(color);
    }

    static void advanceTime(Instance world, boolean advance) {
        world.setTimeRate(advance ? 1 : 0);
    }

    static float speed(Tool tool, Block block) {
        return tool.getSpeed(block);
    }

    static boolean suits(Tool tool, Block block) {
        return tool.isCorrectForDrops(block);
    }
}
