package mcrun.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The parameters of a query or a body. A default stands in only for an absent parameter; a
 * malformed one is a 400.
 */
public final class Params {
    private final Map<String, ?> values;
    /** A query has only strings, so its numbers are read from them. A body's are not. */
    private final boolean fromQuery;

    Params(Map<String, ?> values, boolean fromQuery) {
        this.values = values;
        this.fromQuery = fromQuery;
    }

    public boolean has(String name) {
        return values.get(name) != null;
    }

    public String string(String name) {
        if (required(name) instanceof String text) {
            return text;
        }
        throw mustBe(name, "a string");
    }

    public String string(String name, String fallback) {
        return has(name) ? string(name) : fallback;
    }

    /** One of {@code choices}, of which the first is the default. */
    public String choice(String name, String... choices) {
        String value = string(name, choices[0]);
        if (!List.of(choices).contains(value)) {
            throw mustBe(name, "one of " + String.join(", ", choices));
        }
        return value;
    }

    public boolean bool(String name, boolean fallback) {
        if (!has(name)) {
            return fallback;
        }
        if (values.get(name) instanceof Boolean value) {
            return value;
        }
        if (fromQuery && string(name).matches("true|false")) {
            return Boolean.parseBoolean(string(name));
        }
        throw mustBe(name, "true or false");
    }

    public double real(String name) {
        Object value = required(name);
        if (fromQuery && ((String) value).matches("-?\\d{1,15}(\\.\\d+)?")) {
            value = Double.valueOf((String) value);
        }
        if (value instanceof Double number && !number.isInfinite()) {
            return number;
        }
        throw mustBe(name, "a number");
    }

    public long whole(String name, long minimum, long maximum) {
        Object value = required(name);
        if (fromQuery && ((String) value).matches("-?\\d{1,15}")) {
            value = Double.valueOf((String) value);
        }
        if (!(value instanceof Double number) || number != Math.rint(number)) {
            throw mustBe(name, "an integer");
        }
        if (number < minimum || number > maximum) {
            throw mustBe(name, "from " + minimum + " to " + maximum);
        }
        return number.longValue();
    }

    public int integer(String name) {
        return (int) whole(name, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public int integer(String name, int fallback) {
        return has(name) ? integer(name) : fallback;
    }

    public int integer(String name, int fallback, int minimum, int maximum) {
        return has(name) ? (int) whole(name, minimum, maximum) : fallback;
    }

    /** A size that the mcdev_probe mod pulls into range and does not refuse. */
    public int clamped(String name, int fallback, int minimum, int maximum) {
        return Math.max(minimum, Math.min(maximum, integer(name, fallback)));
    }

    /** Numbers given as an array in the order of {@code keys}, or as an object with those keys. */
    public double[] tuple(String name, String... keys) {
        Object value = required(name);
        double[] numbers = new double[keys.length];
        for (int i = 0; i < keys.length; i++) {
            Object member = null;
            if (value instanceof Map<?, ?> object) {
                member = object.get(keys[i]);
            } else if (value instanceof List<?> array && array.size() == keys.length) {
                member = array.get(i);
            }
            if (!(member instanceof Double number) || number.isInfinite()) {
                throw mustBe(name, "the numbers [" + String.join(", ", keys) + "]");
            }
            numbers[i] = number;
        }
        return numbers;
    }

    public List<String> strings(String name) {
        if (!(required(name) instanceof List<?> array)) {
            throw mustBe(name, "an array of strings");
        }
        List<String> strings = new ArrayList<>();
        for (Object element : array) {
            if (!(element instanceof String text)) {
                throw mustBe(name, "an array of strings");
            }
            strings.add(text);
        }
        return strings;
    }

    private Object required(String name) {
        if (!has(name)) {
            throw ApiError.badRequest(name + " is missing");
        }
        return values.get(name);
    }

    private static ApiError mustBe(String name, String what) {
        return ApiError.badRequest(name + " must be " + what);
    }
}
