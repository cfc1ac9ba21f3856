package mcrun.probe.names;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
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
        boolean isWhole = list(members, type::getDeclaredFields, LoadedClasses::of)
                & list(members, type::getDeclaredMethods, LoadedClasses::of)
                & list(members, type::getDeclaredConstructors, LoadedClasses::of);
        if (!isWhole) {
            // They come last, so that what reflection did give is preferred.
            members.addAll(unlisted(type));
        }
        return new Shape(name, supertypes, members);
    }

    private static <T> boolean list(
            List<Member> members, Supplier<T[]> listing, Function<T, Member> describe) {
        try {
            Arrays.stream(listing.get()).map(describe).forEach(members::add);
            return true;
        } catch (LinkageError | RuntimeException e) {
            return false;
        }
    }

    /** Without the class's file they count as missing, which turns off their routes. */
    private List<Member> unlisted(Class<?> type) {
        String path = type.getName().replace('.', '/') + ".class";
        try (InputStream file = loader.getResourceAsStream(path)) {
            List<Member> declared = file == null
                    ? List.of() : ClassFiles.shape(type.getName(), file.readAllBytes()).members();
            return declared.stream().map(it -> new Member(it.kind(), it.name(), it.parameters(),
                    new Unlisted(type, it.kind(), it.name(), (String) it.handle()))).toList();
        } catch (IOException | IllegalArgumentException e) {
            return List.of();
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
