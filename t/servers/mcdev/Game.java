package mcdev;

import static mcdev.Http.object;

import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What both sides of the pretend game have: a log, a chat and one player. */
final class Game {
    static final String PLAYER = "Dev";

    private static final int LOG_CAPACITY = 1000;

    private final List<Map<String, Object>> log = new ArrayList<>();
    private final List<String> chat = new ArrayList<>();
    private final String thread;

    Game(String thread) {
        this.thread = thread;
    }

    synchronized void log(String message) {
        if (log.size() == LOG_CAPACITY) {
            log.remove(0);
        }
        log.add(object("time", System.currentTimeMillis(), "level", "INFO",
                "logger", "net.minecraft", "thread", thread, "message", message));
        String line = String.format("[%tT] [%s/INFO]: %s%n", LocalTime.now(), thread, message);
        System.out.writeBytes(line.getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }

    synchronized List<Map<String, Object>> logTail(Request request) {
        return last(log, Math.max(1, request.integer("n", 100)));
    }

    synchronized void chat(String line) {
        chat.add(line);
        log("[CHAT] " + line);
    }

    synchronized List<String> chatTail(int count) {
        return last(chat, count);
    }

    Object mods(String side) {
        List<Object> mods = List.of(
                object("id", "minecraft", "version", "26.3", "name", "Minecraft"),
                object("id", "mcdev_probe", "version", "1.0.0", "name", "Mcdev Probe"));
        return object("side", side, "loader", "fabric", "source", "loader", "count", mods.size(),
                "mods", mods, "ids", "minecraft,mcdev_probe");
    }

    static void later(long millis, Runnable task) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(task);
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static <T> List<T> last(List<T> list, int count) {
        return List.copyOf(list.subList(Math.max(0, list.size() - count), list.size()));
    }
}
