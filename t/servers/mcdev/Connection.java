package mcdev;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;
import java.util.zip.InflaterInputStream;

/** Just enough of the 26.2 protocol to stay on a server. The ids are Minestom's. */
final class Connection {
    private static final int PROTOCOL = 776;
    private static final int TAG_STRING = 8;

    private final Socket socket = new Socket();
    private final String player;
    private final Runnable onJoin;
    private String state = "login";
    private boolean compressed;
    private boolean joined;

    Connection(String player, Runnable onJoin) {
        this.player = player;
        this.onJoin = onJoin;
    }

    void close() throws IOException {
        socket.close();
    }

    /** Returns why it ended. */
    String play(String host, int port) {
        try (socket) {
            socket.connect(new InetSocketAddress(host, port));
            socket.setTcpNoDelay(true);
            UUID id = UUID.nameUUIDFromBytes(utf8("OfflinePlayer:" + player));
            send(0, varInt(PROTOCOL), string(host),
                    ByteBuffer.allocate(2).putShort((short) port).array(), varInt(2));
            send(0, string(player), ByteBuffer.allocate(16).putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits()).array());
            String reason = null;
            while (reason == null) {
                reason = handle(receive());
            }
            return reason;
        } catch (IOException e) {
            return e instanceof EOFException ? "Disconnected" : e.getMessage();
        }
    }

    private String handle(DataInputStream packet) throws IOException {
        switch (state + " " + readVarInt(packet)) {
            case "login 0" -> {
                return new String(packet.readNBytes(readVarInt(packet)), StandardCharsets.UTF_8);
            }
            case "configuration 2", "play 32" -> {
                return readText(packet);
            }
            case "login 2" -> acknowledge("configuration");
            case "login 3" -> compressed = true;
            case "configuration 3" -> acknowledge("play");
            case "configuration 4" -> send(4, packet.readAllBytes());
            case "configuration 14" -> send(7, packet.readAllBytes());
            case "play 44" -> send(28, packet.readAllBytes());
            case "play 72" -> {
                send(0, varInt(readVarInt(packet)));
                if (!joined) {
                    joined = true;
                    onJoin.run();
                }
            }
            default -> {}
        }
        return null;
    }

    private void acknowledge(String nextState) throws IOException {
        send(3);
        state = nextState;
    }

    /** A bare string, or the strings with which a compound begins. */
    private static String readText(DataInputStream packet) throws IOException {
        if (packet.read() == TAG_STRING) {
            return packet.readUTF();
        }
        String text = "";
        while (packet.read() == TAG_STRING) {
            String key = packet.readUTF();
            String value = packet.readUTF();
            text = key.equals("text") || key.equals("translate") ? value : text;
        }
        return text;
    }

    private DataInputStream receive() throws IOException {
        InputStream wire = socket.getInputStream();
        InputStream frame = new ByteArrayInputStream(wire.readNBytes(readVarInt(wire)));
        boolean deflated = compressed && readVarInt(frame) > 0;
        return new DataInputStream(deflated ? new InflaterInputStream(frame) : frame);
    }

    private void send(int id, byte[]... fields) throws IOException {
        byte[] body = join(compressed ? varInt(0) : new byte[0], varInt(id), join(fields));
        socket.getOutputStream().write(join(varInt(body.length), body));
    }

    private static int readVarInt(InputStream input) throws IOException {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = input.read();
            if (next < 0) {
                throw new EOFException();
            }
            value |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    private static byte[] varInt(int value) {
        return value >>> 7 == 0
                ? new byte[] {(byte) value}
                : join(new byte[] {(byte) (value | 0x80)}, varInt(value >>> 7));
    }

    private static byte[] string(String text) {
        return join(varInt(utf8(text).length), utf8(text));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(whole::writeBytes);
        return whole.toByteArray();
    }
}
