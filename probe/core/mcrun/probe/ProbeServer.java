package mcrun.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import mcrun.probe.ApiError.Code;

/** HTTP on loopback: the guards, the limits and the envelope. */
final class ProbeServer {
    private static final int MAX_BODY_BYTES = 1 << 20;
    private static final int MAX_WORKERS = 128;
    private static final String JSON_TYPE = "application/json; charset=utf-8";
    /** Fewer than there are workers, so that some are always free for /status. */
    private static final int MAX_RUNNING_HANDLERS = 64;
    private static final Pattern LOCAL_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private final Semaphore handlerSlots = new Semaphore(MAX_RUNNING_HANDLERS);
    private final Routes routes;
    private final byte[] token;
    private final HttpServer server;
    private volatile boolean open;

    /** Listens at once, and answers 503 until {@link #open}. */
    ProbeServer(Routes routes, int port, String token) throws IOException {
        if (ModuleLayer.boot().findModule("jdk.httpserver").isEmpty()) {
            throw new IOException("this Java lacks the module jdk.httpserver; use a full JRE, or "
                    + "pass --add-modules=jdk.httpserver");
        }
        this.routes = routes;
        this.token = token.getBytes(UTF_8);
        // Otherwise every reply on a reused connection waits 40 ms for an acknowledgement.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), MAX_WORKERS);
        server.setExecutor(new ThreadPoolExecutor(1, MAX_WORKERS, 1, TimeUnit.MINUTES,
                new SynchronousQueue<>(), ProbeServer::newWorker));
        server.createContext("/", this::serve);
        server.start();
        // An exiting JVM waits 300 ms for threads in a system call, as the dispatcher is.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "mcrun-probe-close"));
    }

    int port() {
        return server.getAddress().getPort();
    }

    void open() {
        open = true;
    }

    void close() {
        server.stop(0);
    }

    /** Loads what a request needs while the game is still starting. */
    void warmUp() throws IOException {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(server.getAddress());
            String request = "GET /status HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        }
        Request sample = new Request("POST", "n=1", "{\"to\": [1, 2.5, 3]}");
        Json.write(Json.object("n", sample.query().integer("n"),
                "y", sample.body().tuple("to", "x", "y", "z")[1]));
    }

    private static Thread newWorker(Runnable work) {
        Thread thread = new Thread(work, "mcrun-probe-http");
        thread.setDaemon(true);
        return thread;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            int status = 200;
            String reply;
            try {
                Object data = answer(exchange);
                if (data instanceof byte[] picture) {
                    send(exchange, status, "image/png", picture);
                    return;
                }
                reply = Json.write(Json.object("ok", true, "data", data));
            } catch (Exception | LinkageError | StackOverflowError fault) {
                ApiError error = ApiError.of(fault);
                status = error.status();
                reply = Json.write(Json.object("ok", false, "error", error.toJson()));
            }
            send(exchange, status, JSON_TYPE, reply.getBytes(UTF_8));
        }
    }

    private Object answer(HttpExchange exchange) throws Exception {
        admit(exchange.getRequestHeaders());
        if (!open) {
            throw new ApiError(Code.NOT_READY, "the game is still starting");
        }
        String path = exchange.getRequestURI().getPath();
        Routes.Handler handler = routes.find(path);
        Request request = new Request(
                exchange.getRequestMethod(), exchange.getRequestURI().getQuery(), body(exchange));
        if (path.equals("/status")) {
            return handler.handle(request);
        }
        if (!handlerSlots.tryAcquire()) {
            throw new ApiError(Code.BUSY, MAX_RUNNING_HANDLERS + " requests are waiting already");
        }
        try {
            return handler.handle(request);
        } finally {
            handlerSlots.release();
        }
    }

    /** A web page can reach loopback too; its Origin, or its rebound Host, gives it away. */
    private void admit(Headers headers) {
        String host = headers.getFirst("Host");
        if (headers.containsKey("Origin") || host == null || !LOCAL_HOST.matcher(host).matches()) {
            throw new ApiError(Code.FORBIDDEN, "requests need a loopback Host and no Origin");
        }
        String offered = headers.getFirst("X-Mcdev-Token");
        if (offered == null || !MessageDigest.isEqual(offered.getBytes(UTF_8), token)) {
            throw new ApiError(Code.UNAUTHORIZED, "invalid token");
        }
    }

    private static String body(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw new ApiError(Code.TOO_LARGE, "the body exceeds " + MAX_BODY_BYTES + " bytes");
        }
        return new String(body, UTF_8);
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body)
            throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
