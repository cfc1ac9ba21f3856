package mcrun.probe;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** A request that has passed the guards. Its query and body are parsed when asked for. */
public final class Request {
    private final String method;
    private final String decodedQuery;
    private final String body;

    Request(String method, String decodedQuery, String body) {
        this.method = method;
        this.decodedQuery = decodedQuery == null ? "" : decodedQuery;
        this.body = body;
    }

    public boolean isPost() {
        return method.equals("POST");
    }

    /** Decodes the query a second time, as the mcdev_probe mod does, so one client serves both. */
    public Params query() {
        Map<String, String> values = new HashMap<>();
        for (String pair : decodedQuery.split("&")) {
            String[] sides = pair.split("=", 2);
            values.putIfAbsent(decode(sides[0]), sides.length == 2 ? decode(sides[1]) : "");
        }
        return new Params(values, true);
    }

    public Params body() {
        return new Params(body.isBlank() ? Map.of() : JsonReader.readObject(body), false);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw ApiError.badRequest("malformed query: a literal % must be encoded twice");
        }
    }
}
