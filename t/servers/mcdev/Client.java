package mcdev;

import static mcdev.Http.object;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Stands in for a whole Fabric client, as a launcher starts it. It has the probe only if the
 * mcdev_probe mod is in its mods folder, and writes into its game folder as the game does.
 *
 * <p>config/standin.properties says what it does besides:
 *
 * <pre>
 * screens        those that come before the title screen, separated by commas
 * terrainMillis  how long the terrain takes after the player exists
 * dieOnConnect   an exit code
 * busyOpening    /world/singleplayer gives 500, as when a world takes the render thread 10 s
 * ignoredMod     the id of a mod that it passes over
 * </pre>
 */
public final class Client {
    private Client() {}

    public static void main(String[] args) throws IOException {
        refuseDuplicateAsm();
        List<String> words = List.of(args);
        Path folder = Path.of(option(words, "--gameDir", ".")).toAbsolutePath().normalize();
        Properties script = new Properties();
        Path scriptFile = folder.resolve("config/standin.properties");
        if (Files.exists(scriptFile)) {
            try (Reader reader = Files.newBufferedReader(scriptFile)) {
                script.load(reader);
            }
        }
        Path optionsFile = folder.resolve("options.txt");
        String options = Files.exists(optionsFile) ? Files.readString(optionsFile) : "";
        Files.writeString(optionsFile, options + "startedCleanly:false\n");
        Files.writeString(Files.createDirectories(folder.resolve("logs")).resolve("latest.log"),
                "started\n");

        Game game = new Game("Render thread");
        List<Map<String, Object>> mods = modsIn(folder, script.getProperty("ignoredMod"));
        Screens screens = new Screens(game, script.getProperty("screens", ""));
        if (mods.stream().anyMatch(mod -> mod.get("id").equals("mcdev_probe"))) {
            String token = System.getProperty("mcdev.probe.token", "");
            Http http = new Http(Integer.getInteger("mcdev.probe.client.port", 0),
                    token.isBlank() ? "mcdev" : token);
            http.route("/mods", request -> object("side", "client", "loader", "fabric",
                    "source", "loader", "count", mods.size(), "mods", mods));
            http.route("/log/tail", request -> object("lines", game.logTail(request)));
            http.route("/fixture/launch", request -> object("args", words,
                    "folder", folder.toString(), "options", options,
                    "pid", ProcessHandle.current().pid(), "env", System.getenv(),
                    "properties", System.getProperties()));
            screens.register(http);
            new Session(game, screens, folder, option(words, "--username", Game.PLAYER), script)
                    .register(http);
            new Fixtures(http, game).register();
            http.start();
            game.log("Mcdev Client Probe listening on 127.0.0.1:" + http.port());
        }
        Game.pause(100);
        game.log("Created: 1024x512x4 minecraft:textures/atlas/blocks.png-atlas");
        screens.finishLoading();
        Game.pause(Long.MAX_VALUE);
    }

    private static String option(List<String> words, String name, String fallback) {
        return words.contains(name) ? words.get(words.indexOf(name) + 1) : fallback;
    }

    /** Fabric's loader dies of this before the game has a log. */
    private static void refuseDuplicateAsm() {
        String classPath = System.getProperty("java.class.path");
        List<String> found = Stream.of(classPath.split(File.pathSeparator))
                .filter(path -> path.matches(".*/asm-[\\d.]+\\.jar"))
                .toList();
        if (found.size() > 1) {
            throw new IllegalStateException("duplicate ASM classes found on classpath: " + found);
        }
    }

    private static boolean isJar(File file) {
        return file.getName().endsWith(".jar");
    }

    private static List<Map<String, Object>> modsIn(Path folder, String ignored)
            throws IOException {
        List<Map<String, Object>> mods = new ArrayList<>();
        File[] jars = folder.resolve("mods").toFile().listFiles(Client::isJar);
        for (File jar : jars == null ? new File[0] : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                byte[] bytes = zip.getInputStream(zip.getEntry("fabric.mod.json")).readAllBytes();
                JsonObject mod = JsonParser.parseString(new String(bytes, StandardCharsets.UTF_8))
                        .getAsJsonObject();
                String id = mod.get("id").getAsString();
                if (!id.equals(ignored)) {
                    mods.add(object("id", id, "version", mod.get("version").getAsString()));
                }
            }
        }
        return mods;
    }
}
