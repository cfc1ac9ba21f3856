package mcrun.probe.server;

import static mcrun.probe.Inputs.HOTBAR_IN_MENU;
import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Click;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;
import mcrun.probe.server.GameRoutes.Action;

/** The operations of /action/inventory. */
record InventoryAction(GameRoutes routes, Game game) {
    private static final int RESULT_SLOT = 2;

    InventoryAction(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.addAction("inventory", body -> {
            String op = body.string("op");
            Action action = parse(op, body);
            return player -> extend(action.perform(player), "op", op);
        });
    }

    private Action parse(String op, Params body) {
        return switch (op) {
            case "give" -> give(body);
            case "clear" -> InventoryAction::clear;
            case "set-selected" -> select(Inputs.hotbarSlot(body));
            case "click" -> click(Inputs.click(body));
            case "slots" -> this::slots;
            case "drop" -> drop(body.bool("all", false));
            case "close" -> InventoryAction::close;
            case "button" -> button(body.integer("buttonId"));
            case "rename" -> rename(body.string("name", ""));
            case "trade" -> trade(body.integer("index", 0));
            default -> throw ApiError.badRequest("op must be one of give, clear, set-selected, "
                    + "click, slots, drop, close, button, trade, rename");
        };
    }

    private Action give(Params body) {
        String id = body.string("item", "minecraft:stone");
        Ref item = game.registered("ITEM", id)
                .orElseThrow(() -> ApiError.badRequest("unknown item: " + id));
        Ref stack = game.type("ItemStack").create(item, body.integer("count", 1, 1, 99));
        Integer slot = body.has("slot") ? Inputs.hotbarSlot(body) : null;
        boolean select = body.bool("select", false);
        return player -> {
            Ref inventory = player.call("getInventory");
            boolean added = true;
            if (slot == null) {
                // The game takes what fits out of the stack.
                inventory.call("add", stack);
                added = stack.call("isEmpty").bool();
            } else {
                inventory.call("setItem", slot, stack);
                if (select) {
                    select(slot).perform(player);
                }
            }
            return extend(game.stack(held(player)), "added", added, "slot", slot,
                    "menuSlot", slot == null ? null : slot + HOTBAR_IN_MENU,
                    "selectedSlot", selectedSlot(player));
        };
    }

    private static Map<String, Object> clear(Ref player) {
        player.call("getInventory").call("clearContent");
        return object("cleared", true);
    }

    private Action select(int slot) {
        return player -> {
            player.call("getInventory").call("setSelectedSlot", slot);
            player.get("connection")
                    .call("send", game.type("ClientboundSetHeldSlotPacket").create(slot));
            return object("slot", slot, "menuSlot", slot + HOTBAR_IN_MENU,
                    "selectedSlot", selectedSlot(player),
                    "mainhand", game.item(held(player)), "count", Game.count(held(player)));
        };
    }

    private Action click(Click click) {
        return player -> {
            Ref menu = player.get("containerMenu");
            List<Ref> slots = menu.get("slots").list();
            if (click.slot() < 0 || click.slot() >= slots.size()) {
                throw ApiError.targetNotFound("slot must be from 0 to " + (slots.size() - 1));
            }
            menu.call("clicked", click.slot(), click.button(),
                    game.type("ContainerInput").constant(click.input()), player);
            Ref carried = menu.call("getCarried");
            Ref left = slots.get(click.slot()).call("getItem");
            return object("menu", name(menu), "slot", click.slot(), "button", click.button(),
                    "input", click.input(),
                    "carried", game.item(carried), "carriedCount", Game.count(carried),
                    "slotItem", game.item(left), "slotCount", Game.count(left));
        };
    }

    private Map<String, Object> slots(Ref player) {
        Ref menu = player.get("containerMenu");
        List<Ref> slots = menu.get("slots").list();
        List<Object> items = new ArrayList<>();
        for (int index = 0; index < slots.size(); index++) {
            Ref stack = slots.get(index).call("getItem");
            if (!stack.call("isEmpty").bool()) {
                items.add(extend(game.stack(stack), "index", index,
                        "containerSlot", slots.get(index).call("getContainerSlot").value()));
            }
        }
        return object("menu", name(menu), "containerId", menu.get("containerId").value(),
                "slotCount", slots.size(), "selectedSlot", selectedSlot(player),
                "carried", game.item(menu.call("getCarried")), "items", items);
    }

    private Action drop(boolean all) {
        return player -> {
            Ref before = held(player).call("copy");
            player.call("drop", all);
            Ref after = held(player);
            // The game takes it that the client has predicted this.
            player.get("containerMenu").call("sendAllDataToRemote");
            boolean dropped = Game.count(after) < Game.count(before);
            return object("all", all, "dropped", dropped ? game.item(before) : "air",
                    "count", Game.count(before),
                    "mainhand", game.item(after), "mainhandCount", Game.count(after));
        };
    }

    private static Map<String, Object> close(Ref player) {
        Ref before = player.get("containerMenu");
        player.call("closeContainer");
        Ref after = player.get("containerMenu");
        return object("menuBefore", name(before),
                "containerIdBefore", before.get("containerId").value(),
                "menuAfter", name(after), "closed", after.get("containerId").integer() == 0);
    }

    private static Action button(int id) {
        return player -> {
            Ref menu = player.get("containerMenu");
            return object("menu", name(menu), "buttonId", id,
                    "handled", menu.call("clickMenuButton", player, id).value());
        };
    }

    private Action trade(int index) {
        return player -> {
            Ref menu = open(player, "MerchantMenu", "no merchant is open");
            int offers = menu.call("getOffers").list().size();
            if (index < 0 || index >= offers) {
                throw ApiError.targetNotFound("the merchant has " + offers + " offers");
            }
            menu.call("setSelectionHint", index);
            menu.call("tryMoveItems", index);
            return object("menu", name(menu), "index", index, "offers", offers,
                    "resultItem", game.item(result(menu)));
        };
    }

    private Action rename(String name) {
        return player -> {
            Ref menu = open(player, "AnvilMenu", "no anvil is open");
            Ref accepted = menu.call("setItemName", name);
            Ref result = result(menu);
            String shown = result.call("isEmpty").bool()
                    ? null
                    : result.call("getHoverName").call("getString").string();
            return object("menu", name(menu), "requested", name, "accepted", accepted.value(),
                    "resultItem", game.item(result), "resultName", shown);
        };
    }

    private static Ref open(Ref player, String classId, String otherwise) {
        return player.get("containerMenu").optional()
                .filter(menu -> menu.is(classId))
                .orElseThrow(() -> ApiError.targetNotFound(otherwise));
    }

    private static Ref result(Ref menu) {
        return menu.get("slots").list().get(RESULT_SLOT).call("getItem");
    }

    private Ref held(Ref player) {
        return game.held(player, "main_hand");
    }

    private static int selectedSlot(Ref player) {
        return player.call("getInventory").call("getSelectedSlot").integer();
    }

    private static String name(Ref menu) {
        return menu.value().getClass().getSimpleName();
    }
}
