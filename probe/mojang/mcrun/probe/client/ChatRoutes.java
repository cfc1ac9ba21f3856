package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** What the player says, and what it has been told. */
final class ChatRoutes {
    /** A longer message would end the connection. */
    private static final int MAX_CHAT_LENGTH = 256;

    private final Client client;

    ChatRoutes(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/command", body -> {
            String command = said(body, "cmd").replaceFirst("^/", "");
            send("sendCommand", command);
            return object("sent", true, "cmd", command);
        });
        client.addPost("/chat/send", this::chat);
        client.add("/chat/tail",
                request -> tail(request.query().integer("n", 30, 1, Integer.MAX_VALUE)));
    }

    /** Oldest first. */
    static List<Ref> messages(Client client) {
        return client.hud().call("getChat").get("allMessages").list().reversed();
    }

    static String line(Ref message) {
        return Client.text(message.call("content"));
    }

    private Map<String, Object> chat(Params body) throws InterruptedException {
        String message = said(body, "message");
        boolean isCommand = message.startsWith("/");
        if (!isCommand && message.length() > MAX_CHAT_LENGTH) {
            throw ApiError.badRequest(
                    "message must have at most " + MAX_CHAT_LENGTH + " characters");
        }
        send(isCommand ? "sendCommand" : "sendChat", message.substring(isCommand ? 1 : 0));
        return object("sent", message, "via", isCommand ? "command" : "chat");
    }

    private static String said(Params body, String name) {
        if (body.string(name).isBlank()) {
            throw ApiError.badRequest(name + " is blank");
        }
        return body.string(name);
    }

    private void send(String how, String text) throws InterruptedException {
        client.now(() -> client.player().get("connection").call(how, text));
    }

    private Object tail(int count) {
        List<Ref> all = messages(client);
        List<String> lines =
                all.stream().skip(Math.max(0, all.size() - count)).map(ChatRoutes::line).toList();
        boolean isBarShown =
                client.names.has("action-bar")
                        && client.hud().get("overlayMessageTime").integer() > 0;
        return object("count", lines.size(), "lines", lines,
                "last", lines.isEmpty() ? null : lines.getLast(), "text", String.join("\n", lines),
                "actionbar", isBarShown
                        ? Client.text(client.hud().get("overlayMessageString")) : null);
    }
}
