package mcrun.probe.names;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import mcrun.probe.names.Name.Kind;

/**
 * A member that reflection cannot give. Java lists all of a class's methods or none, and none if a
 * mod has added one that mentions a class which this side lacks. The same holds for fields.
 */
record Unlisted(Class<?> owner, Kind kind, String name, String descriptor) {
    Object call(Object receiver, Object[] arguments) throws ReflectiveOperationException {
        Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        return invoke(switch (kind) {
            case NEW -> lookup.findConstructor(owner, signature(descriptor));
            case METHOD -> lookup.findVirtual(owner, name, signature(descriptor)).bindTo(receiver);
            case STATIC_METHOD -> lookup.findStatic(owner, name, signature(descriptor));
            case FIELD -> lookup.findGetter(owner, name, fieldType()).bindTo(receiver);
            case STATIC_FIELD -> lookup.findStaticGetter(owner, name, fieldType());
            case CLASS -> throw new IllegalStateException("a class is no member");
        }, arguments);
    }

    void set(Object receiver, Object to) throws ReflectiveOperationException {
        Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        invoke(lookup.findSetter(owner, name, fieldType()), new Object[] {receiver, to});
    }

    private static Object invoke(MethodHandle handle, Object[] arguments)
            throws InvocationTargetException {
        try {
            return handle.asFixedArity().invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    private Class<?> fieldType() {
        return signature("()" + descriptor).returnType();
    }

    private MethodType signature(String text) {
        return MethodType.fromMethodDescriptorString(text, owner.getClassLoader());
    }
}
