package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Keys and text, given to the game where its window would give them, so that mods see them too. */
final class InputRoutes {
    private static final int PRESS = 1;
    private static final int RELEASE = 0;
    private static final int MAX_CHARACTERS = 32_768;
    private static final String KEYBOARD = "key.keyboard.";
    private static final String MOUSE = "key.mouse.";
    private static final Map<String, String> MODIFIERS =
            Map.of("shift", "MOD_SHIFT", "control", "MOD_CONTROL", "alt", "MOD_ALT");

    private record Stroke(String name, int code, int modifiers) {}

    private final Client client;

    InputRoutes(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/input/key", this::key);
        client.addPost("/input/text", this::text);
    }

    private Map<String, Object> key(Params body) throws InterruptedException {
        String given = body.string("key");
        String action = body.choice("action", "tap", "press", "release");
        List<String> modifiers = body.has("modifiers") ? body.strings("modifiers") : List.of();
        if (!MODIFIERS.keySet().containsAll(modifiers)) {
            throw ApiError.badRequest("modifiers must be among shift, control and alt");
        }
        Stroke stroke = client.now(() -> stroke(given, modifiers));
        try {
            if (!action.equals("release")) {
                strike(stroke, PRESS);
            }
        } finally {
            if (!action.equals("press")) {
                strike(stroke, RELEASE);
            }
        }
        return client.now(() -> object("key", stroke.name(), "action", action,
                "screen", Client.className(client.screen())));
    }

    private Stroke stroke(String given, List<String> modifiers) {
        String name = boundKey(given).orElse(given.startsWith("key.") ? given
                : (given.startsWith("mouse.") ? "key." : KEYBOARD) + given);
        int mask = modifiers.stream()
                .mapToInt(it -> client.type("InputConstants").get(MODIFIERS.get(it)).integer())
                .reduce(0, (all, one) -> all | one);
        if (name.equals(KEYBOARD + "unknown")) {
            throw new ApiError(Code.REFUSED, given + " is bound to no key");
        }
        Ref key;
        try {
            key = client.type("InputConstants").call("getKey", name);
        } catch (IllegalArgumentException e) {
            throw ApiError.badRequest("the game has no key or key binding " + given);
        }
        return new Stroke(name, key.call("getValue").integer(), mask);
    }

    private Optional<String> boundKey(String binding) {
        return client.minecraft.get("options").get("keyMappings").list().stream()
                .filter(mapping -> binding.equals(mapping.call("getName").string()))
                .map(mapping -> mapping.call("saveString").string())
                .findFirst();
    }

    /** A screen takes a key at once, and the world in its next tick. */
    private void strike(Stroke stroke, int action) throws InterruptedException {
        Integer tick = client.now(() -> {
            deliver(stroke, action);
            return isPlaying() ? client.ticks() : null;
        });
        if (tick != null) {
            client.require("run a tick", () -> !isPlaying() || client.ticks() != tick);
        }
    }

    private boolean isPlaying() {
        return client.isInWorld() && client.screen().isNull();
    }

    private void deliver(Stroke stroke, int action) {
        if (stroke.name().startsWith(MOUSE)) {
            Ref button = client.type("MouseButtonInfo").create(stroke.code(), stroke.modifiers());
            client.minecraft.get("mouseHandler").call("onButton", window(), button, action);
            return;
        }
        // Since 26.3 shortcuts such as Ctrl+A go by what the key means on the keyboard's layout.
        Object meaning = !client.names.has("sdl") ? 0 : client.type("SDLKeyboard")
                .call("SDL_GetKeyFromScancode", stroke.code(), (short) 0, true);
        Ref event = client.type("KeyEvent").create(stroke.code(), meaning, stroke.modifiers());
        client.minecraft.get("keyboardHandler").call("keyPress", window(), action, event);
    }

    private Map<String, Object> text(Params body) throws InterruptedException {
        String text = body.string("text");
        if (text.length() > MAX_CHARACTERS || text.codePoints().anyMatch(Character::isISOControl)) {
            throw ApiError.badRequest("text must be one line of at most " + MAX_CHARACTERS
                    + " characters; Enter and Tab are keys");
        }
        return client.now(() -> {
            if (client.screen().isNull()) {
                throw new ApiError(Code.REFUSED, "no screen is open that could take text");
            }
            Ref keyboard = client.minecraft.get("keyboardHandler");
            text.codePoints().forEach(character -> keyboard.call(
                    "charTyped", window(), client.type("CharacterEvent").create(character)));
            return object("text", text, "screen", Client.className(client.screen()));
        });
    }

    private Ref window() {
        return client.minecraft.call("getWindow").call("handle");
    }
}
