package mcrun.sandbox;

import java.util.Locale;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.color.TeamColor;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.component.Tool;
import net.minestom.server.scoreboard.Team;

/** What Minestom for 26.2 spells in its own way. */
public final class Release {
    private Release() {}

    public static void paint(Team team, NamedTextColor color) {
        team.updateTeamColor(TeamColor.valueOf(color.toString().toUpperCase(Locale.ROOT)));
    }

    static void advanceTime(Instance world, boolean advance) {
        if (advance) {
            world.defaultClock().resume();
        } else {
            world.defaultClock().pause();
        }
    }

    static float speed(Tool tool, Block block) {
        return tool.getSpeed(block.registryKey());
    }

    static boolean suits(Tool tool, Block block) {
        return tool.isCorrectForDrops(block.registryKey());
    }
}
