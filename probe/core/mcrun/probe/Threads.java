package mcrun.probe;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds a game's threads, and what they run. */
public final class Threads {
    public static final String MOJANG_CLIENT = "net.minecraft.client.Minecraft";

    /** It has had this name in every version, obfuscated or not. */
    private static final String MOJANG_LANDMARK = "net.minecraft.server.MinecraftServer";
    private static final int EAGER_POLLS = 10_000;
    private static final int EAGER_PAUSE_MILLIS = 2;
    private static final int PATIENT_PAUSE_MILLIS = 50;
    private static final long CLOSER_LOOK_NANOS = 3_000_000_000L;

    private static volatile Instrumentation instrumentation;

    private Threads() {}

    static void use(Instrumentation given) {
        instrumentation = given;
    }

    /**
     * @param isNamed asked all the time
     * @param isAtWork asked every few seconds, for a thread that a mod has renamed: a stack is dear
     */
    public static Thread await(Predicate<Thread> isNamed, Predicate<Thread> isAtWork)
            throws InterruptedException {
        long lastLook = System.nanoTime();
        for (long polls = 0; ; polls++) {
            boolean looksCloser = System.nanoTime() - lastLook > CLOSER_LOOK_NANOS;
            lastLook = looksCloser ? System.nanoTime() : lastLook;
            for (Thread thread : all()) {
                if (isNamed.test(thread) || looksCloser && isAtWork.test(thread)) {
                    return thread;
                }
            }
            Thread.sleep(polls < EAGER_POLLS ? EAGER_PAUSE_MILLIS : PATIENT_PAUSE_MILLIS);
        }
    }

    /** Other programs may use the name too, but they do not have Mojang's classes. */
    public static boolean isMojangServer(Thread thread) {
        return thread.getName().equals("Server thread") && mojangLoaderOf(thread) != null;
    }

    public static boolean runsMojangServer(Thread thread) {
        return isIn(thread, MOJANG_LANDMARK, "runServer");
    }

    /** The loader of Mojang's classes as a thread sees them, or null. */
    public static ClassLoader mojangLoaderOf(Thread thread) {
        try {
            // The task first: a launcher may have an unpatched copy of the game on its own path.
            Object task = taskOf(thread);
            ClassLoader loader =
                    task == null ? null : mojangLoaderBehind(task.getClass().getClassLoader());
            return loader != null ? loader : mojangLoaderBehind(thread.getContextClassLoader());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this Java hides what a thread runs", e);
        }
    }

    private static ClassLoader mojangLoaderBehind(ClassLoader loader) {
        try {
            return Class.forName(MOJANG_LANDMARK, false, loader).getClassLoader();
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }

    public static boolean isMojangClient(Thread thread) {
        return thread.getName().equals("Render thread") && isIn(thread, MOJANG_CLIENT, ".*");
    }

    public static boolean runsMojangClient(Thread thread) {
        return isIn(thread, MOJANG_CLIENT, "run|runTick");
    }

    /** Whether a thread is inside a method of a class. */
    private static boolean isIn(Thread thread, String className, String methodPattern) {
        return Arrays.stream(thread.getStackTrace()).anyMatch(frame ->
                frame.getClassName().equals(className)
                        && frame.getMethodName().matches(methodPattern));
    }

    /** That of a class which has been loaded, wherever a mod loader keeps it. */
    public static ClassLoader loaderOf(String className) {
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (loaded.getName().equals(className)) {
                return loaded.getClassLoader();
            }
        }
        throw new IllegalStateException(className + " has not been loaded");
    }

    /** What a thread was given to run, or null. Java shows this to an agent only. */
    public static Object taskOf(Thread thread) throws ReflectiveOperationException {
        instrumentation.redefineModule(Thread.class.getModule(), Set.of(), Map.of(),
                Map.of("java.lang", Set.of(Threads.class.getModule())), Set.of(), Map.of());
        Object holder = read(Thread.class.getDeclaredField("holder"), thread);
        return read(holder.getClass().getDeclaredField("task"), holder);
    }

    private static Object read(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(owner);
    }

    private static Thread[] all() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }
}
