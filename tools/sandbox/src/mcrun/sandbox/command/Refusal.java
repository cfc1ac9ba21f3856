package mcrun.sandbox.command;

import java.util.List;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;

/** Why a command did not parse or did not run, as lines for its sender. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Component> lines;

    public Refusal(String key, String english, Object... arguments) {
        this(List.of(Text.of(key, english, arguments)));
    }

    Refusal(List<Component> lines) {
        super(null, null, false, false);
        this.lines = lines;
    }

    List<Component> lines() {
        return lines;
    }
}
