package mcrun.sandbox.command;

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

    /** Reports a change, which is also logged when a player made it. */
    void report(String key, String english, Object... arguments) {
        Component message = Text.of(key, english, arguments);
        sender.sendMessage(message);
        if (sender instanceof Player player) {
            Log.info("[" + player.getUsername() + ": " + Text.plain(message) + "]");
        }
    }
}
