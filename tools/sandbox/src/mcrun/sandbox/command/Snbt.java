package mcrun.sandbox.command;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.ByteArrayBinaryTag;
import net.kyori.adventure.nbt.ByteBinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.DoubleBinaryTag;
import net.kyori.adventure.nbt.FloatBinaryTag;
import net.kyori.adventure.nbt.IntArrayBinaryTag;
import net.kyori.adventure.nbt.IntBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.LongArrayBinaryTag;
import net.kyori.adventure.nbt.LongBinaryTag;
import net.kyori.adventure.nbt.ShortBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;

/** NBT as {@code data get} prints it. */
final class Snbt {
    private Snbt() {}

    static String of(BinaryTag tag) {
        return switch (tag) {
            case ByteBinaryTag number -> number.value() + "b";
            case ShortBinaryTag number -> number.value() + "s";
            case IntBinaryTag number -> Integer.toString(number.value());
            case LongBinaryTag number -> number.value() + "L";
            case FloatBinaryTag number -> number.value() + "f";
            case DoubleBinaryTag number -> number.value() + "d";
            case StringBinaryTag string -> quoted(string.value());
            case ListBinaryTag list -> joined("[", list.stream().map(Snbt::of), "]");
            case ByteArrayBinaryTag bytes -> joined("[B; ",
                    IntStream.range(0, bytes.size()).mapToObj(i -> bytes.get(i) + "B"), "]");
            case IntArrayBinaryTag ints ->
                joined("[I; ", IntStream.of(ints.value()).mapToObj(Integer::toString), "]");
            case LongArrayBinaryTag longs ->
                joined("[L; ", LongStream.of(longs.value()).mapToObj(each -> each + "L"), "]");
            case CompoundBinaryTag compound -> joined("{", compound.keySet().stream().map(key ->
                    (key.matches("[\\w.+-]+") ? key : quoted(key)) + ": " + of(compound.get(key))),
                    "}");
            default -> throw new IllegalArgumentException(tag.toString());
        };
    }

    private static String joined(String opening, Stream<String> items, String closing) {
        return items.collect(Collectors.joining(", ", opening, closing));
    }

    /** In whichever quotes the text does not begin to use itself. */
    private static String quoted(String text) {
        String quote = text.matches("(?s)[^'\"]*\".*") ? "'" : "\"";
        String escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
                .replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
        return quote + escaped + quote;
    }
}
