package mcdev;

import static mcdev.Http.object;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Routes that the mod does not have, with which a test arranges what happens next.
 *
 * <pre>
 * /fixture/echo          the request as it was understood
 * /fixture/hits?path=    how often a route was called since it was defined
 * POST /fixture/script   {path, replies: [{status, body, delayMs, cut}]}; the last one repeats
 * POST /fixture/log      {message, delayMs, repeat}
 * POST /fixture/chat     {message}
 * POST /fixture/exit     {code, delayMs}
 * </pre>
 */
final class Fixtures {
    private final Http http;
    private final Game game;

    Fixtures(Http http, Game game) {
        this.http = http;
        this.game = game;
    }

    void register() {
        http.route("/fixture/echo", request -> object(
                "method", request.method, "rawQuery", request.rawQuery, "query", request.query,
                "body", request.body, "contentType", request.contentType));
        http.route("/fixture/hits",
                request -> object("count", http.hits(request.query.getOrDefault("path", ""))));
        http.post("/fixture/script", this::script);
        http.post("/fixture/log", this::log);
        http.post("/fixture/chat", request -> {
            game.chat(request.text("message"));
            return object();
        });
        http.raw("/fixture/exit", exchange -> {
            JsonObject body = new Request(exchange).json();
            Http.sendJson(exchange, 200, object("ok", true, "data", object()));
            Game.later(Request.member(body, "delayMs", 0),
                    () -> Runtime.getRuntime().halt(Request.member(body, "code", 0)));
        });
    }

    private Object script(Request request) {
        JsonArray replies = request.json().getAsJsonArray("replies");
        if (replies == null || replies.isEmpty()) {
            throw new Http.Failure(400, null, "missing replies");
        }
        AtomicInteger calls = new AtomicInteger();
        http.raw(request.text("path"), exchange -> {
            int turn = Math.min(calls.getAndIncrement(), replies.size() - 1);
            JsonObject reply = replies.get(turn).getAsJsonObject();
            String text = reply.has("body") ? reply.get("body").getAsString() : "";
            byte[] body = text.getBytes(StandardCharsets.UTF_8);
            boolean cut = reply.has("cut") && reply.get("cut").getAsBoolean();
            Game.pause(Request.member(reply, "delayMs", 0));
            Http.send(exchange, Request.member(reply, "status", 200), body,
                    cut ? body.length / 2 : body.length);
        });
        return object("replies", replies.size());
    }

    private Object log(Request request) {
        String message = request.text("message");
        int repeat = Request.member(request.json(), "repeat", 1);
        int delay = Request.member(request.json(), "delayMs", 0);
        Runnable write = () -> {
            for (int i = 0; i < repeat; i++) {
                game.log(message);
            }
        };
        if (delay == 0) {
            write.run();
        } else {
            Game.later(delay, write);
        }
        return object();
    }
}
