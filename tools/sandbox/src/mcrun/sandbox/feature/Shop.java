package mcrun.sandbox.feature;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mcrun.sandbox.Items;
import mcrun.sandbox.command.Action;
import mcrun.sandbox.command.Commands;
import mcrun.sandbox.command.Input;
import mcrun.sandbox.command.Refusal;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.tag.Tag;

/** /shop: a chest menu as plugins make them, in which items are buttons and no click moves one. */
public final class Shop {
    private record Ware(int slot, String name, ItemStack goods, int price) {}

    private static final List<List<Ware>> PAGES = List.of(
            List.of(new Ware(11, "Diamond Sword", ItemStack.of(Material.DIAMOND_SWORD), 5),
                    new Ware(13, "Fresh Bread", ItemStack.of(Material.BREAD, 4), 1),
                    new Ware(15, "Golden Apple", ItemStack.of(Material.GOLDEN_APPLE), 3)),
            List.of(new Ware(13, "Ender Pearl", ItemStack.of(Material.ENDER_PEARL), 2)));
    private static final int PREVIOUS = 18;
    private static final int CLOSE = 22;
    private static final int NEXT = 26;
    private static final Tag<Shop> SHOP = Tag.Transient("shop");

    /** How many more sales the shop can make; null while there is no limit. */
    private static Integer stock;
    private static boolean booksLate;

    private final Inventory window;
    private final Map<Integer, Runnable> buttons = new HashMap<>();

    private Shop(Player player, int page) {
        String title = page == 0 ? "Shop" : "Shop (page " + (page + 1) + ")";
        window = new Inventory(
                InventoryType.CHEST_3_ROW, Component.text(title, NamedTextColor.DARK_GREEN));
        for (Ware ware : PAGES.get(page)) {
            ItemStack icon = ware.goods().withLore(
                    Component.text("Price: " + emeralds(ware.price()), NamedTextColor.GREEN),
                    Component.text("Click to buy", NamedTextColor.GRAY));
            addButton(ware.slot(), icon, ware.name(), () -> sell(player, ware));
        }
        ItemStack arrow = ItemStack.of(Material.ARROW);
        if (page > 0) {
            addButton(PREVIOUS, arrow, "Previous page", () -> open(player, page - 1));
        }
        if (page + 1 < PAGES.size()) {
            addButton(NEXT, arrow, "Next page", () -> open(player, page + 1));
        }
        addButton(CLOSE, ItemStack.of(Material.BARRIER), "Close", player::closeInventory);
    }

    /** @param withBug whether a sale is booked only at the end of the tick */
    public static void install(Commands commands, boolean withBug) {
        booksLate = withBug;
        MinecraftServer.getGlobalEventHandler()
                .addListener(InventoryPreClickEvent.class, Shop::click);
        commands.forEveryone("shop [stock (<sales>|unlimited)]", Shop::parse);
    }

    private static Action parse(Input input) {
        if (!input.hasMore()) {
            return source -> {
                open(source.player(), 0);
                return 1;
            };
        }
        input.oneOf("stock");
        Integer sales = input.skip("unlimited") ? null : Integer.valueOf(input.integer(0));
        return source -> {
            if (!source.isOperator()) {
                throw new Refusal("sandbox.shop.permission", "You may not manage the shop");
            }
            stock = sales;
            source.reply("sandbox.shop.stock", "The shop's stock is %s",
                    sales == null ? "unlimited" : sales);
            return 1;
        };
    }

    private static void open(Player player, int page) {
        Shop shop = new Shop(player, page);
        shop.window.setTag(SHOP, shop);
        player.openInventory(shop.window);
    }

    private void addButton(int slot, ItemStack icon, String name, Runnable action) {
        window.setItemStack(slot, icon.withCustomName(Component.text(name, NamedTextColor.GOLD)));
        buttons.put(slot, action);
    }

    private static void click(InventoryPreClickEvent event) {
        AbstractInventory open = event.getPlayer().getOpenInventory();
        Shop shop = open == null ? null : open.getTag(SHOP);
        if (shop == null) {
            return;
        }
        event.setCancelled(true);
        if (event.getInventory() == open && shop.buttons.containsKey(event.getSlot())) {
            shop.buttons.get(event.getSlot()).run();
        }
    }

    private static void sell(Player player, Ware ware) {
        int purse = Items.count(player, Material.EMERALD);
        if (stock != null && stock <= 0) {
            player.sendMessage(Component.text("Sold out", NamedTextColor.RED));
        } else if (purse < ware.price()) {
            player.sendMessage(Component.text(
                    "You need " + emeralds(ware.price()) + " but have " + purse,
                    NamedTextColor.RED));
        } else if (!player.getInventory().addItemStack(ware.goods())) {
            player.sendMessage(Component.text("Your inventory is full", NamedTextColor.RED));
        } else {
            book(player, ware);
            player.sendMessage(Component.text(
                    "Bought " + ware.name() + " for " + emeralds(ware.price()),
                    NamedTextColor.GREEN));
        }
    }

    /**
     * The bug is a common one: a plugin hands its bookkeeping to the scheduler, and a click that
     * comes before that has run is checked against the old purse and stock.
     */
    private static void book(Player buyer, Ware ware) {
        Runnable entry = () -> {
            Items.take(buyer, Material.EMERALD, ware.price());
            if (stock != null) {
                stock--;
            }
        };
        if (booksLate) {
            MinecraftServer.getSchedulerManager().scheduleEndOfTick(entry);
        } else {
            entry.run();
        }
    }

    private static String emeralds(int count) {
        return count + (count == 1 ? " emerald" : " emeralds");
    }
}
