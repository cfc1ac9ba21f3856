package launcher;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * Renames members, so that the game runs as before and the probe finds them no more.
 *
 * @param members each {@code Class.name}, or {@code Class.name/2} for the overload of that arity
 */
record Hider(List<String> members) {
    void copy(Path jar, Path copy) throws IOException {
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar));
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy));
                URLClassLoader game = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            ClassFile format = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                    ClassHierarchyResolver.ofResourceParsing(game).cached()));
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                byte[] bytes = in.readAllBytes();
                boolean isTouched = entry.getName().endsWith(".class") && mentionsOne(bytes);
                out.write(isTouched ? rewrite(format, format.parse(bytes)) : bytes);
            }
        }
    }

    private boolean mentionsOne(byte[] file) {
        String text = new String(file, StandardCharsets.ISO_8859_1);
        return members.stream().map(member -> member.split("[./]"))
                .anyMatch(parts -> text.contains(parts[0]) && text.contains(parts[1]));
    }

    private byte[] rewrite(ClassFile format, ClassModel type) {
        return format.transformClass(type, (copy, part) -> {
            switch (part) {
                case FieldModel field -> copy.withField(
                        name(type.thisClass(), field.fieldName(), 0),
                        field.fieldTypeSymbol(), it -> field.forEach(it));
                case MethodModel method -> copy.withMethod(
                        name(type.thisClass(), method.methodName(),
                                method.methodTypeSymbol().parameterCount()),
                        method.methodTypeSymbol(), method.flags().flagsMask(),
                        it -> it.transform(method, MethodTransform.transformingCode(this::use)));
                default -> copy.with(part);
            }
        });
    }

    private void use(CodeBuilder code, CodeElement step) {
        switch (step) {
            case FieldInstruction field -> code.fieldAccess(field.opcode(),
                    field.owner().asSymbol(), name(field.owner(), field.name(), 0),
                    field.typeSymbol());
            case InvokeInstruction call -> code.invoke(call.opcode(), call.owner().asSymbol(),
                    name(call.owner(), call.name(), call.typeSymbol().parameterCount()),
                    call.typeSymbol(), call.isInterface());
            default -> code.with(step);
        }
    }

    private String name(ClassEntry owner, Utf8Entry member, int arity) {
        String id = owner.asSymbol().displayName() + "." + member;
        return member + (members.contains(id) || members.contains(id + "/" + arity) ? "$" : "");
    }
}
