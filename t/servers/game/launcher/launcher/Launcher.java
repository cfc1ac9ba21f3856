package launcher;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * {@code JAR,... CLASS ARGUMENTS...} starts a game in a class loader that sees nothing of the class
 * path, as the bundler and the mod loaders do. It has only those mod loaders whose packages the
 * property {@code loaders} lists. {@code --without Class.method,... JAR COPY} writes a game that
 * lacks those methods.
 */
public final class Launcher {
    private static final List<String> LOADERS = List.of("net.fabricmc", "org.quiltmc",
            "net.minecraftforge", "net.neoforged", "io.papermc.paper.threadedregions");

    private Launcher() {}

    public static void main(String[] words) throws Exception {
        if (words[0].equals("--without")) {
            copyWithout(List.of(words[1].split(",")), Path.of(words[2]), Path.of(words[3]));
            return;
        }
        ClassLoader game = isolate(words[0].split(","));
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

    private static void copyWithout(List<String> methods, Path jar, Path copy) throws IOException {
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(without(methods, entry.getName().replaceAll(".*/|class$", ""), in));
            }
        }
    }

    private static byte[] without(List<String> methods, String prefix, InputStream file)
            throws IOException {
        byte[] bytes = file.readAllBytes();
        if (!prefix.endsWith(".") || methods.stream().noneMatch(it -> it.startsWith(prefix))) {
            return bytes;
        }
        return ClassFile.of().transformClass(ClassFile.of().parse(bytes), (copy, part) -> {
            if (!(part instanceof MethodModel method
                    && methods.contains(prefix + method.methodName().stringValue()))) {
                copy.with(part);
            }
        });
    }
}
