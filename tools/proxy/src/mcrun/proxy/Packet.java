package mcrun.proxy;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A packet that has arrived. Reading past its end throws. */
final class Packet {
    final int id;
    /** From the id on. */
    final byte[] bytes;
    /** As it came, if that was compressed: passing it on then costs no second compression. */
    final byte[] deflated;

    private final ByteBuffer rest;

    Packet(byte[] bytes, byte[] deflated) {
        this.bytes = bytes;
        this.deflated = deflated;
        rest = ByteBuffer.wrap(bytes);
        id = varInt();
    }

    int varInt() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte next = rest.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("a varint is too long");
    }

    long int64() {
        return rest.getLong();
    }

    byte[] take(int count) {
        if (count > rest.remaining()) {
            throw new IllegalArgumentException("packet " + id + " is too short");
        }
        byte[] taken = new byte[count];
        rest.get(taken);
        return taken;
    }

    byte[] takeRest() {
        return take(rest.remaining());
    }

    String string() {
        return new String(take(varInt()), StandardCharsets.UTF_8);
    }

    void expectEnd() {
        if (rest.hasRemaining()) {
            throw new IllegalArgumentException("packet " + id + " is too long");
        }
    }
}
