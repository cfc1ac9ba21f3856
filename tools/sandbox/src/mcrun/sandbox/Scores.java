package mcrun.sandbox;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.play.DisplayScoreboardPacket;
import net.minestom.server.network.packet.server.play.ResetScorePacket;
import net.minestom.server.network.packet.server.play.ScoreboardObjectivePacket;
import net.minestom.server.network.packet.server.play.UpdateScorePacket;

/** The scoreboard. As in vanilla, clients know an objective only while it is displayed. */
public final class Scores {
    /** In the order of their protocol ids. */
    public enum Slot { LIST, SIDEBAR, BELOW_NAME }

    /** {@code label} is shown in place of the holder's name, unless it is null. */
    public record Score(int value, Component label) {}

    public record Objective(String name, Component title, Map<String, Score> scores) {}

    private static final byte CREATE = 0;
    private static final byte REMOVE = 1;

    private final Map<String, Objective> objectives = new LinkedHashMap<>();
    private final Map<Slot, Objective> displayed = new EnumMap<>(Slot.class);

    public void install() {
        MinecraftServer.getGlobalEventHandler().addListener(PlayerSpawnEvent.class, event -> {
            if (event.isFirstSpawn()) {
                brief(event.getPlayer());
            }
        });
    }

    /** Null if there is none. */
    public Objective objective(String name) {
        return objectives.get(name);
    }

    public Collection<Objective> objectives() {
        return objectives.values();
    }

    public void add(String name, Component title) {
        objectives.put(name, new Objective(name, title, new LinkedHashMap<>()));
    }

    public void remove(Objective objective) {
        objectives.remove(objective.name());
        if (displayed.values().removeIf(objective::equals)) {
            broadcast(removal(objective));
        }
    }

    /** Null empties the slot. Returns whether anything changed. */
    public boolean display(Slot slot, Objective objective) {
        if (displayed.get(slot) == objective) {
            return false;
        }
        if (objective != null && !displayed.containsValue(objective)) {
            introduction(objective).forEach(Scores::broadcast);
        }
        Objective old = objective == null ? displayed.remove(slot) : displayed.put(slot, objective);
        if (old != null && !displayed.containsValue(old)) {
            broadcast(removal(old));
        }
        broadcast(placement(slot));
        return true;
    }

    public void set(Objective objective, String holder, Score score) {
        objective.scores().put(holder, score);
        if (displayed.containsValue(objective)) {
            broadcast(update(objective, holder));
        }
    }

    public void reset(Objective objective, String holder) {
        if (objective.scores().remove(holder) != null && displayed.containsValue(objective)) {
            broadcast(new ResetScorePacket(holder, objective.name()));
        }
    }

    private void brief(Player newcomer) {
        displayed.values().stream().distinct()
                .forEach(objective -> introduction(objective).forEach(newcomer::sendPacket));
        displayed.keySet().forEach(slot -> newcomer.sendPacket(placement(slot)));
    }

    private static List<ServerPacket> introduction(Objective objective) {
        List<ServerPacket> packets = new ArrayList<>();
        packets.add(new ScoreboardObjectivePacket(objective.name(), CREATE, objective.title(),
                ScoreboardObjectivePacket.Type.INTEGER, null));
        objective.scores().keySet().forEach(holder -> packets.add(update(objective, holder)));
        return packets;
    }

    private static ServerPacket removal(Objective objective) {
        return new ScoreboardObjectivePacket(objective.name(), REMOVE, null, null, null);
    }

    private static ServerPacket update(Objective objective, String holder) {
        Score score = objective.scores().get(holder);
        return new UpdateScorePacket(holder, objective.name(), score.value(), score.label(), null);
    }

    private ServerPacket placement(Slot slot) {
        Objective objective = displayed.get(slot);
        return new DisplayScoreboardPacket(
                (byte) slot.ordinal(), objective == null ? "" : objective.name());
    }

    private static void broadcast(ServerPacket packet) {
        Players.online().forEach(player -> player.sendPacket(packet));
    }
}
