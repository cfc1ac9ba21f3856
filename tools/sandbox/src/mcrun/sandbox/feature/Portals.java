package mcrun.sandbox.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import mcrun.sandbox.Blocks;
import mcrun.sandbox.Log;
import mcrun.sandbox.Players;
import mcrun.sandbox.Worlds;
import mcrun.sandbox.command.Action;
import mcrun.sandbox.command.Commands;
import mcrun.sandbox.command.Coordinates;
import mcrun.sandbox.command.Input;
import mcrun.sandbox.command.Refusal;
import mcrun.sandbox.command.Source;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Player;
import net.minestom.server.event.instance.InstanceBlockUpdateEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.timer.ExecutionType;
import net.minestom.server.timer.TaskSchedule;

/** Portals that are paired by the text of a sign inside the frame when it is lit. */
public final class Portals {
    private static final class Portal {
        final String name;
        final Opening opening;
        Portal twin;

        Portal(String name, Opening opening) {
            this.name = name;
            this.opening = opening;
        }

        String state() {
            return twin == null ? "PENDING" : "BOUND";
        }

        @Override
        public String toString() {
            return "'" + name + "' at " + opening;
        }
    }

    private final List<Portal> portals = new ArrayList<>();
    /** The portal that a player came out of, which takes nobody back before they step out. */
    private final Map<Player, Portal> arrivals = new WeakHashMap<>();

    public void install(Commands commands) {
        MinecraftServer.getGlobalEventHandler()
                .addListener(InstanceBlockUpdateEvent.class, this::blockChanged);
        MinecraftServer.getSchedulerManager().submitTask(() -> {
            Players.online().forEach(this::carry);
            return TaskSchedule.nextTick();
        }, ExecutionType.TICK_END);
        commands.forOperators("pairedportals (list|info <pos>)", this::parseCommand);
    }

    private void blockChanged(InstanceBlockUpdateEvent event) {
        Instance world = event.getInstance();
        BlockVec position = event.getBlockPosition();
        for (Portal portal : List.copyOf(portals)) {
            if (portals.contains(portal) && breaks(portal.opening, event)) {
                takeDown(portal);
            }
        }
        if (event.getBlock().compare(Block.FIRE)) {
            Opening.around(world, position).ifPresent(this::light);
        }
    }

    private static boolean breaks(Opening opening, InstanceBlockUpdateEvent change) {
        if (opening.contains(change.getInstance(), change.getBlockPosition())) {
            return !change.getBlock().compare(Block.NETHER_PORTAL);
        }
        return opening.world() == change.getInstance()
                && !change.getBlock().compare(Block.OBSIDIAN)
                && opening.frame().contains(change.getBlockPosition());
    }

    private void light(Opening opening) {
        List<String> names = opening.inside().stream()
                .map(position -> signText(opening.world().getBlock(position)))
                .filter(text -> !text.isEmpty())
                .toList();
        if (names.size() != 1) {
            return;
        }
        Block surface = Block.NETHER_PORTAL.withProperty("axis", opening.alongX() ? "x" : "z");
        opening.inside().forEach(position -> opening.world().setBlock(position, surface));

        Portal portal = new Portal(names.getFirst(), opening);
        Log.info("portal " + portal + " lit");
        for (Portal other : portals) {
            if (other.twin == null && other.name.equals(portal.name)) {
                portal.twin = other;
                other.twin = portal;
                Log.info("portal " + portal + " bound to " + other.opening);
                break;
            }
        }
        portals.add(portal);
    }

    private static String signText(Block block) {
        if (!Blocks.isSign(block)) {
            return "";
        }
        return block.nbtOrEmpty().getCompound("front_text").getList("messages").stream()
                .map(Portals::lineText)
                .collect(Collectors.joining(" "))
                .strip();
    }

    private static String lineText(BinaryTag line) {
        return switch (line) {
            case StringBinaryTag text -> text.value();
            // In a list of mixed lines, a plain one is wrapped under the empty key.
            case CompoundBinaryTag styled -> styled.getString("text", styled.getString(""));
            default -> "";
        };
    }

    private void takeDown(Portal portal) {
        extinguish(portal);
        Log.info("portal " + portal + " was broken");
        if (portal.twin != null) {
            extinguish(portal.twin);
            Log.info("portal " + portal.twin + " went down with its twin");
        }
    }

    private void extinguish(Portal portal) {
        portals.remove(portal);
        Instance world = portal.opening.world();
        for (BlockVec position : portal.opening.inside()) {
            if (world.getBlock(position).compare(Block.NETHER_PORTAL)) {
                world.setBlock(position, Block.AIR);
            }
        }
    }

    private void carry(Player player) {
        Portal portal = portalAt(player.getInstance(), player.getPosition()).orElse(null);
        if (portal == null) {
            arrivals.remove(player);
        } else if (portal.twin != null && arrivals.get(player) != portal && !player.isDead()) {
            Opening exit = portal.twin.opening;
            arrivals.put(player, portal.twin);
            Worlds.move(player, exit.world(), portal.opening.carry(player.getPosition(), exit));
            Log.info("travel: " + player.getUsername() + " through " + portal + " to " + exit);
        }
    }

    private Optional<Portal> portalAt(Instance world, Point position) {
        return portals.stream().filter(it -> it.opening.contains(world, position)).findFirst();
    }

    private Action parseCommand(Input input) {
        if (input.oneOf("list", "info").equals("list")) {
            return this::list;
        }
        Coordinates where = Coordinates.ofBlock(input);
        return source -> describe(source, where.block(source));
    }

    private int list(Source source) {
        long bound = portals.stream().filter(portal -> portal.twin != null).count();
        source.reply("sandbox.portals.list", "%s portal(s): %s bound pair(s) (%s door(s))",
                portals.size(), bound / 2, bound);
        portals.forEach(portal -> source.sender().sendMessage(portal + ": " + portal.state()));
        return portals.size();
    }

    private int describe(Source source, BlockVec position) {
        Portal portal = portalAt(source.world(), position)
                .orElseThrow(() -> new Refusal("sandbox.portals.none", "There is no portal there"));
        source.sender().sendMessage("portal " + portal);
        source.sender().sendMessage("state: " + portal.state());
        if (portal.twin != null) {
            source.sender().sendMessage("twin: " + portal.twin.opening);
        }
        return 1;
    }
}
