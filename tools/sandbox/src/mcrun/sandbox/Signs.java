package mcrun.sandbox;

import java.util.List;
import java.util.Locale;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.event.player.PlayerEditSignEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.network.packet.server.play.OpenSignEditorPacket;

/** Placing signs and writing on them. As in vanilla, only an editor that was opened may write. */
final class Signs {
    private static final float DEGREES_PER_ROTATION = 22.5f;
    private static final List<String> FACINGS_BY_YAW = List.of("south", "west", "north", "east");

    private Signs() {}

    static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockPlaceEvent.class, Signs::place)
                .addListener(PlayerEditSignEvent.class, Signs::write);
    }

    /** Opens the editor on the side that the player sees. */
    static void edit(Player player, Point position, Block sign) {
        if (!isWaxed(sign)) {
            openEditor(player, position, isInFront(player, position, sign));
        }
    }

    private static void openEditor(Player player, Point position, boolean front) {
        ((SandboxPlayer) player).editing = position;
        player.sendPacket(new OpenSignEditorPacket(position, front));
    }

    private static boolean isWaxed(Block sign) {
        return sign.nbtOrEmpty().getBoolean("is_waxed");
    }

    private static boolean isInFront(Player player, Point position, Block sign) {
        String facing = sign.getProperty("facing");
        float yaw = facing == null
                ? Integer.parseInt(sign.getProperty("rotation")) * DEGREES_PER_ROTATION
                : FACINGS_BY_YAW.indexOf(facing) * 90;
        Vec front = Pos.ZERO.withYaw(yaw).direction();
        // A wall sign's board is at the back of its block.
        Point board = position.add(0.5).sub(front.mul(facing == null ? 0 : 7 / 16.0));
        return player.getPosition().asVec().sub(board).dot(front) >= 0;
    }

    private static void place(PlayerBlockPlaceEvent event) {
        if (Blocks.isSign(event.getBlock())) {
            event.setBlock(oriented(event.getBlock(), event.getBlockFace(), event.getPlayer()));
            // The client must have the sign before its editor, and Minestom places it only later.
            event.getInstance().setBlock(event.getBlockPosition(), event.getBlock());
            openEditor(event.getPlayer(), event.getBlockPosition(), true);
        }
    }

    private static Block oriented(Block sign, BlockFace face, Player player) {
        String facing = face.name().toLowerCase(Locale.ROOT);
        Block onWall = Block.fromKey(sign.name().replace("_sign", "_wall_sign"));
        if (onWall != null && FACINGS_BY_YAW.contains(facing)) {
            return onWall.withProperty("facing", facing);
        }
        int rotation = Math.round((player.getPosition().yaw() + 180) / DEGREES_PER_ROTATION) & 15;
        return sign.withProperty("rotation", Integer.toString(rotation));
    }

    private static void write(PlayerEditSignEvent event) {
        SandboxPlayer player = (SandboxPlayer) event.getPlayer();
        Block sign = event.getBlock();
        boolean invited =
                player.editing != null && player.editing.sameBlock(event.getBlockPosition());
        player.editing = null;
        if (!invited || !Blocks.isSign(sign) || isWaxed(sign)) {
            Log.warn("Player " + player.getUsername() + " just tried to change non-editable sign");
            return;
        }
        String side = event.isFrontText() ? "front_text" : "back_text";
        List<BinaryTag> lines =
                event.getLines().stream().<BinaryTag>map(StringBinaryTag::stringBinaryTag).toList();
        CompoundBinaryTag text =
                sign.nbtOrEmpty().getCompound(side).put("messages", ListBinaryTag.from(lines));
        Block written = sign.withNbt(sign.nbtOrEmpty().put(side, text));
        event.getInstance().setBlock(event.getBlockPosition(), written);
    }
}
