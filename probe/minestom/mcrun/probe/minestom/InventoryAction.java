package mcrun.probe.minestom;

import static mcrun.probe.Inputs.HOTBAR_IN_MENU;
import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.minestom.GameRoutes.Action;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.inventory.type.VillagerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.packet.client.play.ClientClickWindowButtonPacket;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket.ClickType;
import net.minestom.server.network.packet.client.play.ClientNameItemPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerActionPacket;
import net.minestom.server.network.packet.client.play.ClientPlayerActionPacket.Status;
import net.minestom.server.network.packet.client.play.ClientSelectTradePacket;

/** The operations of /action/inventory. */
final class InventoryAction {
    private static final int RESULT_SLOT = 2;

    private InventoryAction() {}

    static void register(GameRoutes routes) {
        routes.addAction("inventory", body -> {
            String op = body.string("op");
            Action action = parse(op, body);
            return player -> extend(action.perform(player), "op", op);
        });
    }

    private static Action parse(String op, Params body) {
        return switch (op) {
            case "give" -> give(body);
            case "clear" -> InventoryAction::clear;
            case "set-selected" -> select(Inputs.hotbarSlot(body));
            case "click" -> click(body);
            case "slots" -> InventoryAction::slots;
            case "drop" -> drop(body.bool("all", false));
            case "close" -> InventoryAction::close;
            case "button" -> button(body.integer("buttonId"));
            case "rename" -> rename(body.string("name", ""));
            case "trade" -> trade(body.integer("index", 0, Integer.MIN_VALUE, Integer.MAX_VALUE));
            default -> throw ApiError.badRequest("op must be one of give, clear, set-selected, "
                    + "click, slots, drop, close, button, trade, rename");
        };
    }

    private static Action give(Params body) {
        String id = body.string("item", "minecraft:stone");
        Material material =
                Lookup.material(id).orElseThrow(() -> ApiError.badRequest("unknown item: " + id));
        ItemStack stack = ItemStack.of(material, body.integer("count", 1, 1, 99));
        Integer slot = body.has("slot") ? Inputs.hotbarSlot(body) : null;
        boolean select = body.bool("select", false);
        return player -> {
            boolean added = true;
            if (slot == null) {
                added = player.getInventory().addItemStack(stack, TransactionOption.ALL_OR_NOTHING);
            } else {
                player.getInventory().setItemStack(slot, stack);
                if (select) {
                    player.setHeldItemSlot(slot.byteValue());
                }
            }
            ItemStack held = player.getItemInMainHand();
            return object("added", added, "slot", slot,
                    "menuSlot", slot == null ? null : slot + HOTBAR_IN_MENU,
                    "selectedSlot", player.getHeldSlot(),
                    "item", Describe.item(held), "count", Describe.count(held));
        };
    }

    private static Map<String, Object> clear(Player player) {
        player.getInventory().clear();
        return object("cleared", true);
    }

    private static Action select(int slot) {
        return player -> {
            player.setHeldItemSlot((byte) slot);
            ItemStack held = player.getItemInMainHand();
            return object("slot", slot, "menuSlot", slot + HOTBAR_IN_MENU,
                    "selectedSlot", player.getHeldSlot(),
                    "mainhand", Describe.item(held), "count", Describe.count(held));
        };
    }

    private static Action click(Params body) {
        Inputs.Click click = Inputs.click(body);
        int slot = click.slot();
        ClickType type = ClickType.valueOf(click.input().toUpperCase(Locale.ROOT));
        return player -> {
            Menu menu = Menu.of(player);
            if (slot < 0 || slot >= menu.size()) {
                throw ApiError.targetNotFound("slot must be from 0 to " + (menu.size() - 1));
            }
            WorldActions.receive(player, new ClientClickWindowPacket(menu.id(), 0, (short) slot,
                    (byte) click.button(), type, Map.of(), ItemStack.Hash.AIR));
            // The client did not make this click, so it has predicted nothing.
            Menu.of(player).resend();
            ItemStack carried = player.getInventory().getCursorItem();
            return object("menu", menu.name(), "slot", slot, "button", click.button(),
                    "input", click.input(),
                    "carried", Describe.item(carried), "carriedCount", Describe.count(carried),
                    "slotItem", Describe.item(menu.item(slot)),
                    "slotCount", Describe.count(menu.item(slot)));
        };
    }

    private static Map<String, Object> slots(Player player) {
        Menu menu = Menu.of(player);
        List<Object> items = new ArrayList<>();
        for (int slot = 0; slot < menu.size(); slot++) {
            ItemStack stack = menu.item(slot);
            if (!stack.isAir()) {
                items.add(object("index", slot, "containerSlot", menu.containerSlot(slot),
                        "item", Describe.item(stack), "count", stack.amount()));
            }
        }
        return object("menu", menu.name(), "containerId", menu.id(), "slotCount", menu.size(),
                "selectedSlot", player.getHeldSlot(),
                "carried", Describe.item(player.getInventory().getCursorItem()), "items", items);
    }

    private static Action drop(boolean all) {
        Status status = all ? Status.DROP_ITEM_STACK : Status.DROP_ITEM;
        return player -> {
            ItemStack before = player.getItemInMainHand();
            WorldActions.receive(player, new ClientPlayerActionPacket(
                    status, BlockVec.ZERO, BlockFace.BOTTOM, WorldActions.NO_SEQUENCE));
            ItemStack after = player.getItemInMainHand();
            boolean dropped = Describe.count(after) < Describe.count(before);
            return object("all", all, "dropped", dropped ? Describe.item(before) : "air",
                    "count", Describe.count(before),
                    "mainhand", Describe.item(after), "mainhandCount", Describe.count(after));
        };
    }

    private static Map<String, Object> close(Player player) {
        Menu before = Menu.of(player);
        player.closeInventory();
        Menu after = Menu.of(player);
        return object("menuBefore", before.name(), "containerIdBefore", before.id(),
                "menuAfter", after.name(), "closed", after.container() == null);
    }

    private static Action button(int id) {
        return player -> {
            Menu menu = Menu.of(player);
            if (menu.container() == null) {
                throw ApiError.targetNotFound("no menu is open");
            }
            WorldActions.receive(player, new ClientClickWindowButtonPacket(menu.id(), id));
            return object("menu", menu.name(), "buttonId", id);
        };
    }

    private static Action trade(int index) {
        return player -> {
            Menu menu = Menu.of(player);
            if (!(menu.container() instanceof VillagerInventory merchant)) {
                throw ApiError.targetNotFound("no merchant is open");
            }
            int offers = merchant.getTrades().size();
            if (index < 0 || index >= offers) {
                throw ApiError.targetNotFound("the merchant has " + offers + " offers");
            }
            WorldActions.receive(player, new ClientSelectTradePacket(index));
            return object("menu", menu.name(), "index", index, "offers", offers,
                    "resultItem", Describe.item(merchant.getItemStack(RESULT_SLOT)));
        };
    }

    private static Action rename(String name) {
        return player -> {
            Menu menu = Menu.of(player);
            if (!(menu.container() instanceof Inventory anvil)
                    || anvil.getInventoryType() != InventoryType.ANVIL) {
                throw ApiError.targetNotFound("no anvil is open");
            }
            WorldActions.receive(player, new ClientNameItemPacket(name));
            ItemStack result = anvil.getItemStack(RESULT_SLOT);
            Component resultName = result.get(DataComponents.CUSTOM_NAME);
            return object("menu", menu.name(), "requested", name,
                    "resultItem", Describe.item(result),
                    "resultName", resultName == null ? null : PlainText.of(resultName));
        };
    }
}
