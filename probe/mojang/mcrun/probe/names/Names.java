package mcrun.probe.names;

import java.lang.reflect.AccessibleObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Routes;
import mcrun.probe.names.Name.Kind;
import mcrun.probe.names.Resolver.Found;

/** The way into a running game. Only what stands in the name table can be reached through it. */
public final class Names {
    private record Use(Class<?> receiver, boolean onClass, String key) {}

    private record Reached(Name name, Object handle) {}

    private static final boolean IS_AUDITED = Boolean.getBoolean("mcrun.probe.audit");
    private static final ScopedValue<String> ROUTE = ScopedValue.newInstance();

    private final Map<Use, Reached> members = new ConcurrentHashMap<>();
    private final Map<String, Boolean> presence = new ConcurrentHashMap<>();
    private final Map<String, Class<?>> types = new ConcurrentHashMap<>();
    private final Table table;
    private final LoadedClasses classes;
    private final Resolver resolver;

    /**
     * @param side "server" or "client"
     * @param loader that of the game's classes
     */
    public Names(String side, ClassLoader loader) {
        table = new Table(side);
        classes = new LoadedClasses(loader);
        resolver = new Resolver(table, classes);
    }

    public Ref of(Object value) {
        return new Ref(this, value, false);
    }

    /** A class, for its constructors and static members. */
    public Ref type(String id) {
        return new Ref(this, classOf(id), true);
    }

    /** Whether the game has all of a route, a group or a name such as {@code Entity.getId}. */
    public boolean has(String subject) {
        return presence.computeIfAbsent(subject, _ -> resolver.missing(subject).isEmpty());
    }

    /** Throws the 501 that names what the game lacks of a route, a group or a name. */
    public void require(String subject) {
        if (!has(subject)) {
            throw new ApiError(Code.UNSUPPORTED, lack(subject));
        }
    }

    /** Whether a value is of the class in which this game has a member that has moved. */
    public boolean isMemberOf(String id, Ref value) {
        require(id);
        return ownerOf(table.find(id)).isInstance(value.value());
    }

    /** How many arguments the form of a name takes that this game has. */
    public int arity(String id) {
        require(id);
        return resolver.resolve(table.find(id)).orElseThrow().member().parameters().size();
    }

    /** Withdraws each route of the table for which a name is missing. */
    public void withdrawBroken(Routes routes) {
        for (String path : table.sections()) {
            if (path.startsWith("/")) {
                withdrawUnless(path, routes, path);
            }
        }
    }

    public void withdrawUnless(String subject, Routes routes, String path) {
        if (!has(subject)) {
            routes.unsupported(lack(subject), path);
        }
    }

    public ClassLoader loader() {
        return classes.loader();
    }

    /**
     * Runs a route's handler. Tests set the property {@code mcrun.probe.audit}, and it then fails
     * if it uses a name that the table gives to other routes only.
     */
    public Object serving(String path, ScopedValue.CallableOp<Object, Exception> handler)
            throws Exception {
        return IS_AUDITED ? ScopedValue.where(ROUTE, path).call(handler) : handler.call();
    }

    Class<?> classOf(String id) {
        require(id);
        return types.computeIfAbsent(
                id, _ -> classes.load(resolver.resolve(table.find(id)).orElseThrow().owner()));
    }

    Object member(Class<?> receiver, boolean onClass, String key) {
        Reached reached = members.computeIfAbsent(new Use(receiver, onClass, key), this::choose);
        if (ROUTE.isBound()) {
            List<String> routes = table.routesOf(reached.name());
            if (!routes.isEmpty() && !routes.contains(ROUTE.get()) && !routes.contains("/status")) {
                throw new AssertionError(ROUTE.get() + " also needs " + reached.name().id());
            }
        }
        return reached.handle();
    }

    /** Of the rows with the key, the one whose owner is nearest to the receiver's class. */
    private Reached choose(Use use) {
        Name chosen = null;
        Class<?> nearest = null;
        for (Name name : table.names()) {
            Class<?> owner = !name.isClass() && name.key().equals(use.key()) ? ownerOf(name) : null;
            if (owner != null && owner.isAssignableFrom(use.receiver())
                    && isOnClass(name) == use.onClass()
                    && (nearest == null || nearest.isAssignableFrom(owner))) {
                chosen = name;
                nearest = owner;
            }
        }
        if (chosen == null) {
            throw new IllegalArgumentException(
                    "the name table has no " + use.key() + " for " + use.receiver().getName());
        }
        require(chosen.id());
        Object handle = resolver.resolve(chosen).orElseThrow().member().handle();
        if (handle instanceof AccessibleObject listed && !listed.trySetAccessible()) {
            throw new ApiError(Code.UNSUPPORTED, "this game keeps " + chosen + " out of reach");
        }
        return new Reached(chosen, handle);
    }

    private Class<?> ownerOf(Name name) {
        Optional<Found> found = resolver.resolve(name)
                .or(() -> resolver.resolve(table.find(name.forms().getFirst().owner())));
        return found.map(it -> classes.load(it.owner())).orElse(null);
    }

    private static boolean isOnClass(Name name) {
        return !List.of(Kind.METHOD, Kind.FIELD).contains(name.forms().getFirst().kind());
    }

    private String lack(String subject) {
        return resolver.missing(subject).stream()
                .map(Name::toString)
                .collect(Collectors.joining("; ", "this game lacks ", ""));
    }
}
