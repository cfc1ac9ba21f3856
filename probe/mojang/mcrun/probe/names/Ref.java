package mcrun.probe.names;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * A value of the game, or one of its classes. Members are reached by their keys in the name
 * table: {@code server.call("getPlayerList").call("getPlayers").list()}. A {@code Ref} given as an
 * argument stands for its value.
 */
public final class Ref {
    private final Names names;
    private final Object value;
    private final boolean isClass;

    Ref(Names names, Object value, boolean isClass) {
        this.names = names;
        this.value = value;
        this.isClass = isClass;
    }

    /** Calls a method or a constructor, or reads a field. What the game throws passes through. */
    public Ref call(String key, Object... arguments) {
        Object[] values = Arrays.stream(arguments).map(Ref::unwrap).toArray();
        try {
            return names.of(switch (member(key)) {
                case Method method -> method.invoke(value, values);
                case Constructor<?> constructor -> constructor.newInstance(values);
                case Unlisted unlisted -> unlisted.call(value, values);
                case Object field -> ((Field) field).get(value);
            });
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault
                    ? fault : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public Ref get(String key) {
        return call(key);
    }

    public void set(String key, Object to) {
        try {
            switch (member(key)) {
                case Unlisted unlisted -> unlisted.set(value, unwrap(to));
                case Object field -> ((Field) field).set(value, unwrap(to));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public Ref create(Object... arguments) {
        return call("new", arguments);
    }

    /** The constant of this enum that has the name, in any letter case. */
    public Ref constant(String name) {
        return Arrays.stream(((Class<?>) value).getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(name))
                .map(names::of)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(value + " has no " + name));
    }

    /**
     * An object of this interface, with the given methods by their keys. Others keep their default
     * bodies, or give nothing, false or null.
     */
    public Ref implement(Map<String, Function<List<Ref>, Object>> methods) {
        return implement(names.of(null), methods);
    }

    /** As the other {@code implement}, but {@code original} answers for the methods not given. */
    public Ref implement(Ref original, Map<String, Function<List<Ref>, Object>> methods) {
        Class<?> type = (Class<?>) value;
        Map<Object, Function<List<Ref>, Object>> bodies = new HashMap<>();
        methods.forEach((key, body) -> bodies.put(names.member(type, false, key), body));
        return proxy(original, bodies);
    }

    /** An object of this interface, which has one abstract method. */
    public Ref lambda(Function<List<Ref>, Object> body) {
        Method only = Arrays.stream(((Class<?>) value).getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .findFirst()
                .orElseThrow();
        return proxy(names.of(null), Map.of(only, body));
    }

    private Ref proxy(Ref original, Map<Object, Function<List<Ref>, Object>> bodies) {
        Class<?> type = (Class<?>) value;
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (bodies.containsKey(method)) {
                Object[] given = arguments == null ? new Object[0] : arguments;
                return unwrap(bodies.get(method).apply(
                        Arrays.stream(given).map(names::of).toList()));
            }
            if (!original.isNull() && method.getDeclaringClass() != Object.class) {
                try {
                    return method.invoke(original.value, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            }
            return method.isDefault()
                    ? InvocationHandler.invokeDefault(proxy, method, arguments)
                    : plainAnswer(proxy, method, arguments);
        };
        return names.of(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** Whether the value is of a class of the table. It is of none that the game lacks. */
    public boolean is(String classId) {
        return names.has(classId) && names.classOf(classId).isInstance(value);
    }

    public boolean isNull() {
        return value == null;
    }

    public Object value() {
        return value;
    }

    public boolean bool() {
        return (Boolean) value;
    }

    public Number number() {
        return (Number) value;
    }

    public int integer() {
        return number().intValue();
    }

    public double real() {
        return number().doubleValue();
    }

    /** Null stays null. */
    public String string() {
        return value == null ? null : value.toString();
    }

    /** Empty for null and for an empty {@link Optional}. */
    public Optional<Ref> optional() {
        return (value instanceof Optional<?> given ? given : Optional.ofNullable(value))
                .map(names::of);
    }

    /** A copy of the elements of an iterable or an array. */
    public List<Ref> list() {
        Iterable<?> elements =
                value instanceof Object[] array ? Arrays.asList(array) : (Iterable<?>) value;
        List<Ref> list = new ArrayList<>();
        elements.forEach(element -> list.add(names.of(element)));
        return list;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ref ref && Objects.equals(value, ref.value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }

    private Object member(String key) {
        Objects.requireNonNull(value, () -> "the game gave null, which has no " + key);
        return names.member(isClass ? (Class<?>) value : value.getClass(), isClass, key);
    }

    private static Object unwrap(Object argument) {
        return argument instanceof Ref ref ? ref.value : argument;
    }

    private static Object plainAnswer(Object proxy, Method method, Object[] arguments) {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "mcrun";
            default -> method.getReturnType() == boolean.class ? false : null;
        };
    }
}
