package mcrun.sandbox.menu;

import java.util.List;
import java.util.stream.IntStream;
import mcrun.sandbox.Items;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/** The clicks that depend on a menu's rules. The rest are left to Minestom. */
final class Clicks {
    private Clicks() {}

    static void judge(InventoryPreClickEvent event) {
        Player player = event.getPlayer();
        Menu menu = Menus.of(player);
        if (menu == null) {
            return;
        }
        Click click = event.getClick();
        boolean inMenu = event.getInventory() == menu.slots;
        ItemStack incoming = incoming(player, click);
        if (player.getGameMode() == GameMode.SPECTATOR) {
            event.setCancelled(true);
        } else if (click instanceof Click.Double) {
            hideResult(menu);
        } else if (!inMenu) {
            event.setCancelled(isShift(click) && sendToMenu(player, menu, click.slot()));
        } else if (click instanceof Click.Drag drag) {
            event.setClick(overAccepting(menu, drag, incoming));
        } else if (click.slot() == menu.resultSlot) {
            event.setCancelled(true);
            takeResult(player, menu, click);
        } else if (click.slot() >= 0 && !incoming.isAir()) {
            event.setCancelled(!menu.accepts(click.slot(), incoming));
        }
    }

    private static boolean isShift(Click click) {
        return click instanceof Click.LeftShift || click instanceof Click.RightShift;
    }

    /** What a click would put into its slot. */
    private static ItemStack incoming(Player player, Click click) {
        return switch (click) {
            case Click.HotbarSwap swap -> player.getInventory().getItemStack(swap.hotbarSlot());
            case Click.OffhandSwap _ -> player.getItemInOffHand();
            case Click.Left _, Click.Right _, Click.Drag _ -> player.getInventory().getCursorItem();
            default -> ItemStack.AIR;
        };
    }

    /** A double click would gather the result unpaid. The refresh that follows puts it back. */
    private static void hideResult(Menu menu) {
        if (menu.resultSlot != Menu.NO_SLOT) {
            menu.slots.setItemStack(menu.resultSlot, ItemStack.AIR);
        }
    }

    private static Click overAccepting(Menu menu, Click.Drag drag, ItemStack carried) {
        List<Integer> slots = drag.slots().stream()
                .filter(slot -> slot >= menu.slots.getSize() || menu.accepts(slot, carried))
                .toList();
        return switch (drag) {
            case Click.LeftDrag _ -> new Click.LeftDrag(slots);
            case Click.RightDrag _ -> new Click.RightDrag(slots);
            case Click.MiddleDrag _ -> new Click.MiddleDrag(slots);
        };
    }

    /** Returns false where Minestom's own shift click does the right thing. */
    private static boolean sendToMenu(Player player, Menu menu, int from) {
        PlayerInventory own = player.getInventory();
        ItemStack stack = own.getItemStack(from);
        int[] targets = menu.inputs().filter(slot -> menu.attracts(slot, stack)).toArray();
        if (targets.length == menu.slots.getSize()) {
            return false;
        }
        if (targets.length == 0) {
            own.shiftClick(player, from, 0);
        } else {
            own.setItemStack(from, Items.spread(stack, menu.slots, targets));
            menu.refresh();
        }
        return true;
    }

    private static void takeResult(Player player, Menu menu, Click click) {
        PlayerInventory own = player.getInventory();
        ItemStack result = menu.item(menu.resultSlot);
        ItemStack carried = own.getCursorItem();
        if (result.isAir()) {
            return;
        }
        switch (click) {
            case Click.Left _, Click.Right _ -> {
                if (Items.room(carried, result) >= result.amount() && menu.pay(player)) {
                    own.setCursorItem(Items.merged(carried, result));
                }
            }
            case Click.LeftShift _, Click.RightShift _ -> takeAll(player, menu, result);
            case Click.HotbarSwap swap -> takeInto(player, menu, swap.hotbarSlot());
            case Click.OffhandSwap _ -> takeInto(player, menu, PlayerInventoryUtils.OFFHAND_SLOT);
            case Click.DropSlot _ -> {
                if (carried.isAir() && menu.pay(player)) {
                    player.dropItem(result);
                }
            }
            default -> { }
        }
        menu.refresh();
    }

    private static void takeInto(Player player, Menu menu, int slot) {
        ItemStack result = menu.item(menu.resultSlot);
        if (player.getInventory().getItemStack(slot).isAir() && menu.pay(player)) {
            player.getInventory().setItemStack(slot, result);
        }
    }

    /** Results fill the hotbar from the right, then the rest from the bottom right. */
    private static void takeAll(Player player, Menu menu, ItemStack result) {
        PlayerInventory own = player.getInventory();
        int size = own.getInnerSize();
        int[] order = IntStream.range(0, size).map(i -> Math.floorMod(8 - i, size)).toArray();
        while (menu.item(menu.resultSlot).equals(result)
                && own.addItemStack(result, TransactionOption.DRY_RUN)
                && menu.pay(player)) {
            Items.spread(result, own, order);
            menu.refresh();
        }
    }
}
