package mcrun.probe.names;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mcrun.probe.Json;

/**
 * {@code JarCheck SIDE JAR...} checks the table against the first of the jars that holds the game,
 * and prints the result as JSON. It reads class files, and runs nothing of the game.
 */
public final class JarCheck {
    private static final String GAME_CLASS = "(net\\.minecraft|com\\.mojang\\.blaze3d)\\..*";
    private static final String LANDMARK = "net/minecraft/SharedConstants.class";
    private static final LoadedClasses JAVA =
            new LoadedClasses(ClassLoader.getPlatformClassLoader());

    private JarCheck() {}

    public static void main(String[] words) throws IOException {
        Map<String, Object> result = Json.object();
        for (int i = 1; i < words.length && result.isEmpty(); i++) {
            FileSystem game = gameIn(Path.of(words[i]));
            if (game != null) {
                Json.extend(result, "jar", words[i], "missing", missing(words[0], game));
            }
        }
        System.out.println(Json.write(result));
    }

    /** The server's download is a bundler, with the game in a jar inside it. */
    private static FileSystem gameIn(Path jar) {
        try {
            FileSystem contents = FileSystems.newFileSystem(jar);
            if (Files.exists(contents.getPath(LANDMARK))) {
                return contents;
            }
            try (Stream<Path> bundled = Files.walk(contents.getPath("META-INF/versions"))) {
                return bundled.filter(path -> path.toString().endsWith(".jar"))
                        .findFirst().map(JarCheck::gameIn).orElse(null);
            }
        } catch (IOException e) {
            return null;
        }
    }

    /** The libraries' names are left out, as are those that no route needs. */
    private static List<Object> missing(String side, FileSystem game) {
        Table table = new Table(side);
        Resolver resolver = new Resolver(table, name -> read(game, name));
        List<Object> missing = new ArrayList<>();
        for (Name name : table.names()) {
            Name type = name.isClass() ? name : table.find(name.forms().getFirst().owner());
            List<String> routes = table.routesOf(name);
            if (type.forms().getFirst().name().matches(GAME_CLASS) && !routes.isEmpty()
                    && resolver.resolve(name).isEmpty()) {
                missing.add(Json.object("name", name, "routes", routes));
            }
        }
        return missing;
    }

    private static Shape read(FileSystem game, String name) {
        Path file = game.getPath(name.replace('.', '/') + ".class");
        if (!Files.exists(file)) {
            return JAVA.find(name);
        }
        try {
            return ClassFiles.shape(name, Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
