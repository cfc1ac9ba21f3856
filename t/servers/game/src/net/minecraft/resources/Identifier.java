package net.minecraft.resources;

public record Identifier(String namespace, String path) {
    public static Identifier tryParse(String text) {
        if (!text.matches("([a-z0-9_.-]+:)?[a-z0-9_./-]*")) {
            return null;
        }
        int colon = text.indexOf(':');
        String namespace = colon < 0 ? "minecraft" : text.substring(0, colon);
        return new Identifier(namespace, text.substring(colon + 1));
    }

    @Override
    public String toString() {
        return namespace + ":" + path;
    }
}
