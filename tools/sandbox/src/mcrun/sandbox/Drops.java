package mcrun.sandbox;

import java.util.Map;
import mcrun.sandbox.Rules.Rule;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.Tool;

/** What a broken block leaves. There are no loot tables: most blocks drop themselves. */
public final class Drops {
    private static final Map<String, Material> EXCEPTIONS = Map.of(
            "stone", Material.COBBLESTONE, "grass_block", Material.DIRT, "glass", Material.AIR,
            "coal_ore", Material.COAL, "iron_ore", Material.RAW_IRON,
            "diamond_ore", Material.DIAMOND);

    private final Rules rules;

    public Drops(Rules rules) {
        this.rules = rules;
    }

    void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockBreakEvent.class, this::harvest);
    }

    public void drop(Instance world, Point position, Block block) {
        Material item = EXCEPTIONS.getOrDefault(block.key().value(), Blocks.item(block));
        if (rules.get(Rule.BLOCK_DROPS) && item != null) {
            Survival.drop(world, position.add(0.5, 0.25, 0.5), ItemStack.of(item));
        }
    }

    /** Whether the player holds what it takes to make a block drop. */
    static boolean earns(Player player, Block block) {
        Tool tool = player.getItemInMainHand().get(DataComponents.TOOL);
        return !Blocks.needsTool(block) || tool != null && Release.suits(tool, block);
    }

    private void harvest(PlayerBlockBreakEvent event) {
        Player player = event.getPlayer();
        if (player.getGameMode() != GameMode.CREATIVE && earns(player, event.getBlock())) {
            drop(event.getInstance(), event.getBlockPosition(), event.getBlock());
        }
    }
}
