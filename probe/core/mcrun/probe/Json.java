package mcrun.probe;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes maps, collections, strings, numbers and booleans as JSON. */
public final class Json {
    private Json() {}

    /** An ordered map from alternating keys and values. Null values are left out. */
    public static Map<String, Object> object(Object... pairs) {
        return extend(new LinkedHashMap<>(), pairs);
    }

    public static Map<String, Object> extend(Map<String, Object> object, Object... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null) {
                object.put((String) pairs[i], pairs[i + 1]);
            }
        }
        return object;
    }

    public static String write(Object value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    private static void write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> object) {
            writeObject(object, out);
        } else if (value instanceof Collection<?> array) {
            writeArray(array, out);
        } else if (value instanceof Number number) {
            out.append(Double.isFinite(number.doubleValue()) ? number : "null");
        } else if (value == null || value instanceof Boolean) {
            out.append(value);
        } else {
            writeString(value.toString(), out);
        }
    }

    private static void writeObject(Map<?, ?> object, StringBuilder out) {
        String separator = "";
        out.append('{');
        for (Map.Entry<?, ?> member : object.entrySet()) {
            writeString(member.getKey().toString(), out.append(separator));
            write(member.getValue(), out.append(':'));
            separator = ",";
        }
        out.append('}');
    }

    private static void writeArray(Collection<?> array, StringBuilder out) {
        String separator = "";
        out.append('[');
        for (Object element : array) {
            write(element, out.append(separator));
            separator = ",";
        }
        out.append(']');
    }

    private static void writeString(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ') {
                out.append(c < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }
}
