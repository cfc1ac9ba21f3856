package mcrun.probe.names;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mcrun.probe.names.Name.Kind;
import mcrun.probe.names.Shape.Member;

/** The classes of a running game. Looking at one does not initialise it. */
record LoadedClasses(ClassLoader loader) implements Shape.Source {
    /** Null if it is absent, or if its loader refuses it on this side. */
    Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError | RuntimeException e) {
            return null;
        }
    }

    @Override
    public Shape find(String name) {
        Class<?> type = load(name);
        if (type == null) {
            return null;
        }
        List<String> supertypes = new ArrayList<>();
        if (type.getSuperclass() != null) {
            supertypes.add(type.getSuperclass().getName());
        }
        Arrays.stream(type.getInterfaces()).map(Class::getName).forEach(supertypes::add);

        List<Member> members = new ArrayList<>();
        attempt(() -> Arrays.stream(type.getDeclaredFields()).forEach(it -> members.add(of(it))));
        attempt(() -> Arrays.stream(type.getDeclaredMethods()).forEach(it -> members.add(of(it))));
        attempt(() -> Arrays.stream(type.getDeclaredConstructors())
                .forEach(it -> members.add(of(it))));
        return new Shape(name, supertypes, members);
    }

    /** Listing fails as a whole if one member mentions a class that this side lacks. */
    private static void attempt(Runnable listing) {
        try {
            listing.run();
        } catch (LinkageError | RuntimeException e) {
            // Its members count as missing, which turns off the routes that need them.
        }
    }

    private static Member of(Field field) {
        Kind kind = Modifier.isStatic(field.getModifiers()) ? Kind.STATIC_FIELD : Kind.FIELD;
        return new Member(kind, field.getName(), List.of(), field);
    }

    private static Member of(Method method) {
        Kind kind = Modifier.isStatic(method.getModifiers()) ? Kind.STATIC_METHOD : Kind.METHOD;
        return new Member(kind, method.getName(), parameters(method), method);
    }

    private static Member of(Constructor<?> constructor) {
        return new Member(Kind.NEW, "new", parameters(constructor), constructor);
    }

    private static List<String> parameters(Executable executable) {
        return Arrays.stream(executable.getParameterTypes()).map(Class::getTypeName).toList();
    }
}
