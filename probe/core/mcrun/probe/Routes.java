package mcrun.probe;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import mcrun.probe.ApiError.Code;

/** The table from path to handler. It is filled before the server opens, and then only read. */
public final class Routes {
    /** Gives the {@code data} of a reply or the bytes of a PNG, or throws {@link ApiError}. */
    public interface Handler {
        Object handle(Request request) throws Exception;
    }

    private final Map<String, Handler> served = new TreeMap<>();
    private final Map<String, String> excuses = new HashMap<>();

    /** A route that takes any method. */
    public void add(String path, Handler handler) {
        served.put(path, handler);
    }

    public void addPost(String path, Handler handler) {
        add(path, request -> {
            if (!request.isPost()) {
                throw new ApiError(Code.METHOD_NOT_ALLOWED, path + " takes POST");
            }
            return handler.handle(request);
        });
    }

    /** Routes of the API that this game cannot answer truthfully, even if they were added. */
    public void unsupported(String reason, String... paths) {
        for (String path : paths) {
            served.remove(path);
            excuses.put(path, reason);
        }
    }

    List<String> paths() {
        return List.copyOf(served.keySet());
    }

    Handler find(String path) {
        if (served.containsKey(path)) {
            return served.get(path);
        }
        if (excuses.containsKey(path)) {
            throw new ApiError(Code.UNSUPPORTED, path + " is not supported: " + excuses.get(path));
        }
        throw new ApiError(Code.UNKNOWN_ROUTE, "no such route: " + path);
    }
}
