package mcrun.proxy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Map;

/** A chat component as packets carry it: an NBT tag without a name. */
record Text(byte[] nbt) {
    private static final int END = 0;
    private static final int BYTE = 1;
    private static final int STRING = 8;
    private static final int LIST = 9;
    private static final int COMPOUND = 10;

    private interface Content {
        void write(DataOutputStream out) throws IOException;
    }

    private static Text build(int type, Content content) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.write(type);
            content.write(out);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        return new Text(bytes.toByteArray());
    }

    static Text of(String plain) {
        return build(STRING, out -> out.writeUTF(plain));
    }

    /** Some words of the proxy's, and then a backend's. */
    static Text of(String plain, Text then) {
        return build(COMPOUND, out -> {
            of(plain).writeField(out, "text");
            listOf(then).writeField(out, "extra");
            out.write(END);
        });
    }

    /** A kick during login is still JSON. */
    static Text ofJson(String json) {
        return of(JsonParser.parseString(json));
    }

    private static Text of(JsonElement json) {
        if (json.isJsonArray()) {
            return listOf(json.getAsJsonArray().asList().stream()
                    .map(Text::asCompound)
                    .toArray(Text[]::new));
        } else if (json instanceof JsonObject object) {
            return build(COMPOUND, out -> {
                for (Map.Entry<String, JsonElement> field : object.entrySet()) {
                    of(field.getValue()).writeField(out, field.getKey());
                }
                out.write(END);
            });
        }
        return json.getAsJsonPrimitive().isBoolean()
                ? build(BYTE, out -> out.writeBoolean(json.getAsBoolean()))
                : of(json.getAsString());
    }

    /** The elements of a list must be of one type. */
    private static Text asCompound(JsonElement json) {
        return json.isJsonObject() ? of(json) : of("", of(json));
    }

    private static Text listOf(Text... elements) {
        return build(LIST, out -> {
            out.write(elements.length == 0 ? END : elements[0].nbt[0]);
            out.writeInt(elements.length);
            for (Text element : elements) {
                element.writePayload(out);
            }
        });
    }

    private void writeField(DataOutputStream out, String name) throws IOException {
        out.write(nbt[0]);
        out.writeUTF(name);
        writePayload(out);
    }

    private void writePayload(DataOutputStream out) throws IOException {
        out.write(nbt, 1, nbt.length - 1);
    }
}
