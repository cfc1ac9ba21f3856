package mcrun.probe.server;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;
import mcrun.probe.Request;
import mcrun.probe.names.Ref;

/** Signs, command blocks and containers. */
record BlockEntityRoutes(GameRoutes routes, Game game) {
    private static final int TELL_NEIGHBOURS_AND_CLIENTS = 3;

    BlockEntityRoutes(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.add("/block/sign", this::sign);
        routes.add("/block/command-block", this::commandBlock);
        routes.add("/container", this::container);
    }

    private Object sign(Request request) {
        Params params = request.isPost() ? request.body() : request.query();
        Cell cell = Inputs.requiredCell(request);
        String side = params.choice("side", "front", "back");
        String op = request.isPost() ? params.choice("op", "read", "set", "open") : "read";
        List<String> lines = op.equals("set") ? Inputs.signLines(params) : null;
        Ref level = game.level(params);
        Ref sign = blockEntity(level, cell, "SignBlockEntity", "is no sign");
        Ref slot = game.names().has("SignTextSlot")
                ? game.type("SignTextSlot").constant(side)
                : game.of(side.equals("front"));

        if (op.equals("set")) {
            sign.call("setText", withLines(sign.call("getText", slot), lines), slot);
            announce(level, cell, sign);
        } else if (op.equals("open")) {
            Ref player = game.player(params);
            if (!player.call("level").equals(level)) {
                throw ApiError.badRequest(Game.name(player) + " is in another dimension");
            }
            game.click(player, "main_hand", cell, "up");
        }
        Ref text = sign.call("getText", slot);
        List<String> shown = text.call("getMessages", false).list().stream()
                .map(line -> line.call("getString").string())
                .toList();
        return object("pos", spaced(cell), "side", side, "lines", shown,
                "waxed", sign.call("isWaxed").value(),
                "glowing", text.call("hasGlowingText").value(),
                "color", lowerName(text.call("getColor")),
                "hasMessage", shown.stream().anyMatch(line -> !line.isEmpty()));
    }

    /** A sign holds its lines in an array until 26.2, and in a list from 26.3 on. */
    private Ref withLines(Ref text, List<String> lines) {
        List<Object> components = lines.stream().map(line -> game.text(line).value()).toList();
        Object messages = text.call("getMessages", false).value() instanceof Object[] array
                ? components.toArray(array.clone())
                : components;
        return game.type("SignText")
                .create(messages, messages, text.call("getColor"), text.call("hasGlowingText"));
    }

    private Object commandBlock(Request request) {
        Params params = request.isPost() ? request.body() : request.query();
        Cell cell = Inputs.requiredCell(request);
        String op = request.isPost() ? params.choice("op", "read", "set", "run") : "read";
        String command = op.equals("set") ? params.string("command") : null;
        Boolean automatic = params.has("auto") ? params.bool("auto", false) : null;
        Ref level = game.level(params);
        Ref block = blockEntity(level, cell, "CommandBlockEntity", "is no command block");
        Ref runner = block.call("getCommandBlock");

        if (op.equals("set")) {
            runner.call("setCommand", command);
            if (automatic != null) {
                block.call("setAutomatic", automatic);
            }
            announce(level, cell, block);
        } else if (op.equals("run")) {
            runner.call("performCommand", level);
        }
        String output = runner.call("getLastOutput").optional()
                .map(last -> last.call("getString").string())
                .filter(last -> !last.isEmpty())
                .orElse(null);
        return object("pos", spaced(cell), "op", op, "command", runner.call("getCommand").value(),
                "mode", lowerName(block.call("getMode")),
                "automatic", block.call("isAutomatic").value(),
                "conditional", block.call("isConditional").value(),
                "powered", block.call("isPowered").value(),
                "trackOutput", runner.call("isTrackOutput").value(),
                "successCount", runner.call("getSuccessCount").value(), "lastOutput", output);
    }

    private Object container(Request request) {
        Params query = request.query();
        if (!query.has("entityId")) {
            Cell cell = Inputs.requiredCell(request);
            Ref level = game.level(query);
            return extend(contents(blockEntity(level, cell, "Container", "is no container")),
                    "pos", cell, "block", game.block(game.state(level, cell)));
        }
        int id = query.integer("entityId");
        Ref entity = Game.entity(game.level(query), id);
        if (!entity.is("Container")) {
            throw ApiError.targetNotFound("entity " + id + " is no container");
        }
        return extend(contents(entity), "entityId", id);
    }

    private Map<String, Object> contents(Ref container) {
        int size = container.call("getContainerSize").integer();
        List<Object> items = new ArrayList<>();
        for (int slot = 0; slot < size; slot++) {
            Ref stack = container.call("getItem", slot);
            if (!stack.call("isEmpty").bool()) {
                items.add(extend(game.stack(stack), "slot", slot));
            }
        }
        return object("size", size, "items", items);
    }

    private Ref blockEntity(Ref level, Cell cell, String classId, String otherwise) {
        return level.call("getBlockEntity", game.position(cell)).optional()
                .filter(entity -> entity.is(classId))
                .orElseThrow(() -> ApiError.targetNotFound(
                        game.block(game.state(level, cell)) + " at " + cell + " " + otherwise));
    }

    private void announce(Ref level, Cell cell, Ref changed) {
        changed.call("setChanged");
        Ref state = game.state(level, cell);
        level.call("sendBlockUpdated", game.position(cell), state, state,
                TELL_NEIGHBOURS_AND_CLIENTS);
    }

    private static String spaced(Cell cell) {
        return cell.toString().replace(",", ", ");
    }

    private static String lowerName(Ref constant) {
        return ((Enum<?>) constant.value()).name().toLowerCase(Locale.ROOT);
    }
}
