package mcrun.proxy;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;

/** One connection's frames and compression. One thread reads it; sending never waits. */
final class Wire {
    private static final int LENGTH_BITS = 21;
    private static final int LARGEST_PACKET = 8 << 20;
    private static final int BUFFER_SIZE = 32 << 10;
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final byte[] END = {};

    private final Socket socket;
    private final DataInputStream in;
    private final BlockingQueue<byte[]> outgoing = new LinkedBlockingQueue<>();
    private final Thread sender;
    private volatile int threshold = -1;

    Wire(Socket socket, int readTimeout) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(readTimeout);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_SIZE));
        sender = Thread.startVirtualThread(this::sendAll);
    }

    String peer() {
        return socket.getInetAddress().getHostAddress();
    }

    void compressFrom(int size) {
        threshold = size;
    }

    Packet read() throws IOException {
        byte[] frame = new byte[readLength()];
        in.readFully(frame);
        Packet outer = new Packet(frame, null);
        if (threshold < 0) {
            return outer;
        }
        // With compression on, a frame begins with the size of what is in it, or with 0.
        byte[] content = outer.takeRest();
        return outer.id == 0 ? new Packet(content, null) : inflate(content, outer.id);
    }

    private int readLength() throws IOException {
        int length = 0;
        for (int shift = 0; shift < LENGTH_BITS; shift += 7) {
            byte next = in.readByte();
            length |= (next & 0x7F) << shift;
            if (next >= 0) {
                return length;
            }
        }
        throw new IllegalArgumentException("a frame is too long");
    }

    private Packet inflate(byte[] deflated, int size) {
        if (size < threshold || size > LARGEST_PACKET) {
            throw new IllegalArgumentException("a compressed packet claims the size " + size);
        }
        try (Inflater inflater = new Inflater()) {
            byte[] bytes = new byte[size];
            inflater.setInput(deflated);
            if (inflater.inflate(bytes) != size) {
                throw new IllegalArgumentException("a compressed packet is too short");
            }
            return new Packet(bytes, deflated);
        } catch (DataFormatException e) {
            throw new IllegalArgumentException(e);
        }
    }

    void send(Writer packet) {
        send(new Packet(packet.toBytes(), null));
    }

    void send(Packet packet) {
        Writer frame = new Writer();
        if (threshold < 0) {
            frame.bytes(packet.bytes);
        } else if (packet.bytes.length < threshold) {
            frame.varInt(0).bytes(packet.bytes);
        } else {
            frame.varInt(packet.bytes.length)
                    .bytes(packet.deflated == null ? deflate(packet.bytes) : packet.deflated);
        }
        byte[] content = frame.toBytes();
        outgoing.add(new Writer().varInt(content.length).bytes(content).toBytes());
    }

    private static byte[] deflate(byte[] bytes) {
        var deflated = new ByteArrayOutputStream();
        try (var stream = new DeflaterOutputStream(deflated)) {
            stream.write(bytes);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return deflated.toByteArray();
    }

    private void sendAll() {
        try (socket;
                var out = new BufferedOutputStream(socket.getOutputStream(), BUFFER_SIZE)) {
            for (byte[] frame = outgoing.take(); frame != END; frame = outgoing.take()) {
                out.write(frame);
                if (outgoing.isEmpty()) {
                    out.flush();
                }
            }
        } catch (IOException | InterruptedException _) {
            // The socket is closed by now, which its reader notices.
        }
    }

    /** Closes the connection once all that was sent before has left. */
    void close() {
        outgoing.add(END);
    }

    void awaitClosed() {
        try {
            sender.join(PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
