package mcrun.sandbox;

import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerUseItemOnBlockEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.Material;

/** What players do to blocks, beyond the bare placing and breaking that Minestom has. */
public final class Building {
    private Building() {}

    static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockInteractEvent.class, Building::use)
                .addListener(PlayerUseItemOnBlockEvent.class, Building::lightFire);
    }

    /** A player who sneaks with something in hand means to use that, and not the block. */
    public static boolean usesBlock(PlayerBlockInteractEvent event) {
        Player player = event.getPlayer();
        boolean placing = player.isSneaking() && !player.getItemInHand(event.getHand()).isAir();
        return !placing && player.getGameMode() != GameMode.SPECTATOR;
    }

    private static void use(PlayerBlockInteractEvent event) {
        if (!usesBlock(event)) {
            return;
        }
        Block block = event.getBlock();
        Point position = event.getBlockPosition();
        if (block.compare(Block.LEVER)) {
            event.getInstance().setBlock(position, toggled(block, "powered"));
        } else if (opensByHand(block)) {
            swing(event.getInstance(), position, block);
        } else if (Blocks.isSign(block)) {
            Signs.edit(event.getPlayer(), position, block);
        } else {
            return;
        }
        event.setBlockingItemUse(true);
    }

    private static boolean opensByHand(Block block) {
        String name = block.key().value();
        return (name.endsWith("door") || name.endsWith("_gate")) && !name.startsWith("iron_");
    }

    private static void swing(Instance world, Point position, Block block) {
        Block swung = toggled(block, "open");
        world.setBlock(position, swung);
        if (block.name().endsWith("_door")) {
            Point other = position.add(0, block.getProperty("half").equals("lower") ? 1 : -1, 0);
            Block half = Worlds.blockAt(world, other);
            if (half.compare(block)) {
                world.setBlock(other, half.withProperty("open", swung.getProperty("open")));
            }
        }
    }

    private static Block toggled(Block block, String property) {
        boolean on = Boolean.parseBoolean(block.getProperty(property));
        return block.withProperty(property, Boolean.toString(!on));
    }

    private static void lightFire(PlayerUseItemOnBlockEvent event) {
        Point position = event.getPosition().relative(event.getBlockFace());
        if (event.getItemStack().material() == Material.FLINT_AND_STEEL
                && Worlds.blockAt(event.getInstance(), position).compare(Block.AIR)) {
            event.getInstance().setBlock(position, Block.FIRE);
        }
    }
}
