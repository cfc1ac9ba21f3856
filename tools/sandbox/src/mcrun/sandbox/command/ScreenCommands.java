package mcrun.sandbox.command;

import java.util.List;
import java.util.function.Function;
import mcrun.sandbox.Players;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.sound.Sound;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.dialog.Dialog;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.common.ClearDialogPacket;
import net.minestom.server.network.packet.server.common.ShowDialogPacket;
import net.minestom.server.network.packet.server.play.ActionBarPacket;
import net.minestom.server.network.packet.server.play.ClearTitlesPacket;
import net.minestom.server.network.packet.server.play.ParticlePacket;
import net.minestom.server.network.packet.server.play.PlayerListHeaderAndFooterPacket;
import net.minestom.server.network.packet.server.play.SetTitleSubTitlePacket;
import net.minestom.server.network.packet.server.play.SetTitleTextPacket;
import net.minestom.server.network.packet.server.play.SetTitleTimePacket;
import net.minestom.server.particle.Particle;

/** What is shown or played once: title, tablist, dialog, playsound and particle. */
final class ScreenCommands {
    private static final double PARTICLE_RANGE = 32;
    private static final double SOUND_RANGE = 16;

    private ScreenCommands() {}

    static void register(Commands commands) {
        commands.forOperators("title <targets> (clear|reset|times <fadeIn> <stay> <fadeOut>"
                + "|(title|subtitle|actionbar) <text>)", ScreenCommands::title);
        commands.forOperators("tablist <targets> <header> <footer>", ScreenCommands::tablist);
        commands.forOperators(
                "dialog (show <targets> <dialog>|clear <targets>)", ScreenCommands::dialog);
        commands.forOperators("playsound <sound> [<source>] [<targets>] [<pos>] [<volume>] "
                + "[<pitch>]", ScreenCommands::playsound);
        commands.forOperators(
                "particle <name> [<pos>] [<delta> <speed> <count>]", ScreenCommands::particle);
    }

    private static Action send(Selector targets, ServerPacket packet, String key, String english) {
        return source -> {
            List<Player> players = targets.players(source);
            players.forEach(player -> player.sendPacket(packet));
            return source.reportOn(players, key, english);
        };
    }

    private static Action title(Input input) {
        Selector targets = Selector.parse(input);
        String part = input.oneOf("actionbar", "clear", "reset", "subtitle", "times", "title");
        return switch (part) {
            case "clear" -> send(targets, new ClearTitlesPacket(false),
                    "commands.title.cleared", "Cleared titles for %s");
            case "reset" -> send(targets, new ClearTitlesPacket(true),
                    "commands.title.reset", "Reset title options for %s");
            case "times" -> send(targets,
                    new SetTitleTimePacket(input.ticks(), input.ticks(), input.ticks()),
                    "commands.title.times", "Changed title display times for %s");
            case "title" -> send(targets, new SetTitleTextPacket(input.component()),
                    "commands.title.show.title", "Showing new title for %s");
            case "subtitle" -> send(targets, new SetTitleSubTitlePacket(input.component()),
                    "commands.title.show.subtitle", "Showing new subtitle for %s");
            default -> send(targets, new ActionBarPacket(input.component()),
                    "commands.title.show.actionbar", "Showing new actionbar title for %s");
        };
    }

    private static Action tablist(Input input) {
        return send(Selector.parse(input),
                new PlayerListHeaderAndFooterPacket(input.component(), input.component()),
                "sandbox.tablist", "Changed the tab list for %s");
    }

    private static Action dialog(Input input) {
        boolean show = input.oneOf("clear", "show").equals("show");
        Selector targets = Selector.parse(input);
        if (!show) {
            return send(targets, new ClearDialogPacket(),
                    "commands.dialog.clear", "Cleared dialog for %s");
        }
        Dialog dialog = input.decode(Dialog.REGISTRY_CODEC, input.toCompound(input.word()));
        return send(targets, new ShowDialogPacket(dialog),
                "commands.dialog.show", "Displayed dialog to %s");
    }

    private static Action playsound(Input input) {
        Key id = input.toId(input.word());
        Sound.Source category =
                input.hasMore() ? input.oneOf(Sound.Source.class) : Sound.Source.MASTER;
        Selector targets = Selector.parseOrSelf(input);
        Function<Source, Pos> where = Coordinates.ofPointOrHere(input);
        float volume = input.hasMore() ? input.decimal(0, Float.MAX_VALUE) : 1;
        float pitch = input.hasMore() ? input.decimal(0, 2) : 1;
        return source -> {
            Pos origin = where.apply(source);
            List<Player> listeners = near(targets.players(source), source.world(), origin,
                    SOUND_RANGE * Math.max(1, volume));
            if (listeners.isEmpty()) {
                throw new Refusal(
                        "commands.playsound.failed", "The sound is too far away to be heard");
            }
            Sound sound = Sound.sound(id, category, volume, pitch);
            listeners.forEach(player -> player.playSound(sound, origin));
            return source.reportOn(
                    listeners, "commands.playsound.success", "Played sound %s to %s", id);
        };
    }

    private static Action particle(Input input) {
        String[] parts = input.word().split("(?=\\{)", 2);
        Key id = input.toId(parts[0]);
        if (Particle.fromKey(id) == null) {
            throw input.error("particle.notFound", "Unknown particle: %s", id);
        }
        CompoundBinaryTag options = input.toCompound(parts.length == 2 ? parts[1] : "{}");
        Particle particle = input.decode(Particle.CODEC, options.putString("type", id.asString()));
        Function<Source, Pos> where = Coordinates.ofPointOrHere(input);
        boolean many = input.hasMore();
        Vec spread = many ? new Vec(input.decimal(), input.decimal(), input.decimal()) : Vec.ZERO;
        float speed = many ? input.decimal(0, Float.MAX_VALUE) : 0;
        int count = many ? input.integer(0) : 0;
        return source -> {
            Pos origin = where.apply(source);
            List<Player> viewers = near(Players.online(), source.world(), origin, PARTICLE_RANGE);
            if (viewers.isEmpty()) {
                throw new Refusal(
                        "commands.particle.failed", "The particle was not visible for anybody");
            }
            ServerPacket packet = new ParticlePacket(particle, origin, spread, speed, count);
            viewers.forEach(player -> player.sendPacket(packet));
            source.report("commands.particle.success", "Displaying particle %s", id);
            return viewers.size();
        };
    }

    private static List<Player> near(List<Player> players, Instance world, Pos at, double range) {
        return players.stream()
                .filter(player -> player.getInstance() == world && player.getDistance(at) <= range)
                .toList();
    }
}
