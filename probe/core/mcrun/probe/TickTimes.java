package mcrun.probe;

import java.util.Arrays;
import java.util.Map;

/** GET /tick/times: how long the latest ticks took. It does not wait for the game thread. */
public final class TickTimes {
    /** Ten minutes at the usual pace. */
    private static final int CAPACITY = 12_000;
    private static final int USUAL_COUNT = 100;

    private final double[] millis = new double[CAPACITY];
    private long total;

    public TickTimes(Routes routes) {
        routes.add("/tick/times", request -> summary(request.query()));
    }

    public synchronized void add(double tickMillis) {
        millis[(int) (total++ % CAPACITY)] = tickMillis;
    }

    private synchronized Map<String, Object> summary(Params query) {
        long wanted = query.has("since")
                ? total - query.whole("since", 0, total)
                : Math.min(total, query.integer("n", USUAL_COUNT, 1, CAPACITY));
        double[] sorted = new double[(int) Math.min(wanted, CAPACITY)];
        Arrays.setAll(sorted, age -> millis[(int) ((total - 1 - age) % CAPACITY)]);
        Arrays.sort(sorted);
        Map<String, Object> reply = Json.object(
                "cursor", total, "count", sorted.length, "dropped", wanted - sorted.length);
        return sorted.length == 0 ? reply : Json.extend(reply,
                "mean", Arrays.stream(sorted).average().orElseThrow(),
                "p50", percentile(sorted, 50), "p95", percentile(sorted, 95),
                "p99", percentile(sorted, 99), "max", percentile(sorted, 100));
    }

    /** By nearest rank, so that it is the time of a real tick. */
    private static double percentile(double[] sorted, int percent) {
        return sorted[(sorted.length * percent + 99) / 100 - 1];
    }
}
