package net.minecraft.server.level;

public record ClientInformation(String language) {
    public static ClientInformation createDefault() {
        return new ClientInformation("en_us");
    }
}
