package mcrun.probe;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads strict JSON into maps, lists, strings, doubles, booleans and null. */
final class JsonReader {
    private static final Pattern NUMBER =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
    private static final int MAX_DEPTH = 64;
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final String text;
    private int at;

    private JsonReader(String text) {
        this.text = text;
    }

    static Map<String, Object> readObject(String text) {
        JsonReader reader = new JsonReader(text);
        reader.expect("{");
        Map<String, Object> object = reader.members(1);
        reader.skipSpace();
        if (reader.at < text.length()) {
            throw reader.expected("the end");
        }
        return object;
    }

    private Object value(int depth) {
        if (depth > MAX_DEPTH) {
            throw expected("less nesting");
        } else if (accept("{")) {
            return members(depth + 1);
        } else if (accept("[")) {
            return elements(depth + 1);
        } else if (accept("\"")) {
            return string();
        } else if (accept("true")) {
            return true;
        } else if (accept("false")) {
            return false;
        } else if (accept("null")) {
            return null;
        }
        Matcher number = NUMBER.matcher(text).region(at, text.length());
        if (!number.lookingAt()) {
            throw expected("a value");
        }
        at = number.end();
        return Double.valueOf(number.group());
    }

    private Map<String, Object> members(int depth) {
        Map<String, Object> object = new LinkedHashMap<>();
        if (accept("}")) {
            return object;
        }
        do {
            expect("\"");
            String key = string();
            expect(":");
            object.put(key, value(depth));
        } while (accept(","));
        expect("}");
        return object;
    }

    private List<Object> elements(int depth) {
        List<Object> array = new ArrayList<>();
        if (accept("]")) {
            return array;
        }
        do {
            array.add(value(depth));
        } while (accept(","));
        expect("]");
        return array;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char c; (c = nextInString()) != '"'; ) {
            string.append(c == '\\' ? escape() : c);
        }
        return string.toString();
    }

    private char escape() {
        char kind = nextInString();
        if (kind != 'u') {
            if (ESCAPES.indexOf(kind) < 0) {
                throw expected("an escape");
            }
            return ESCAPED.charAt(ESCAPES.indexOf(kind));
        }
        try {
            char unit = (char) HexFormat.fromHexDigits(text, at, at + 4);
            at += 4;
            return unit;
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw expected("four hexadecimal digits");
        }
    }

    private char nextInString() {
        if (at == text.length() || text.charAt(at) < ' ') {
            throw expected("the end of the string");
        }
        return text.charAt(at++);
    }

    private boolean accept(String token) {
        skipSpace();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void expect(String token) {
        if (!accept(token)) {
            throw expected(token);
        }
    }

    private void skipSpace() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private ApiError expected(String what) {
        return ApiError.badRequest("malformed JSON body: expected " + what + " at offset " + at);
    }
}
