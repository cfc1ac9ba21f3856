package mcrun.probe;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a block's state as the game prints it. */
public final class BlockStates {
    /** A state prints as Block{id}[name=value,...]. */
    private static final Pattern PROPERTY = Pattern.compile("[\\[,](\\w+)=(\\w+)");

    private BlockStates() {}

    public static Map<String, String> properties(String state) {
        Map<String, String> properties = new TreeMap<>();
        PROPERTY.matcher(state).results()
                .forEach(property -> properties.put(property.group(1), property.group(2)));
        return properties;
    }
}
