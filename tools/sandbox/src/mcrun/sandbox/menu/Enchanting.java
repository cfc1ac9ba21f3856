package mcrun.sandbox.menu;

import java.util.List;
import mcrun.sandbox.Items;
import mcrun.sandbox.Text;
import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.item.enchant.Enchantment;

/** An enchanting table whose three offers are always Unbreaking I, II and III. */
final class Enchanting extends Menu {
    private static final int ITEM = 0;
    private static final int LAPIS = 1;
    private static final List<Integer> LEVELS_REQUIRED = List.of(1, 5, 10);

    // The first of three window properties each.
    private static final int REQUIREMENTS = 0;
    private static final int ENCHANTMENT_HINTS = 4;
    private static final int LEVEL_HINTS = 7;

    Enchanting() {
        super(new Inventory(InventoryType.ENCHANTMENT, Text.of("container.enchant", "Enchant")),
                NO_SLOT);
    }

    @Override
    boolean accepts(int slot, ItemStack stack) {
        return slot == ITEM || stack.material() == Material.LAPIS_LAZULI;
    }

    @Override
    boolean attracts(int slot, ItemStack stack) {
        return slot == (stack.material() == Material.LAPIS_LAZULI ? LAPIS : ITEM);
    }

    @Override
    void refresh() {
        boolean offered = hasOffers();
        int unbreaking = MinecraftServer.getEnchantmentRegistry().getId(Enchantment.UNBREAKING);
        for (int offer = 0; offer < LEVELS_REQUIRED.size(); offer++) {
            sendProperty(REQUIREMENTS + offer, offered ? LEVELS_REQUIRED.get(offer) : 0);
            sendProperty(ENCHANTMENT_HINTS + offer, offered ? unbreaking : -1);
            sendProperty(LEVEL_HINTS + offer, offered ? offer + 1 : -1);
        }
    }

    /** As in vanilla, the nth offer takes n levels and n lapis, and a refusal is silent. */
    void enchant(Player player, int offer) {
        if (offer < 0 || offer >= LEVELS_REQUIRED.size() || !hasOffers()) {
            return;
        }
        int rank = offer + 1;
        if (player.getGameMode() != GameMode.CREATIVE) {
            if (player.getLevel() < LEVELS_REQUIRED.get(offer) || Items.size(item(LAPIS)) < rank) {
                return;
            }
            player.setLevel(player.getLevel() - rank);
            remove(LAPIS, rank);
        }
        slots.setItemStack(ITEM, item(ITEM).with(
                DataComponents.ENCHANTMENTS, new EnchantmentList(Enchantment.UNBREAKING, rank)));
    }

    private boolean hasOffers() {
        ItemStack item = item(ITEM);
        return item.has(DataComponents.ENCHANTABLE) && item.has(DataComponents.MAX_DAMAGE)
                && item.get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY).enchantments()
                        .isEmpty();
    }
}
