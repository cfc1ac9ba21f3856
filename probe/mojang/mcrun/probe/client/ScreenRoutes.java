package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** The open screen, and the pointer on it. */
final class ScreenRoutes {
    private static final String NO_SCREEN = "no screen is showing";
    /** The game's own numbers for them changed with 26.3. */
    private static final List<String> BUTTONS =
            List.of("key.mouse.left", "key.mouse.right", "key.mouse.middle");
    private static final int SLOT_EDGE = 16;

    private final Client client;

    ScreenRoutes(Client client) {
        this.client = client;
    }

    void register() {
        client.add("/ui/snapshot", _ -> snapshot());
        client.add("/ui/click", request -> {
            Params query = request.query();
            return click(query.real("x"), query.real("y"), query.integer("button", 0, 0, 2));
        });
        client.add("/ui/hover", request -> hover(request.query()));
        client.add("/ui/hover_slot", request -> hoverSlot(request.query()));
        client.add("/ui/close", _ -> close());
    }

    void press(Ref widget) {
        click(widget.call("getX").real() + widget.call("getWidth").real() / 2,
                widget.call("getY").real() + widget.call("getHeight").real() / 2, 0);
    }

    private Object snapshot() {
        Ref screen = client.screen();
        Ref overlay = client.holder("Gui.overlay", client.minecraft, client.minecraft.get("gui"))
                .get("overlay");
        Map<String, Object> data = object("overlay", Client.className(overlay));
        if (screen.isNull()) {
            return extend(data, "widgets", List.of());
        }
        Ref title = screen.call("getTitle");
        return extend(data, "screen", Client.className(screen), "title", Client.text(title),
                "titleKey", Widgets.key(title), "pauseScreen", screen.call("isPauseScreen").value(),
                "widgets", Widgets.describe(screen));
    }

    private Object click(double x, double y, int button) {
        Ref screen = client.screen();
        if (screen.isNull()) {
            return object("clicked", false, "reason", NO_SCREEN);
        }
        pointAt(screen, x, y);
        Map<String, Object> data = object("screen", Client.className(screen));
        Widgets.at(screen, x, y).ifPresent(
                hit -> extend(data, "hit", Client.className(hit), "hitLabel", Widgets.label(hit)));
        Ref number = client.type("InputConstants").call("getKey", BUTTONS.get(button))
                .call("getValue");
        Ref event = client.type("MouseButtonEvent")
                .create(x, y, client.type("MouseButtonInfo").create(number, 0));
        boolean isTaken = screen.call("mouseClicked", event, false).bool();
        if (client.screen().equals(screen)) {
            screen.call("mouseReleased", event);
        }
        return extend(data, "dispatched", isTaken, "clicked", isTaken,
                "activatedVia", isTaken ? "screen-dispatch" : null);
    }

    private Object hover(Params query) {
        double x = query.real("x");
        double y = query.real("y");
        Ref screen = client.screen();
        if (screen.isNull()) {
            return object("hovered", false, "reason", NO_SCREEN);
        }
        pointAt(screen, x, y);
        return object("screen", Client.className(screen), "hovered", true);
    }

    private Object hoverSlot(Params query) {
        double x = query.real("x");
        double y = query.real("y");
        Ref screen = client.screen();
        if (screen.isNull()) {
            throw new ApiError(Code.REFUSED, NO_SCREEN);
        }
        pointAt(screen, x, y);
        Map<String, Object> data = object("screen", Client.className(screen),
                "container", screen.is("AbstractContainerScreen"), "hoverDispatched", true);
        if (screen.is("AbstractContainerScreen")) {
            Ref menu = screen.call("getMenu");
            List<Ref> slots = menu.get("slots").list();
            double left = x - screen.get("leftPos").real();
            double top = y - screen.get("topPos").real();
            extend(data, "menu", Client.className(menu), "slots", slots.size());
            slots.stream()
                    .filter(slot -> covers(slot.get("x"), left) && covers(slot.get("y"), top))
                    .findFirst()
                    .ifPresent(slot -> extend(data, "hoveredSlot", "" + slots.indexOf(slot)));
        }
        return data;
    }

    private static boolean covers(Ref edge, double place) {
        return place >= edge.real() && place < edge.real() + SLOT_EDGE;
    }

    private Object close() {
        Ref screen = client.screen();
        if (screen.isNull()) {
            return object("closed", false, "reason", NO_SCREEN);
        }
        screen.call("onClose");
        return object("screen", Client.className(screen), "closed", true);
    }

    /** Each frame takes what is hovered from the mouse's own position, in the window's pixels. */
    private void pointAt(Ref screen, double x, double y) {
        Ref window = client.minecraft.call("getWindow");
        Ref mouse = client.minecraft.get("mouseHandler");
        mouse.set("xpos",
                x * window.call("getScreenWidth").real() / window.call("getGuiScaledWidth").real());
        mouse.set("ypos", y * window.call("getScreenHeight").real()
                / window.call("getGuiScaledHeight").real());
        screen.call("mouseMoved", x, y);
    }
}
