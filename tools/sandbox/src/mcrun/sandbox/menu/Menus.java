package mcrun.sandbox.menu;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import mcrun.sandbox.Items;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryCloseEvent;
import net.minestom.server.event.inventory.InventoryOpenEvent;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.player.PlayerAnvilInputEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerEntityInteractEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.listener.WindowListener;
import net.minestom.server.listener.manager.PacketListenerManager;
import net.minestom.server.network.packet.client.play.ClientClickWindowButtonPacket;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.network.packet.client.play.ClientPlaceRecipePacket;
import net.minestom.server.network.packet.client.play.ClientSelectTradePacket;
import net.minestom.server.recipe.display.RecipeDisplay;
import net.minestom.server.timer.TaskSchedule;

/** Which menu each player has open, and when it closes. */
public final class Menus {
    /** An open menu, which closes by itself once it is no longer {@code atHand}. */
    private record Visit(Menu menu, BooleanSupplier atHand) {}

    private static final Stations STATIONS = new Stations();
    private static final Map<Player, Visit> VISITS = new ConcurrentHashMap<>();

    private Menus() {}

    /** The block with the items that it holds now in its data. */
    public static Block withContents(Instance world, BlockVec position, Block block) {
        return STATIONS.withContents(world, position, block);
    }

    public static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(InventoryPreClickEvent.class, Clicks::judge)
                .addListener(InventoryOpenEvent.class, event -> leave(event.getPlayer()))
                .addListener(InventoryCloseEvent.class, event -> leave(event.getPlayer()))
                .addListener(PlayerDisconnectEvent.class, event -> VISITS.remove(event.getPlayer()))
                .addListener(PlayerEntityInteractEvent.class, Trading::greet)
                .addListener(PlayerAnvilInputEvent.class, event -> with(
                        event.getPlayer(), Anvil.class, anvil -> anvil.rename(event.getInput())));

        PacketListenerManager packets = MinecraftServer.getPacketListenerManager();
        packets.setPlayListener(ClientClickWindowPacket.class, Menus::click);
        packets.setPlayListener(ClientClickWindowButtonPacket.class, Menus::pressButton);
        packets.setPlayListener(ClientPlaceRecipePacket.class, Menus::placeRecipe);
        packets.setPlayListener(ClientSelectTradePacket.class, (packet, player) -> with(
                player, Trading.class, trading -> trading.select(player, packet.selectedSlot())));

        MinecraftServer.getSchedulerManager().submitTask(Menus::closeAbandoned);
        STATIONS.install();
        CraftingRecipe.ALL.forEach(MinecraftServer.getRecipeManager()::addRecipe);
    }

    static void open(Player player, Menu menu, BooleanSupplier atHand) {
        player.openInventory((Inventory) menu.slots);
        VISITS.put(player, new Visit(menu, atHand));
        menu.refresh();
    }

    /** The player's own inventory if nothing is open, and null in a window made elsewhere. */
    static Menu of(Player player) {
        if (player.getOpenInventory() == null) {
            return Crafting.inInventory(player);
        }
        Visit visit = VISITS.get(player);
        return visit == null ? null : visit.menu();
    }

    private static <M extends Menu> void with(Player player, Class<M> kind, Consumer<M> action) {
        Menu menu = of(player);
        if (kind.isInstance(menu)) {
            action.accept(kind.cast(menu));
            menu.refresh();
        }
    }

    /** Minestom would apply a click in a window that has gone to the one that replaced it. */
    private static void click(ClientClickWindowPacket packet, Player player) {
        if (isShown(player, packet.windowId())) {
            WindowListener.clickWindowListener(packet, player);
            with(player, Menu.class, _ -> {});
        }
    }

    private static void pressButton(ClientClickWindowButtonPacket packet, Player player) {
        if (isShown(player, packet.windowId())) {
            with(player, Enchanting.class, table -> table.enchant(player, packet.buttonId()));
        }
    }

    private static void placeRecipe(ClientPlaceRecipePacket packet, Player player) {
        RecipeDisplay display = MinecraftServer.getRecipeManager()
                .getRecipeDisplay(packet.recipeDisplayId(), player);
        if (display != null && isShown(player, packet.windowId())) {
            with(player, Crafting.class,
                    grid -> grid.fill(player, CraftingRecipe.shownAs(display), packet.makeAll()));
        }
    }

    private static boolean isShown(Player player, int windowId) {
        AbstractInventory open = player.getOpenInventory();
        return windowId == (open == null ? 0 : open.getWindowId());
    }

    private static void leave(Player player) {
        ItemStack carried = player.getInventory().getCursorItem();
        player.getInventory().setCursorItem(ItemStack.AIR);
        Items.give(player, carried);
        with(player, Menu.class, menu -> menu.release(player));
        VISITS.remove(player);
    }

    private static TaskSchedule closeAbandoned() {
        VISITS.forEach((player, visit) -> {
            if (player.isDead() || !visit.atHand().getAsBoolean()) {
                player.closeInventory();
            }
        });
        return TaskSchedule.nextTick();
    }
}
