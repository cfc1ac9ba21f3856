package bare;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code java -jar bare-minestom.jar LIBRARY_FOLDER}: runs {@link BareServer} in a class loader
 * that cannot see the agent, and that the agent's own cannot see, as launchers of games do.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) throws Exception {
        List<URL> jars = new ArrayList<>();
        jars.add(Launcher.class.getProtectionDomain().getCodeSource().getLocation());
        for (File library : new File(args[0]).listFiles()) {
            jars.add(library.toURI().toURL());
        }
        ClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass("bare.BareServer").getMethod("start").invoke(null);
    }
}
