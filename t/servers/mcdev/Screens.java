package mcdev;

import static mcdev.Http.object;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mcdev.Http.Failure;

/** The screens of the pretend client, which is set to Chinese. Every press is logged. */
final class Screens {
    record Widget(String type, String label, boolean active, Runnable action) {}

    record Screen(String name, String title, List<Widget> widgets) {}

    private static final int LEFT = 100;
    private static final int WIDTH = 201;
    private static final int HEIGHT = 20;
    private static final int ROW = 24;

    private final Game game;
    private final Deque<String> upcoming = new ArrayDeque<>();
    private final List<String> touched = new ArrayList<>();
    private Screen current = new Screen("GenericMessageScreen", "加载中", List.of());
    private boolean loading = true;

    Screens(Game game, String first) {
        this.game = game;
        Stream.of(first.split(",")).filter(name -> !name.isEmpty()).forEach(upcoming::add);
    }

    void register(Http http) {
        http.route("/ui/snapshot", request -> snapshot());
        http.route("/ui/click", this::click);
        http.route("/ui/close", request -> close());
        http.route("/fixture/touched", request -> touched());
        http.post("/fixture/screen", request -> {
            String name = request.text("name");
            Game.later(Request.member(request.json(), "delayMs", 0), () -> show(named(name)));
            return object();
        });
    }

    static Widget button(String label, Runnable action) {
        return new Widget("Plain", label, true, action);
    }

    static Widget text(String label) {
        return new Widget("MultiLineTextWidget", label, false, () -> {});
    }

    synchronized String name() {
        return current == null ? null : current.name();
    }

    synchronized void show(Screen screen) {
        current = screen;
    }

    void show(String name, String title, Widget... widgets) {
        show(new Screen(name, title, List.of(widgets)));
    }

    synchronized void finishLoading() {
        loading = false;
        next();
    }

    synchronized void next() {
        show(named(upcoming.isEmpty() ? "TitleScreen" : upcoming.remove()));
    }

    private Screen named(String name) {
        Runnable nothing = () -> {};
        return switch (name) {
            case "TitleScreen" -> new Screen(name, "标题屏幕", List.of(
                    button("单人游戏", nothing), button("退出游戏", () -> System.exit(0))));
            case "AccessibilityOnboardingScreen" -> new Screen(name, "欢迎来到Minecraft！", List.of(
                    new Widget("CycleButton", "复述功能：关", true, nothing), button("继续", this::next)));
            case "WarningScreen", "UnsupportedGraphicsWarningScreen" -> new Screen(name, "警告",
                    List.of(text("请注意"), new Widget("Checkbox", "不再显示此屏幕", true, nothing),
                            button("继续", this::next), button("返回", () -> System.exit(9))));
            default -> new Screen(name, "Settings", List.of(
                    new Widget("EditBox", "Name", true, nothing),
                    button("Reset", nothing), button("Reset", nothing),
                    new Widget("Plain", "Apply", false, nothing),
                    button("§aDone", () -> show(null))));
        };
    }

    private synchronized Object touched() {
        return object("touched", List.copyOf(touched));
    }

    private void touch(String what) {
        touched.add(current.name() + ": " + what);
        game.log("Touched " + what);
    }

    private synchronized Object snapshot() {
        List<Object> widgets = new ArrayList<>();
        for (Widget widget : current == null ? List.<Widget>of() : current.widgets()) {
            widgets.add(object("type", widget.type(), "x", LEFT, "y", widgets.size() * ROW,
                    "w", WIDTH, "h", HEIGHT, "label", widget.label(), "active", widget.active(),
                    "hovered", false));
        }
        return object("overlay", loading ? "LoadingOverlay" : null, "screen", name(),
                "title", current == null ? null : current.title(), "widgets", widgets);
    }

    private synchronized Object click(Request request) {
        if (!request.query.containsKey("x") || !request.query.containsKey("y")) {
            throw new Failure(400, null, "x and y are required");
        }
        if (current == null) {
            return object("clicked", false, "reason", "no screen is showing");
        }
        double x = Double.parseDouble(request.query.get("x"));
        double y = Double.parseDouble(request.query.get("y"));
        int row = (int) (y / ROW);
        boolean inside = x >= LEFT && x < LEFT + WIDTH && y >= 0 && y % ROW < HEIGHT;
        Widget hit = inside && row < current.widgets().size() ? current.widgets().get(row) : null;
        if (hit == null || !hit.active()) {
            return object("screen", name(), "dispatched", false, "clicked", false);
        }
        Map<String, Object> reply = object("screen", name(), "hit", hit.type(),
                "hitLabel", hit.label(), "dispatched", true, "activatedVia", "widget-onClick",
                "clicked", true);
        touch(row + " " + hit.label());
        hit.action().run();
        return reply;
    }

    private synchronized Object close() {
        if (current == null) {
            return object("closed", false, "reason", "no screen is showing");
        }
        Map<String, Object> reply = object("screen", name(), "closed", true);
        touch("close");
        if (name().equals("AccessibilityOnboardingScreen")) {
            Game.later(50, this::next);
        } else {
            show(null);
        }
        return reply;
    }
}
