package mcrun.sandbox;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import net.minestom.server.entity.GameMode;

/** The keys of server.properties that the sandbox honours. */
record Settings(
        String ip,
        int port,
        int viewDistance,
        int compressionThreshold,
        int maxPlayers,
        GameMode gameMode,
        String motd,
        Path level) {

    static Settings read(Path path) throws IOException {
        Properties file = new Properties();
        if (Files.exists(path)) {
            try (Reader reader = Files.newBufferedReader(path)) {
                file.load(reader);
            }
        }
        if (Boolean.parseBoolean(text(file, "online-mode", "false"))) {
            throw new IllegalArgumentException("the sandbox needs online-mode=false");
        }
        return new Settings(
                text(file, "server-ip", "127.0.0.1"),
                number(file, "server-port", 25565),
                Math.clamp(number(file, "view-distance", 4), 2, 32),
                number(file, "network-compression-threshold", 256),
                number(file, "max-players", 1000),
                GameMode.valueOf(text(file, "gamemode", "survival").toUpperCase(Locale.ROOT)),
                text(file, "motd", "mcrun sandbox"),
                Path.of(text(file, "level-name", "world")));
    }

    private static String text(Properties file, String key, String fallback) {
        String value = file.getProperty(key, "").strip();
        return value.isEmpty() ? fallback : value;
    }

    private static int number(Properties file, String key, int fallback) {
        String value = text(file, key, Integer.toString(fallback));
        try {
            return Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(key + " is not a whole number: " + value, e);
        }
    }
}
