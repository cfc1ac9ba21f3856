package rcon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;

/**
 * One RCON connection, with the quirks of the game's server:
 *
 * <ul>
 *   <li>It reads at most 1460 bytes, and hangs up unless they are exactly one packet.
 *   <li>A reply goes out in packets of 4096 characters, with nothing to mark the last.
 *   <li>A wrong password, and a command before the right one, are answered under the id -1.
 *   <li>A packet of any other type is answered with "Unknown request".
 * </ul>
 *
 * <p>Three prefixes play a bad link: {@code dribble} sends the reply a byte at a time,
 * {@code drop} runs the command and hangs up, and {@code hold} waits for a {@code release}.
 */
final class Session implements Runnable {
    private static final int READ_SIZE = 1460;
    private static final int PIECE = 4096;
    private static final int HEADER = 12;
    private static final int REPLY = 0;
    private static final int COMMAND = 2;
    private static final int VERDICT = 2;
    private static final int LOGIN = 3;
    private static final Semaphore RELEASES = new Semaphore(0);

    private final Socket socket;
    private final String password;
    private final UnaryOperator<String> console;
    private boolean admitted;
    private boolean dribbling;

    Session(Socket socket, String password, UnaryOperator<String> console) {
        this.socket = socket;
        this.password = password;
        this.console = console;
    }

    @Override
    public void run() {
        byte[] bytes = new byte[READ_SIZE];
        try (socket) {
            socket.setTcpNoDelay(true);
            while (true) {
                int length = socket.getInputStream().read(bytes);
                ByteBuffer packet = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
                if (length < HEADER + 2 || packet.getInt() != length - Integer.BYTES) {
                    return;
                }
                answer(packet.getInt(), packet.getInt(),
                        new String(bytes, HEADER, length - HEADER - 2, UTF_8));
            }
        } catch (IOException _) {
            // The client has gone, or was dropped.
        }
    }

    private void answer(int id, int type, String text) throws IOException {
        if (type == LOGIN) {
            admitted = text.equals(password);
            send(admitted ? id : -1, VERDICT, "");
        } else if (type != COMMAND) {
            reply(id, "Unknown request " + Integer.toHexString(type));
        } else if (!admitted) {
            send(-1, VERDICT, "");
        } else {
            command(id, text);
        }
    }

    private void command(int id, String line) throws IOException {
        String[] words = line.split(" ", 2);
        dribbling = words[0].equals("dribble");
        switch (words[0]) {
            case "dribble" -> reply(id, console.apply(words[1]));
            case "drop" -> {
                console.apply(words[1]);
                socket.close();
            }
            case "hold" -> {
                RELEASES.acquireUninterruptibly();
                reply(id, console.apply(words[1]));
            }
            case "release" -> {
                RELEASES.release();
                reply(id, "");
            }
            default -> reply(id, console.apply(line));
        }
    }

    private void reply(int id, String text) throws IOException {
        int start = 0;
        do {
            send(id, REPLY, text.substring(start, Math.min(start + PIECE, text.length())));
            start += PIECE;
        } while (start < text.length());
    }

    private void send(int id, int type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        ByteBuffer packet = ByteBuffer.allocate(HEADER + body.length + 2);
        packet.order(ByteOrder.LITTLE_ENDIAN).putInt(packet.capacity() - Integer.BYTES)
                .putInt(id).putInt(type).put(body);
        int size = dribbling ? 1 : packet.capacity();
        for (int at = 0; at < packet.capacity(); at += size) {
            socket.getOutputStream().write(packet.array(), at, size);
        }
    }
}
