package mcrun.proxy;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** Builds a packet, field by field. */
final class Writer {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    static Writer packet(int id) {
        return new Writer().varInt(id);
    }

    Writer varInt(int value) {
        int rest = value;
        while (rest >>> 7 != 0) {
            out.write(rest & 0x7F | 0x80);
            rest >>>= 7;
        }
        out.write(rest);
        return this;
    }

    Writer bytes(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    Writer bool(boolean value) {
        return varInt(value ? 1 : 0);
    }

    Writer int16(int value) {
        return bytes(ByteBuffer.allocate(Short.BYTES).putShort((short) value).array());
    }

    Writer int64(long value) {
        return bytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    Writer uuid(UUID id) {
        return int64(id.getMostSignificantBits()).int64(id.getLeastSignificantBits());
    }

    Writer string(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return varInt(bytes.length).bytes(bytes);
    }

    byte[] toBytes() {
        return out.toByteArray();
    }
}
