package mcrun.probe;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds the game by its main thread. That thread shows that the game is up and which class loader
 * it lives in, and looking for it neither rewrites nor initialises any class of the game.
 */
final class Adapters {
    /** @param isLinked whether the adapter was compiled against its game */
    private record Game(String side, Predicate<Thread> isNamed, Predicate<Thread> isAtWork,
            String adapter, boolean isLinked) {}

    private static final String MINESTOM_THREAD = "net.minestom.server.thread.TickSchedulerThread";

    private static final List<Game> GAMES = List.of(
            new Game("server", thread -> thread.getClass().getName().equals(MINESTOM_THREAD),
                    thread -> false, "mcrun.probe.minestom.MinestomAdapter", true),
            new Game("server", Threads::isMojangServer, Threads::runsMojangServer,
                    "mcrun.probe.server.ServerAdapter", false),
            new Game("client", Threads::isMojangClient, Threads::runsMojangClient,
                    "mcrun.probe.client.ClientAdapter", false));

    private Adapters() {}

    static Thread awaitThread(String side) throws InterruptedException {
        return Threads.await(thread -> gameOf(thread, side, Game::isNamed).isPresent(),
                thread -> gameOf(thread, side, Game::isAtWork).isPresent());
    }

    /** Waits for a known game to start, and gives its adapter, attached. */
    static Adapter awaitGame(Probe probe, String side)
            throws InterruptedException, ReflectiveOperationException {
        Thread main = awaitThread(side);
        Game game = gameOf(main, side, it -> it.isNamed().or(it.isAtWork())).orElseThrow();
        String name = game.adapter();
        ClassLoader loader = Adapters.class.getClassLoader();
        if (game.isLinked()) {
            String adapterPackage = name.substring(0, name.lastIndexOf('.') + 1);
            loader = new BridgeLoader(adapterPackage, main.getClass().getClassLoader());
        }
        Adapter adapter = (Adapter) loader.loadClass(name).getConstructor().newInstance();
        adapter.attach(probe, main);
        return adapter;
    }

    private static Optional<Game> gameOf(
            Thread thread, String side, Function<Game, Predicate<Thread>> sign) {
        for (Game game : GAMES) {
            if (game.side().equals(side) && sign.apply(game).test(thread)) {
                return Optional.of(game);
            }
        }
        return Optional.empty();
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
