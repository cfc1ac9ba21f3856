package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mcrun.probe.names.Ref;

/** What is on a screen, however deep it lies in lists and panels. */
final class Widgets {
    private static final int MAX_DEPTH = 16;
    /** Keys that only join an option's name to its value. */
    private static final Pattern JOINER = Pattern.compile("options\\.(\\w+_value|\\w+\\.composed)");

    private record Placed(Ref widget, int depth) {}

    private Widgets() {}

    /** Each container comes before what it holds. */
    static List<Map<String, Object>> describe(Ref screen) {
        return below(screen, 0).map(Widgets::describe).toList();
    }

    static Optional<Ref> withKey(Ref screen, String key) {
        return below(screen, 0).map(Placed::widget)
                .filter(widget -> key.equals(key(message(widget))))
                .findFirst();
    }

    /** The innermost widget that takes a click there. */
    static Optional<Ref> at(Ref container, double x, double y) {
        return children(container).filter(child -> child.call("isMouseOver", x, y).bool())
                .findFirst()
                .map(child -> at(child, x, y).orElse(child));
    }

    static String label(Ref widget) {
        return message(widget) == null ? null : Client.text(message(widget));
    }

    /** The first translation key in a text, or null. */
    static String key(Ref text) {
        return text == null ? null : keys(text)
                .filter(key -> !JOINER.matcher(key).matches())
                .findFirst()
                .orElse(null);
    }

    private static Stream<String> keys(Ref text) {
        if (!text.is("Component")) {
            return Stream.empty();
        }
        Ref contents = text.call("getContents");
        Stream<String> later = text.call("getSiblings").list().stream().flatMap(Widgets::keys);
        if (!contents.is("TranslatableContents")) {
            return later;
        }
        return Stream.of(Stream.of(contents.call("getKey").string()),
                        contents.call("getArgs").list().stream().flatMap(Widgets::keys), later)
                .flatMap(keys -> keys);
    }

    private static Ref message(Ref widget) {
        return widget.is("AbstractWidget") ? widget.call("getMessage") : null;
    }

    private static Stream<Ref> children(Ref parent) {
        return !parent.is("ContainerEventHandler") ? Stream.empty()
                : parent.call("children").list().stream()
                        .filter(child ->
                                !child.is("AbstractWidget") || child.get("visible").bool());
    }

    private static Stream<Placed> below(Ref parent, int depth) {
        return depth == MAX_DEPTH ? Stream.empty() : children(parent).flatMap(child ->
                Stream.concat(Stream.of(new Placed(child, depth)), below(child, depth + 1)));
    }

    private static Map<String, Object> describe(Placed placed) {
        Ref widget = placed.widget();
        Map<String, Object> json = object("type", Client.className(widget), "depth", placed.depth(),
                "label", label(widget), "key", key(message(widget)),
                "value", widget.is("EditBox") ? widget.call("getValue").value() : null);
        if (widget.is("LayoutElement")) {
            extend(json, "x", widget.call("getX").value(), "y", widget.call("getY").value(),
                    "w", widget.call("getWidth").value(), "h", widget.call("getHeight").value());
        }
        if (widget.is("AbstractWidget")) {
            extend(json, "active", widget.call("isActive").value(),
                    "hovered", widget.call("isHovered").value());
        }
        return json;
    }
}
