package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;
import mcrun.probe.Request;
import mcrun.probe.names.Ref;

/** Signs and command blocks, as far as the server has told the client. */
final class BlockEntityRoutes {
    private final Client client;

    BlockEntityRoutes(Client client) {
        this.client = client;
    }

    void register() {
        client.add("/block/sign", request -> sign(readOnly(request), side(request.query())));
        client.add("/block/command-block", request -> commandBlock(readOnly(request)));
        client.addPost("/block/sign/edit", this::edit);
    }

    private static Cell readOnly(Request request) {
        if (request.isPost()) {
            throw new ApiError(Code.METHOD_NOT_ALLOWED, "a client only reads this, with GET");
        }
        return Inputs.requiredCell(request);
    }

    private static String side(Params params) {
        return params.choice("side", "front", "back");
    }

    private Ref blockEntity(Cell cell, String classId, String what) {
        Ref entity = client.level().call("getBlockEntity", client.position(cell));
        if (!entity.is(classId)) {
            throw ApiError.targetNotFound("there is no " + what + " at " + cell);
        }
        return entity;
    }

    private Ref text(Cell cell, String side) {
        Object slot = client.names.has("SignTextSlot")
                ? client.type("SignTextSlot").constant(side) : side.equals("front");
        return blockEntity(cell, "SignBlockEntity", "sign").call("getText", slot);
    }

    private static List<String> lines(Ref text) {
        return text.call("getMessages", false).list().stream().map(Client::text).toList();
    }

    private Object sign(Cell cell, String side) {
        Ref text = text(cell, side);
        return object("pos", cell.x() + ", " + cell.y() + ", " + cell.z(), "side", side,
                "lines", lines(text),
                "waxed", blockEntity(cell, "SignBlockEntity", "sign").call("isWaxed").value(),
                "glowing", text.call("hasGlowingText").value(),
                "color", Client.constantName(text.call("getColor")).toLowerCase(Locale.ROOT),
                "hasMessage", !String.join("", lines(text)).isEmpty());
    }

    private Object commandBlock(Cell cell) {
        Ref entity = blockEntity(cell, "CommandBlockEntity", "command block");
        Ref block = entity.call("getCommandBlock");
        return object("pos", cell.x() + ", " + cell.y() + ", " + cell.z(),
                "command", block.call("getCommand").value(),
                "mode", Client.constantName(entity.call("getMode")),
                "automatic", entity.call("isAutomatic").value(),
                "conditional", entity.call("isConditional").value(),
                "powered", entity.call("isPowered").value(),
                "trackOutput", block.call("isTrackOutput").value(),
                "successCount", block.call("getSuccessCount").value(),
                "lastOutput", Client.text(block.call("getLastOutput")));
    }

    /** Without a position it fills in the editor that is open. */
    private Map<String, Object> edit(Params body) throws InterruptedException {
        List<String> lines = Inputs.signLines(body);
        String side = side(body);
        Cell cell = body.has("pos") ? Inputs.cell(body, "pos")
                : body.has("x") ? HandActions.cell(body) : null;
        Callable<Boolean> isEditing = () -> client.screen().is("AbstractSignEditScreen");
        List<String> before = cell == null ? null : client.now(() -> lines(text(cell, side)));
        if (cell != null && !client.now(isEditing)) {
            new HandActions(client).click(cell, "up", true);
        }
        if (!client.await(Client.ANSWER_MILLIS, isEditing)) {
            throw new ApiError(Code.REFUSED, "the server has opened no sign editor");
        }
        client.now(() -> {
            lines.toArray((String[]) client.screen().get("messages").value());
            return client.screen().call("onClose");
        });
        Map<String, Object> data = object("sent", true, "screenClosed", true, "lines", lines);
        if (cell == null) {
            return data;
        }
        // A plugin may rewrite the lines, so any change counts.
        if (!lines.equals(before)
                && !client.await(Client.ANSWER_MILLIS,
                        () -> !lines(text(cell, side)).equals(before))) {
            throw new ApiError(Code.REFUSED, "the " + side + " of the sign has not changed; the "
                    + "server refused, or the player stands on its other side");
        }
        List<String> shown = client.now(() -> lines(text(cell, side)));
        return extend(data, "pos", Client.json(cell), "side", side, "shown", shown,
                "applied", shown.equals(lines));
    }
}
