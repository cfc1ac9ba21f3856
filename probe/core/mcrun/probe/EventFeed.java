package mcrun.probe;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The latest events of the game, numbered from 1. A cursor is the number of the last one seen. */
public final class EventFeed {
    private static final int CAPACITY = 8192;
    private static final int PAGE_SIZE = 1000;
    /** A longer line is published in pieces. */
    private static final int MAX_LINE_CHARACTERS = 8192;

    private final List<Map<String, Object>> ring =
            new ArrayList<>(Collections.nCopies(CAPACITY, null));
    private long latest;
    private volatile boolean isLogTakenOver;

    /** Adds an event with the given alternating keys and values. */
    public synchronized void publish(String type, Object... fields) {
        latest++;
        Map<String, Object> event =
                Json.object("seq", latest, "time", System.currentTimeMillis(), "type", type);
        ring.set(slot(latest), Json.extend(event, fields));
        notifyAll();
    }

    public void publishLog(String level, String logger, String thread, String line) {
        int start = 0;
        do {
            int end = Math.min(line.length(), start + MAX_LINE_CHARACTERS);
            if (end < line.length() && Character.isLowSurrogate(line.charAt(end))) {
                end++;
            }
            publish("log", "level", level, "logger", logger, "thread", thread,
                    "message", line.substring(start, end));
            start = end;
        } while (start < line.length());
    }

    /** From now on the adapter publishes the log, and standard output would only repeat it. */
    public void takeOverLog() {
        isLogTakenOver = true;
    }

    boolean isLogTakenOver() {
        return isLogTakenOver;
    }

    synchronized long cursor() {
        return latest;
    }

    /** One page of what followed {@code since}, waiting a while if nothing has yet. */
    synchronized Map<String, Object> read(long since, long waitMillis) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitMillis);
        while (latest == since && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        long start = Math.max(since, forgotten());
        long cursor = Math.min(latest, start + PAGE_SIZE);
        List<Map<String, Object>> events = new ArrayList<>();
        for (long seq = start + 1; seq <= cursor; seq++) {
            events.add(ring.get(slot(seq)));
        }
        return Json.object("cursor", cursor, "dropped", start - since, "more", cursor < latest,
                "events", events);
    }

    /** The last events of one type, oldest first. */
    synchronized List<Map<String, Object>> tail(String type, int count) {
        List<Map<String, Object>> events = new ArrayList<>();
        for (long seq = latest; seq > forgotten() && events.size() < count; seq--) {
            Map<String, Object> event = ring.get(slot(seq));
            if (event.get("type").equals(type)) {
                events.add(event);
            }
        }
        Collections.reverse(events);
        return events;
    }

    private long forgotten() {
        return Math.max(0, latest - CAPACITY);
    }

    private static int slot(long seq) {
        return (int) (seq % CAPACITY);
    }
}
