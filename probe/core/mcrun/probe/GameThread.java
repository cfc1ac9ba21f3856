package mcrun.probe;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import mcrun.probe.ApiError.Code;

/** Carries work from the HTTP workers to the game thread, and its result back. */
public final class GameThread {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final Duration deadline;
    private volatile Runnable wake = () -> {};

    GameThread(Duration deadline) {
        this.deadline = deadline;
    }

    /** For a game that runs tasks on its thread when asked to. */
    public void serveThrough(Executor game, Thread main) {
        wake = () -> game.execute(() -> {
            // A game that has stopped runs a task on the caller's thread.
            if (Thread.currentThread() == main) {
                serveUntil(System.nanoTime());
            }
        });
    }

    /** Work that has not begun by the deadline never runs. What it throws stays out of the game. */
    public <T> T call(Callable<T> work) throws InterruptedException {
        FutureTask<T> task = new FutureTask<>(work);
        queue.add(task);
        try {
            wake.run();
            return task.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw ApiError.of(e.getCause());
        } catch (TimeoutException e) {
            String fate = queue.remove(task) ? "was dropped" : "is still running";
            throw new ApiError(Code.TIMEOUT, "the game thread did not answer within "
                    + deadline.toMillis() + " ms; the call " + fate);
        } finally {
            queue.remove(task);
        }
    }

    /**
     * For the game thread: runs work as it arrives, until {@link System#nanoTime} reaches
     * {@code end}. What is waiting already runs in any case, so a lagging game still answers.
     */
    public void serveUntil(long end) {
        try {
            int overdue = queue.size();
            while (overdue-- > 0 || end - System.nanoTime() > 0) {
                Runnable task = queue.poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (task != null) {
                    task.run();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
