package mcrun.probe.names;

import java.lang.classfile.AccessFlags;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.stream.Stream;
import mcrun.probe.names.Name.Kind;
import mcrun.probe.names.Shape.Member;

/** Reads what a class declares from its file, which loads none of the types that it mentions. */
final class ClassFiles {
    private ClassFiles() {}

    /** The handle of each member is its descriptor. */
    static Shape shape(String name, byte[] file) {
        ClassModel model = ClassFile.of().parse(file);
        List<String> supertypes =
                Stream.concat(model.superclass().stream(), model.interfaces().stream())
                        .map(ClassEntry::asSymbol).map(ClassFiles::nameOf).toList();
        return new Shape(name, supertypes, Stream.concat(
                model.fields().stream().map(ClassFiles::of),
                model.methods().stream().map(ClassFiles::of)).toList());
    }

    private static Member of(FieldModel field) {
        Kind kind = isStatic(field.flags()) ? Kind.STATIC_FIELD : Kind.FIELD;
        return new Member(kind, field.fieldName().stringValue(), List.of(),
                field.fieldType().stringValue());
    }

    private static Member of(MethodModel method) {
        String name = method.methodName().stringValue();
        List<String> parameters =
                method.methodTypeSymbol().parameterList().stream().map(ClassFiles::nameOf).toList();
        String descriptor = method.methodType().stringValue();
        if (name.equals("<init>")) {
            return new Member(Kind.NEW, "new", parameters, descriptor);
        }
        Kind kind = isStatic(method.flags()) ? Kind.STATIC_METHOD : Kind.METHOD;
        return new Member(kind, name, parameters, descriptor);
    }

    private static boolean isStatic(AccessFlags flags) {
        return flags.has(AccessFlag.STATIC);
    }

    /** As {@link Class#getTypeName} gives it. */
    private static String nameOf(ClassDesc type) {
        if (type.isArray()) {
            return nameOf(type.componentType()) + "[]";
        }
        return (type.packageName().isEmpty() ? "" : type.packageName() + ".") + type.displayName();
    }
}
