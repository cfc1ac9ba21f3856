package mcrun.sandbox.menu;

import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;

/** Renames an item for one level. It repairs and combines nothing. */
final class Anvil extends Menu {
    private static final int COST = 1;
    private static final int LONGEST_NAME = 50;

    private String name;

    Anvil() {
        super(new Inventory(InventoryType.ANVIL, Text.of("container.repair", "Repair & Name")), 2);
    }

    void rename(String typed) {
        if (typed.length() <= LONGEST_NAME) {
            name = typed;
        }
    }

    @Override
    void refresh() {
        ItemStack renamed = name == null || name.isBlank()
                ? item(0).without(DataComponents.CUSTOM_NAME)
                : item(0).with(DataComponents.CUSTOM_NAME, Component.text(name));
        boolean changes = !item(0).isAir() && item(1).isAir() && !renamed.equals(item(0));
        slots.setItemStack(resultSlot, changes ? renamed : ItemStack.AIR);
        sendProperty(0, changes ? COST : 0);
    }

    @Override
    boolean pay(Player player) {
        if (player.getGameMode() != GameMode.CREATIVE) {
            if (player.getLevel() < COST) {
                return false;
            }
            player.setLevel(player.getLevel() - COST);
        }
        slots.setItemStack(0, ItemStack.AIR);
        return true;
    }
}
