package mcdev;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;

/**
 * The mod's transport: a stock HttpServer with two workers, which brings Nagle's delay and HTML
 * pages for unknown paths, and default Gson, which omits nulls and escapes {@code < > & = '}.
 */
final class Http {
    interface Route {
        Object data(Request request) throws IOException;
    }

    /** A reply other than 200. Only actions have a code. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int status;
        final String code;

        Failure(int status, String code, String message) {
            super(message);
            this.status = status;
            this.code = code;
        }
    }

    private static final Gson GSON = new Gson();
    private static final String NOT_FOUND = "<h1>404 Not Found</h1>No context found for request";

    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final Map<String, Integer> hits = new ConcurrentHashMap<>();
    private final HttpServer server;
    private final String token;

    Http(int port, String token) throws IOException {
        this.token = token;
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.setExecutor(Executors.newFixedThreadPool(2));
        // Routed here, because whether the JDK matches by string prefix depends on its version.
        server.createContext("/", this::dispatch);
    }

    void start() {
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    int hits(String path) {
        return hits.getOrDefault(path, 0);
    }

    /** A route that takes any method. */
    void route(String path, Route route) {
        raw(path, exchange -> {
            try {
                Object data = route.data(new Request(exchange));
                sendJson(exchange, 200, object("ok", true, "data", data));
            } catch (Failure failure) {
                sendFailure(exchange, failure);
            }
        });
    }

    void post(String path, Route route) {
        route(path, request -> {
            if (!request.method.equals("POST")) {
                throw new Failure(405, null, "POST only");
            }
            return route.data(request);
        });
    }

    /** Defines or replaces a route that writes its own reply, and counts its hits from zero. */
    void raw(String path, HttpHandler handler) {
        handlers.put(path, handler);
        hits.remove(path);
    }

    /** An ordered map from alternating keys and values. */
    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            map.put((String) pairs[i], pairs[i + 1]);
        }
        return map;
    }

    static void sendJson(HttpExchange exchange, int status, Object value) throws IOException {
        byte[] body = GSON.toJson(value).getBytes(StandardCharsets.UTF_8);
        send(exchange, status, body, body.length);
    }

    /** Announces the whole body and sends {@code length} bytes of it. */
    static void send(HttpExchange exchange, int status, byte[] body, int length)
            throws IOException {
        var headers = exchange.getResponseHeaders();
        if (!headers.containsKey("Content-Type")) {
            headers.set("Content-Type", "application/json; charset=utf-8");
        }
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        if (length > 0) {
            exchange.getResponseBody().write(body, 0, length);
            exchange.getResponseBody().flush();
        }
        if (length < body.length) {
            throw new IOException("the server closes the connection of a handler that throws");
        }
        exchange.close();
    }

    private void dispatch(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String prefix = handlers.keySet().stream()
                .filter(path::startsWith)
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
        if (prefix == null) {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.getResponseHeaders().set("Connection", "close");
            send(exchange, 404, NOT_FOUND.getBytes(StandardCharsets.UTF_8), NOT_FOUND.length());
        } else if (!token.equals(exchange.getRequestHeaders().getFirst("X-Mcdev-Token"))) {
            sendFailure(exchange, new Failure(401, null, "invalid token"));
        } else {
            hits.merge(prefix, 1, Integer::sum);
            handlers.get(prefix).handle(exchange);
        }
    }

    private static void sendFailure(HttpExchange exchange, Failure failure) throws IOException {
        Object error = object("message", failure.getMessage(), "code", failure.code);
        sendJson(exchange, failure.status, object("ok", false, "error", error));
    }
}
