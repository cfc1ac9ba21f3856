package mcrun.probe.minestom;

import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockEntityType;
import net.minestom.server.item.Material;

/** Facts about blocks. Minestom kept them in a block's registry entry until Minecraft 26.2. */
@SuppressWarnings("removal")
final class Blocks {
    private Blocks() {}

    static boolean isAir(Block block) {
        return block.compare(Block.AIR) || block.compare(Block.CAVE_AIR)
                || block.compare(Block.VOID_AIR);
    }

    /** Null if the block has no item. */
    static Material item(Block block) {
        try {
            return block.material();
        } catch (NoSuchMethodError _) {
            return block.registry().material();
        }
    }

    /** Null if the block holds no data. */
    static BlockEntityType entityType(Block block) {
        try {
            return block.blockEntityType();
        } catch (NoSuchMethodError _) {
            return block.registry().blockEntityType();
        }
    }
}
