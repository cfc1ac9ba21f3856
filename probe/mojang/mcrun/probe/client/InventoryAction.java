package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Click;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** The player's slots and the open menu. The server corrects a click if it disagrees. */
final class InventoryAction {
    private static final int LAST_OWN_SLOT = 45;
    private static final int MAX_COUNT = 99;
    private static final List<String> OF_OTHER_DRIVERS = List.of("give", "clear", "slots", "trade",
            "rename", "move", "equip", "craft", "buy", "write-book");

    private final Client client;

    InventoryAction(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/action/inventory", body -> {
            String op = body.string("op");
            Map<String, Object> data = client.now(() -> perform(op, body));
            Verdict.settle(client);
            if (op.equals("creative-set")) {
                client.now(() -> confirm(data));
            }
            return extend(data, "op", op);
        });
    }

    private Map<String, Object> perform(String op, Params body) {
        if (OF_OTHER_DRIVERS.contains(op)) {
            throw new ApiError(Code.UNSUPPORTED, "a real client has no op " + op);
        }
        return switch (op) {
            case "set-selected" -> select(Inputs.hotbarSlot(body));
            case "creative-set" -> conjure((int) body.whole("slot", 1, LAST_OWN_SLOT),
                    body.string("item", "air"), body.integer("count", 1, 0, MAX_COUNT));
            case "click", "pickup" -> click(Inputs.click(body));
            case "button" -> button(body.integer("buttonId"));
            case "drop" -> drop(body.bool("all", false));
            case "close" -> close();
            default -> throw ApiError.badRequest("op must be one of set-selected, creative-set, "
                    + "click, pickup, button, drop, close");
        };
    }

    private Ref menu() {
        return client.player().get("containerMenu");
    }

    private Map<String, Object> select(int slot) {
        client.player().call("getInventory").call("setSelectedSlot", slot);
        client.gameMode().call("ensureHasSentCarriedItem");
        return object("selectedSlot", slot, "menuSlot", Inputs.HOTBAR_IN_MENU + slot);
    }

    /** The server does not echo it, so the client sets its own slot as well. */
    private Map<String, Object> conjure(int slot, String id, int count) {
        Ref items = client.type("BuiltInRegistries").get("ITEM");
        Ref item = client.type("Identifier").call("tryParse", id).optional()
                .flatMap(key -> items.call("getValue", key).optional()
                        .filter(entry -> items.call("getKey", entry).equals(key)))
                .orElseThrow(() -> ApiError.badRequest("unknown item: " + id));
        client.requireMode("creative");
        Ref stack = client.type("ItemStack").create(item, count);
        ownSlot(slot).call("set", stack);
        client.gameMode().call("handleCreativeModeItemAdd", stack, slot);
        return object("slot", slot, "stack", client.stack(stack));
    }

    private Map<String, Object> confirm(Map<String, Object> conjured) {
        Ref found = ownSlot((int) conjured.get("slot")).call("getItem");
        return extend(conjured, "applied", client.stack(found).equals(conjured.get("stack")));
    }

    private Ref ownSlot(int slot) {
        return client.player().get("inventoryMenu").get("slots").list().get(slot);
    }

    private Map<String, Object> click(Click click) {
        if (click.slot() < 0 || click.slot() >= menu().get("slots").list().size()) {
            throw ApiError.targetNotFound("the menu has no slot " + click.slot());
        }
        Ref id = menu().get("containerId");
        Ref input = client.type("ContainerInput").constant(click.input());
        client.gameMode().call(
                "handleContainerInput", id, click.slot(), click.button(), input, client.player());
        return object("containerId", id.value(), "slot", click.slot(), "button", click.button(),
                "input", Client.constantName(input));
    }

    private Map<String, Object> button(int button) {
        Ref id = menu().get("containerId");
        client.gameMode().call("handleInventoryButtonClick", id, button);
        return object("containerId", id.value(), "buttonId", button);
    }

    private Map<String, Object> drop(boolean all) {
        if (client.names.isMemberOf("LocalPlayer.drop", client.player())) {
            client.player().call("drop", all);
        } else {
            client.gameMode().call("drop", client.player(), all);
        }
        return object("all", all, "mode", client.mode());
    }

    private Map<String, Object> close() {
        Ref menu = menu();
        client.player().call("closeContainer");
        return object("containerId", menu.get("containerId").value(),
                "menu", Client.className(menu));
    }
}
