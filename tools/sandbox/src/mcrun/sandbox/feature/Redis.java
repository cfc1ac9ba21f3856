package mcrun.sandbox.feature;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** A Redis on this machine, for values of one line of ASCII. Each call has its own connection. */
record Redis(int port, String password) {
    private static final int TIMEOUT_MILLISECONDS = 3000;

    /** Null where Redis says nil. */
    String call(String... words) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress("127.0.0.1", port), TIMEOUT_MILLISECONDS);
            socket.setSoTimeout(TIMEOUT_MILLISECONDS);
            String requests = request("AUTH", password) + request(words);
            socket.getOutputStream().write(requests.getBytes(StandardCharsets.US_ASCII));
            var replies = new BufferedReader(
                    new InputStreamReader(socket.getInputStream(), StandardCharsets.US_ASCII));
            reply(replies);
            return reply(replies);
        }
    }

    private static String request(String... words) {
        StringBuilder request = new StringBuilder("*" + words.length + "\r\n");
        for (String word : words) {
            request.append("$" + word.length() + "\r\n" + word + "\r\n");
        }
        return request.toString();
    }

    private static String reply(BufferedReader replies) throws IOException {
        String line = replies.readLine();
        if (line == null || line.startsWith("-")) {
            throw new IOException(line == null ? "Redis hung up" : line.substring(1));
        } else if (line.startsWith("$")) {
            return line.equals("$-1") ? null : replies.readLine();
        }
        return line.substring(1);
    }
}
