package mcrun.sandbox;

import net.minestom.server.instance.block.Block;
import net.minestom.server.item.Material;

/** Facts about blocks, asked in the one way that every supported Minestom release knows. */
@SuppressWarnings("removal")
public final class Blocks {
    private Blocks() {}

    public static boolean isAir(Block block) {
        return block.isAir();
    }

    public static boolean holdsData(Block block) {
        return block.registry().isBlockEntity();
    }

    /** The id of the block entity of a block that holds data. */
    public static String dataType(Block block) {
        return block.registry().blockEntityType().key().asString();
    }

    public static boolean isSign(Block block) {
        return block.name().endsWith("_sign");
    }

    static boolean needsTool(Block block) {
        return block.registry().requiresTool();
    }

    /** Null if the block has no item. */
    static Material item(Block block) {
        return block.registry().material();
    }
}
