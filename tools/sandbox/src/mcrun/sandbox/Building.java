package mcrun.sandbox;

import java.util.List;
import mcrun.sandbox.Rules.Rule;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerEditSignEvent;
import net.minestom.server.event.player.PlayerUseItemOnBlockEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.OpenSignEditorPacket;

/** What players do to blocks, beyond the bare placing and breaking that Minestom has. */
public final class Building {
    private final Rules rules;

    Building(Rules rules) {
        this.rules = rules;
    }

    void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockInteractEvent.class, Building::use)
                .addListener(PlayerUseItemOnBlockEvent.class, Building::lightFire)
                .addListener(PlayerEditSignEvent.class, Building::writeSign)
                .addListener(PlayerBlockBreakEvent.class, this::dropBroken);
    }

    public static boolean isSign(Block block) {
        return block.name().endsWith("_sign");
    }

    /** Every block drops itself: the sandbox has no loot tables. */
    public static void dropBlock(Rules rules, Instance world, Point position, Block block) {
        if (rules.get(Rule.BLOCK_DROPS) && !block.air() && block.material() != null) {
            Survival.drop(world, position.add(0.5, 0.25, 0.5), ItemStack.of(block.material()));
        }
    }

    private void dropBroken(PlayerBlockBreakEvent event) {
        if (event.getPlayer().getGameMode() != GameMode.CREATIVE) {
            dropBlock(rules, event.getInstance(), event.getBlockPosition(), event.getBlock());
        }
    }

    private static void use(PlayerBlockInteractEvent event) {
        Player player = event.getPlayer();
        boolean placing = player.isSneaking() && !player.getItemInHand(event.getHand()).isAir();
        if (placing || player.getGameMode() == GameMode.SPECTATOR) {
            return;
        }
        Block block = event.getBlock();
        Point position = event.getBlockPosition();
        if (block.compare(Block.LEVER)) {
            event.getInstance().setBlock(position, toggled(block, "powered"));
        } else if (opensByHand(block)) {
            swing(event.getInstance(), position, block);
        } else if (isSign(block)) {
            player.sendPacket(new OpenSignEditorPacket(position, true));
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

    private static void writeSign(PlayerEditSignEvent event) {
        Block sign = event.getBlock();
        if (!isSign(sign) || sign.nbtOrEmpty().getBoolean("is_waxed")) {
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
