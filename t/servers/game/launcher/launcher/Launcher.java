package launcher;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * {@code JAR,... CLASS ARGUMENTS...} starts a game in a class loader that sees nothing of the class
 * path, as the bundler and the mod loaders do. It has only those mod loaders whose packages the
 * property {@code loaders} lists. {@code --without Class.member,... JAR COPY} writes a game that
 * lacks those members.
 */
public final class Launcher {
    private static final List<String> LOADERS = List.of("net.fabricmc", "org.quiltmc",
            "net.minecraftforge", "net.neoforged", "io.papermc.paper.threadedregions");

    private Launcher() {}

    public static void main(String[] words) throws Exception {
        if (words[0].equals("--without")) {
            new Hider(List.of(words[1].split("[, ]+"))).copy(Path.of(words[2]), Path.of(words[3]));
            return;
        }
        ClassLoader game = isolate(words[0].split(","));
        if (System.getProperty("loaders", "").contains("forge")) {
            makeModule(game, words[0].split(",")[0]);
        }
        Thread.currentThread().setContextClassLoader(game);
        game.loadClass(words[1]).getMethod("main", String[].class)
                .invoke(null, (Object) Arrays.copyOfRange(words, 2, words.length));
    }

    private static ClassLoader isolate(String[] jars) throws IOException {
        URL[] path = new URL[jars.length];
        for (int i = 0; i < jars.length; i++) {
            path[i] = Path.of(jars[i]).toUri().toURL();
        }
        List<String> hidden = LOADERS.stream()
                .filter(loader -> !System.getProperty("loaders", "").contains(loader))
                .toList();
        return new URLClassLoader(path, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (hidden.stream().anyMatch(name::startsWith)) {
                    throw new ClassNotFoundException(name);
                }
                return super.findClass(name);
            }
        };
    }

    /** Forge and NeoForge make the game an automatic module, in a layer of their own. */
    private static void makeModule(ClassLoader game, String jar) throws IOException {
        Set<String> packages;
        try (ZipFile file = new ZipFile(jar)) {
            packages = file.stream().map(ZipEntry::getName)
                    .filter(name -> name.matches("net/minecraft/.*class"))
                    .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
                    .collect(Collectors.toSet());
        }
        ModuleDescriptor descriptor =
                ModuleDescriptor.newAutomaticModule("minecraft").packages(packages).build();
        ModuleReference module = new ModuleReference(descriptor, null) {
            @Override
            public ModuleReader open() {
                throw new UnsupportedOperationException("the class loader reads it");
            }
        };
        ModuleFinder finder = new ModuleFinder() {
            @Override
            public Optional<ModuleReference> find(String name) {
                return Optional.of(module).filter(_ -> name.equals(descriptor.name()));
            }

            @Override
            public Set<ModuleReference> findAll() {
                return Set.of(module);
            }
        };
        ModuleLayer boot = ModuleLayer.boot();
        boot.defineModules(boot.configuration()
                .resolve(finder, ModuleFinder.of(), Set.of(descriptor.name())), _ -> game);
    }
}
