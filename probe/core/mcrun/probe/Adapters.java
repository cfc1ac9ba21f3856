package mcrun.probe;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;

/**
 * Finds the game by its main thread. That thread shows that the game is up and which class loader
 * it lives in, and looking for it neither rewrites nor initialises any class of the game.
 */
final class Adapters {
    /** From the class of a game's main thread to the class of its adapter. */
    private static final Map<String, String> BY_THREAD_CLASS = Map.of(
            "net.minestom.server.thread.TickSchedulerThread",
            "mcrun.probe.minestom.MinestomAdapter");

    private static final int EAGER_POLLS = 10_000;
    private static final int EAGER_PAUSE_MILLIS = 2;
    private static final int PATIENT_PAUSE_MILLIS = 50;

    private Adapters() {}

    /** Waits for a known game to start, and gives its adapter, attached. */
    static Adapter awaitGame(Probe probe)
            throws InterruptedException, ReflectiveOperationException {
        for (long polls = 0; ; polls++) {
            for (Thread thread : threads()) {
                String name = BY_THREAD_CLASS.get(thread.getClass().getName());
                if (name != null) {
                    Adapter adapter = load(name, thread.getClass().getClassLoader());
                    adapter.attach(probe);
                    return adapter;
                }
            }
            Thread.sleep(polls < EAGER_POLLS ? EAGER_PAUSE_MILLIS : PATIENT_PAUSE_MILLIS);
        }
    }

    private static Thread[] threads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }

    private static Adapter load(String name, ClassLoader game) throws ReflectiveOperationException {
        String adapterPackage = name.substring(0, name.lastIndexOf('.') + 1);
        Class<?> type = new BridgeLoader(adapterPackage, game).loadClass(name);
        return (Adapter) type.getConstructor().newInstance();
    }

    /** Defines an adapter's classes where they see both the core and the game. */
    private static final class BridgeLoader extends ClassLoader {
        private static final ClassLoader CORE = Adapters.class.getClassLoader();

        private final String adapterPackage;

        BridgeLoader(String adapterPackage, ClassLoader game) {
            super("mcrun-probe", game);
            this.adapterPackage = adapterPackage;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (name.startsWith(adapterPackage)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? findClass(name) : loaded;
            }
            boolean core = name.startsWith(Adapters.class.getPackageName() + ".");
            return (core ? CORE : getParent()).loadClass(name);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = CORE.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] code = file.readAllBytes();
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
