package mcrun.sandbox.menu;

import java.util.List;
import java.util.stream.IntStream;
import mcrun.sandbox.Items;
import mcrun.sandbox.Text;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.inventory.type.VillagerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.server.play.TradeListPacket;
import net.minestom.server.tag.Tag;

/** A villager's window. Every villager has the same offers, and never restocks. */
final class Trading extends Menu {
    /** {@code second} is air if one kind of item pays for it. */
    private record Offer(ItemStack first, ItemStack second, ItemStack result, int stock) {}

    private static final List<Offer> OFFERS = List.of(
            new Offer(ItemStack.of(Material.WHEAT, 20), ItemStack.AIR,
                    ItemStack.of(Material.EMERALD), 16),
            new Offer(ItemStack.of(Material.EMERALD), ItemStack.AIR,
                    ItemStack.of(Material.BREAD, 6), 16),
            new Offer(ItemStack.of(Material.EMERALD, 5), ItemStack.of(Material.BOOK),
                    ItemStack.of(Material.NAME_TAG), 1));
    private static final Tag<int[]> SALES = Tag.Transient("sales");
    private static final double TALKING_DISTANCE = 8;

    private final int[] sales;
    private int selected;

    private Trading(VillagerInventory window, int[] sales) {
        super(window, 2);
        this.sales = sales;
        for (int i = 0; i < OFFERS.size(); i++) {
            Offer offer = OFFERS.get(i);
            window.addTrade(new TradeListPacket.Trade(
                    offer.first(), offer.result(), offer.second().isAir() ? null : offer.second(),
                    sales[i] >= offer.stock(), sales[i], offer.stock(), 0, 0, 0, 0));
        }
    }

    static void greet(PlayerEntityInteractEvent event) {
        Player player = event.getPlayer();
        if (event.getHand() == PlayerHand.MAIN
                && event.getTarget() instanceof LivingEntity villager
                && villager.getEntityType() == EntityType.VILLAGER
                && !villager.isDead()) {
            if (!villager.hasTag(SALES)) {
                villager.setTag(SALES, new int[OFFERS.size()]);
            }
            Menu menu =
                    new Trading(new VillagerInventory(Text.name(villager)), villager.getTag(SALES));
            Menus.open(player, menu, () -> !villager.isDead()
                    && villager.getInstance() == player.getInstance()
                    && villager.getDistance(player) < TALKING_DISTANCE);
        }
    }

    /** Choosing an offer moves a stack of each of its prices out of the player's inventory. */
    void select(Player player, int index) {
        if (index < 0 || index >= OFFERS.size()) {
            return;
        }
        selected = index;
        release(player);
        List<ItemStack> prices = List.of(OFFERS.get(index).first(), OFFERS.get(index).second());
        for (int slot = 0; slot < prices.size(); slot++) {
            Material kind = prices.get(slot).material();
            slots.setItemStack(slot, Items.take(player, kind, kind.maxStackSize()));
        }
    }

    @Override
    boolean attracts(int slot, ItemStack stack) {
        return false;
    }

    @Override
    void refresh() {
        int index = affordable();
        slots.setItemStack(resultSlot, index < 0 ? ItemStack.AIR : OFFERS.get(index).result());
    }

    @Override
    boolean pay(Player player) {
        int index = affordable();
        if (index < 0) {
            return false;
        }
        Offer offer = OFFERS.get(index);
        int first = covers(0, offer.first()) ? 0 : 1;
        remove(first, Items.size(offer.first()));
        remove(1 - first, Items.size(offer.second()));
        sales[index]++;
        return true;
    }

    /** The offer that the inputs pay for, or -1. As in vanilla, choosing the first chooses none. */
    private int affordable() {
        return IntStream.range(0, OFFERS.size())
                .filter(index -> selected == 0 || index == selected)
                .filter(index -> sales[index] < OFFERS.get(index).stock())
                .filter(index -> isPaid(OFFERS.get(index), 0, 1) || isPaid(OFFERS.get(index), 1, 0))
                .findFirst().orElse(-1);
    }

    private boolean isPaid(Offer offer, int firstSlot, int secondSlot) {
        return covers(firstSlot, offer.first()) && covers(secondSlot, offer.second());
    }

    private boolean covers(int slot, ItemStack price) {
        return item(slot).material() == price.material()
                && Items.size(item(slot)) >= Items.size(price);
    }
}
