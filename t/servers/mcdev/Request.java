package mcdev;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** A request, read as leniently as the mod reads it. */
final class Request {
    final String method;
    final String rawQuery;
    final String contentType;
    final String body;
    final Map<String, String> query = new LinkedHashMap<>();

    Request(HttpExchange exchange) throws IOException {
        method = exchange.getRequestMethod();
        rawQuery = exchange.getRequestURI().getRawQuery();
        contentType = exchange.getRequestHeaders().getFirst("Content-Type");
        body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);

        // getQuery() has decoded it once already.
        String decoded = exchange.getRequestURI().getQuery();
        for (String pair : decoded == null ? new String[0] : decoded.split("&")) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                query.putIfAbsent(decode(sides[0]), decode(sides[1]));
            }
        }
    }

    /** A query parameter. One that is not an integer silently takes the default. */
    int integer(String name, int fallback) {
        try {
            return Integer.parseInt(query.get(name));
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    JsonObject json() {
        if (body.isBlank()) {
            return new JsonObject();
        }
        try {
            return JsonParser.parseString(body).getAsJsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            throw new Http.Failure(400, null, "invalid JSON body");
        }
    }

    /** Only /connect reads both, and the body wins. */
    String bodyOrQuery(String name, String fallback) {
        JsonObject members = json();
        return members.has(name)
                ? members.get(name).getAsString()
                : query.getOrDefault(name, fallback);
    }

    /** A member of the body that must be there. */
    String text(String name) {
        JsonElement value = json().get(name);
        if (value == null || !value.isJsonPrimitive() || value.getAsString().isBlank()) {
            throw new Http.Failure(400, null, "missing " + name);
        }
        return value.getAsString();
    }

    static int member(JsonObject object, String name, int fallback) {
        return object.has(name) ? object.get(name).getAsInt() : fallback;
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}
