package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.util.Locale;
import mcrun.probe.ApiError;
import mcrun.probe.Params;
import mcrun.probe.minestom.GameRoutes.Action;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.component.TypedCustomData;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerBlockPlacementPacket;
import net.minestom.server.network.packet.client.play.ClientUseItemPacket;

/**
 * The actions on blocks and entities. They go through the program's own listeners, at any
 * distance, and report what came of it.
 */
final class WorldActions {
    /** Acknowledging this settles none of the changes that a client has predicted. */
    static final int NO_SEQUENCE = 0;

    private WorldActions() {}

    static void register(GameRoutes routes) {
        routes.addAction("mine", WorldActions::mine);
        routes.addAction("place", WorldActions::place);
        routes.addAction("use", WorldActions::use);
        routes.addAction("attack", WorldActions::attack);
        routes.addAction("pick", WorldActions::pick);
    }

    /** Has the server handle a packet as if the player had sent it. */
    static void receive(Player player, ClientPacket packet) {
        MinecraftServer.getPacketListenerManager()
                .processClientPacket(packet, player.getPlayerConnection());
    }

    /** A right click on the middle of a block's face. */
    static void click(Player player, PlayerHand hand, BlockVec position, BlockFace face) {
        Lookup.loadChunk(player.getInstance(), position);
        Vec cursor = face.toDirection().vec().mul(0.5).add(0.5);
        receive(player, new ClientPlayerBlockPlacementPacket(hand, position, face,
                (float) cursor.x(), (float) cursor.y(), (float) cursor.z(),
                false, false, NO_SEQUENCE));
    }

    private static Action mine(Params body) {
        BlockVec position = Lookup.blockPosition(body, "pos");
        BlockFace face = Lookup.face(body);
        return player -> {
            Block before = presentBlock(player, position);
            player.getInstance().breakBlock(player, position, face);
            Block after = Lookup.block(player.getInstance(), position);
            return object("pos", Describe.position(position), "face", name(face.toDirection()),
                    "gamemode", player.getGameMode().name(), "blockBefore", before.name(),
                    "blockAfter", after.name(), "broken", !after.compare(before));
        };
    }

    private static Action place(Params body) {
        BlockVec position = Lookup.blockPosition(body, "pos");
        BlockFace face = Lookup.face(body);
        PlayerHand hand = Lookup.hand(body);
        return player -> {
            Block target = Lookup.block(player.getInstance(), position);
            BlockVec placedAt = Blocks.isAir(target) ? position : position.relative(face);
            Block before = Lookup.block(player.getInstance(), placedAt);
            ItemStack held = player.getItemInHand(hand);
            click(player, hand, position, face);
            Block after = Lookup.block(player.getInstance(), placedAt);
            return object("pos", Describe.position(position), "face", name(face.toDirection()),
                    "placedAt", Describe.position(placedAt), "hand", name(hand),
                    "held", Describe.item(held), "heldCount", Describe.count(held),
                    "targetBlock", target.name(), "blockBefore", before.name(),
                    "blockAfter", after.name(), "changed", after.stateId() != before.stateId(),
                    "heldAfter", Describe.item(player.getItemInHand(hand)));
        };
    }

    private static Action use(Params body) {
        PlayerHand hand = Lookup.hand(body);
        return switch (body.choice("target", "block", "entity", "item")) {
            case "block" -> useBlock(hand, Lookup.blockPosition(body, "pos"), Lookup.face(body));
            case "entity" -> useEntity(hand, body.integer("entityId"));
            default -> useItem(hand);
        };
    }

    private static Action useBlock(PlayerHand hand, BlockVec position, BlockFace face) {
        return player -> {
            click(player, hand, position, face);
            return object(
                    "target", "block", "pos", Describe.position(position), "hand", name(hand));
        };
    }

    private static Action useEntity(PlayerHand hand, int id) {
        return player -> {
            Entity entity = Lookup.entity(player, id);
            EventDispatcher.call(new PlayerEntityInteractEvent(player, entity, hand, Vec.ZERO));
            return object("target", "entity", "entityId", id, "entityType", Describe.type(entity),
                    "hand", name(hand));
        };
    }

    private static Action useItem(PlayerHand hand) {
        return player -> {
            ItemStack held = player.getItemInHand(hand);
            Pos view = player.getPosition();
            receive(player, new ClientUseItemPacket(hand, NO_SEQUENCE, view.yaw(), view.pitch()));
            return object("target", "item", "held", Describe.item(held),
                    "usingItem", player.isUsingItem());
        };
    }

    private static Action attack(Params body) {
        int id = body.integer("entityId");
        return player -> {
            if (!(Lookup.entity(player, id) instanceof LivingEntity target)
                    || target == player || target.isDead()) {
                throw ApiError.targetNotFound("entity " + id + " is not another living thing");
            }
            float before = target.getHealth();
            EventDispatcher.call(new EntityAttackEvent(player, target));
            return object("entityId", id, "entityType", Describe.type(target),
                    "healthBefore", before, "healthAfter", target.getHealth(),
                    "maxHealth", target.getAttributeValue(Attribute.MAX_HEALTH),
                    "damaged", target.getHealth() < before);
        };
    }

    private static Action pick(Params body) {
        BlockVec position = Lookup.blockPosition(body, "pos");
        boolean includeData = body.bool("includeData", true);
        return player -> {
            Block block = presentBlock(player, position);
            if (Blocks.item(block) == null) {
                throw ApiError.targetNotFound(block.name() + " has no item");
            }
            ItemStack item = ItemStack.of(Blocks.item(block));
            if (includeData && block.hasNbt() && Blocks.entityType(block) != null) {
                item = item.with(DataComponents.BLOCK_ENTITY_DATA,
                        new TypedCustomData<>(Blocks.entityType(block), block.nbt()));
            }
            player.setItemInMainHand(item);
            ItemStack held = player.getItemInMainHand();
            return object("pos", Describe.position(position), "block", block.name(),
                    "includeData", includeData,
                    "mainhand", Describe.item(held), "count", Describe.count(held));
        };
    }

    private static Block presentBlock(Player player, BlockVec position) {
        Block block = Lookup.block(player.getInstance(), position);
        if (Blocks.isAir(block)) {
            throw ApiError.targetNotFound("there is only air at " + Describe.position(position));
        }
        return block;
    }

    private static String name(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
