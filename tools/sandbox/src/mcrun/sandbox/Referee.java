package mcrun.sandbox;

import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.player.PlayerPacketEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.component.Tool;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerActionPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerBlockPlacementPacket;
import net.minestom.server.network.packet.server.play.AcknowledgeBlockChangePacket;
import net.minestom.server.network.packet.server.play.BlockChangePacket;
import net.minestom.server.utils.block.BlockBreakCalculation;

/** Vanilla's checks on digging and on reach. Minestom believes whatever a client says. */
public final class Referee {
    private static final double REACH_TOLERANCE = 1;
    private static final double CREATIVE_REACH_BONUS = 0.5;
    private static final double LEAST_PROGRESS = 0.7;
    private static final double NANOS_PER_TICK = 50e6;

    private Referee() {}

    static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerPacketEvent.class, Referee::judge);
    }

    /** Whether the nearest point of a block is within the player's reach and some leeway. */
    public static boolean reaches(Player player, Point block, double leeway) {
        Vec eye = player.getPosition().asVec().add(0, player.getEyeHeight(), 0);
        Vec nearest = eye.max(block).min(block.add(1));
        double reach = player.getAttributeValue(Attribute.BLOCK_INTERACTION_RANGE)
                + (player.getGameMode() == GameMode.CREATIVE ? CREATIVE_REACH_BONUS : 0);
        return eye.distance(nearest) < reach + leeway;
    }

    static boolean judges(ClientPacket packet) {
        return packet instanceof ClientPlayerActionPacket
                || packet instanceof ClientPlayerBlockPlacementPacket;
    }

    private static void judge(PlayerPacketEvent event) {
        SandboxPlayer player = (SandboxPlayer) event.getPlayer();
        Long arrival = judges(event.getPacket()) ? player.takeArrival(event.getPacket()) : null;
        if (arrival == null) {
            return;
        }
        if (event.getPacket() instanceof ClientPlayerActionPacket dig) {
            refuse(event, faultInDig(player, dig, arrival), dig.blockPosition(), dig.sequence());
        } else if (event.getPacket() instanceof ClientPlayerBlockPlacementPacket use) {
            refuse(event, faultInReach(player, use.blockPosition()), use.blockPosition(),
                    use.sequence());
        }
    }

    private static String faultInReach(Player player, Point block) {
        return reaches(player, block, REACH_TOLERANCE) ? null : "reached too far";
    }

    /** Null if there is nothing wrong. */
    private static String faultInDig(SandboxPlayer player, ClientPlayerActionPacket dig, long now) {
        Point block = dig.blockPosition();
        switch (dig.status()) {
            case STARTED_DIGGING -> {
                String fault = faultInReach(player, block);
                player.digging = fault == null ? block : null;
                player.diggingSince = now;
                return fault;
            }
            case FINISHED_DIGGING -> {
                boolean begun = player.digging != null && player.digging.sameBlock(block);
                player.digging = null;
                if (!begun) {
                    return "finished a dig that had not begun";
                }
                double ticks = (now - player.diggingSince) / NANOS_PER_TICK + 1;
                return ticks < LEAST_PROGRESS * ticksToBreak(player, block)
                        ? "dug too fast"
                        : faultInReach(player, block);
            }
            case CANCELLED_DIGGING -> player.digging = null;
            default -> { }
        }
        return null;
    }

    private static double ticksToBreak(Player player, Point position) {
        Block block = Worlds.blockAt(player.getInstance(), position);
        double ticks = BlockBreakCalculation.breakTicks(block, player);
        // Minestom forgets that a tool too weak to earn the drop is still faster than a hand.
        Tool tool = player.getItemInMainHand().get(DataComponents.TOOL);
        float speed = tool == null || Drops.earns(player, block) ? 1 : Release.speed(tool, block);
        return speed > 1
                ? ticks / (speed + player.getAttributeValue(Attribute.MINING_EFFICIENCY))
                : ticks;
    }

    /** Undoes what the client has predicted. */
    private static void refuse(PlayerPacketEvent event, String fault, Point block, int sequence) {
        if (fault == null) {
            return;
        }
        Player player = event.getPlayer();
        event.setCancelled(true);
        Log.warn("%s %s at %d, %d, %d".formatted(
                player.getUsername(), fault, block.blockX(), block.blockY(), block.blockZ()));
        if (player.getInstance().isChunkLoaded(block)) {
            player.sendPacket(
                    new BlockChangePacket(block, Worlds.blockAt(player.getInstance(), block)));
        }
        player.sendPacket(new AcknowledgeBlockChangePacket(sequence));
    }
}
