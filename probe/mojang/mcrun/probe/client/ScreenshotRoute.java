package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import mcrun.probe.names.Ref;

/** The last frame. The game's own screenshot key is not used, since it writes to the chat. */
final class ScreenshotRoute {
    private static final int PNG_WIDTH_OFFSET = 16;
    private static final int PNG_HEIGHT_OFFSET = 20;

    private final Client client;

    ScreenshotRoute(Client client) {
        this.client = client;
    }

    void register() {
        client.addSlow("/screenshot", request -> {
            boolean isFile = request.query().choice("as", "file", "png").equals("file");
            byte[] png = take();
            return isFile ? save(png) : png;
        });
    }

    private byte[] take() throws Exception {
        CompletableFuture<Object> taken = new CompletableFuture<>();
        client.now(() -> {
            Ref game = client.minecraft;
            Ref frame = client
                    .holder("GameRenderer.mainRenderTarget", game, game.get("gameRenderer"))
                    .call("mainRenderTarget");
            Consumer<Object> receiver = taken::complete;
            return client.type("Screenshot").call("takeScreenshot", frame, receiver);
        });
        // The graphics card hands the pixels over some frames later.
        client.require("give its picture", taken::isDone);
        Path file = Files.createTempFile("mcrun-", ".png");
        try (AutoCloseable image = (AutoCloseable) taken.get()) {
            client.names.of(image).call("writeToFile", file);
            return Files.readAllBytes(file);
        } finally {
            Files.delete(file);
        }
    }

    private Object save(byte[] png) throws IOException {
        File game = (File) client.minecraft.get("gameDirectory").value();
        Path folder = Files.createDirectories(game.toPath().resolve("screenshots"));
        Path file = Files.write(Files.createTempFile(folder, "mcrun-", ".png"), png);
        ByteBuffer header = ByteBuffer.wrap(png);
        return object("width", header.getInt(PNG_WIDTH_OFFSET),
                "height", header.getInt(PNG_HEIGHT_OFFSET), "file", file.getFileName(),
                "path", file.toAbsolutePath(), "exists", true, "size", png.length);
    }
}
