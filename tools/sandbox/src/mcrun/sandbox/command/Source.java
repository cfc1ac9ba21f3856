package mcrun.sandbox.command;

import java.util.Arrays;
import java.util.List;
import mcrun.sandbox.Log;
import mcrun.sandbox.Players;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.command.CommandSender;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;

/** Who hears a command's feedback, and as whom (null for the console) and where it runs. */
public record Source(CommandSender sender, Entity entity, Instance world, Pos position) {
    Source as(Entity other) {
        return new Source(sender, other, world, position);
    }

    Source at(Instance otherWorld, Pos otherPosition) {
        return new Source(sender, entity, otherWorld, otherPosition);
    }

    boolean isOperator() {
        return !(sender instanceof Player player) || Players.isOperator(player);
    }

    Component name() {
        return entity == null ? Component.text("Server") : Text.name(entity);
    }

    public Player player() {
        if (entity instanceof Player player) {
            return player;
        }
        throw new Refusal(
                "permissions.requires.player", "A player is required to run this command here");
    }

    /** Answers a question. */
    public void reply(String key, String english, Object... arguments) {
        sender.sendMessage(Text.of(key, english, arguments));
    }

    /**
     * Reports a change to one target by name, or to several by number, in the last {@code %s}.
     * Returns that number.
     */
    int reportOn(List<? extends Entity> targets, String key, String english, Object... arguments) {
        Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        if (targets.size() == 1) {
            all[arguments.length] = targets.getFirst();
            report(key + ".single", english, all);
        } else {
            all[arguments.length] = targets.size();
            boolean players = targets.stream().allMatch(Player.class::isInstance);
            report(key + ".multiple", english + (players ? " players" : " targets"), all);
        }
        return targets.size();
    }

    /** Reports a change, which is also logged when a player made it. */
    void report(String key, String english, Object... arguments) {
        Component message = Text.of(key, english, arguments);
        sender.sendMessage(message);
        if (sender instanceof Player player) {
            Log.info("[" + player.getUsername() + ": " + Text.plain(message) + "]");
        }
    }
}
