package mcrun.sandbox.command;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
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
public record Source(
        CommandSender sender, Entity entity, Instance world, Pos position, List<Store> stores) {
    /** What {@code execute store} does with the way a command went. */
    interface Store {
        void accept(boolean success, int result);
    }

    Source(CommandSender sender, Entity entity, Instance world, Pos position) {
        this(sender, entity, world, position, List.of());
    }

    Source storing(Store store) {
        List<Store> all = Stream.concat(stores.stream(), Stream.of(store)).toList();
        return new Source(sender, entity, world, position, all);
    }

    /** Runs a command proper, and tells the stores. */
    int runAndStore(Action action) {
        try {
            int result = action.run(new Source(sender, entity, world, position));
            stores.forEach(store -> store.accept(true, result));
            return result;
        } catch (Refusal refusal) {
            stores.forEach(store -> store.accept(false, 0));
            throw refusal;
        }
    }

    Source as(Entity other) {
        return new Source(sender, other, world, position, stores);
    }

    Source at(Instance otherWorld, Pos otherPosition) {
        return new Source(sender, entity, otherWorld, otherPosition, stores);
    }

    public boolean isOperator() {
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
