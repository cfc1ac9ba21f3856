package mcrun.sandbox;

import net.kyori.adventure.nbt.BinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Result;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.registry.RegistryTranscoder;

/** Game objects to and from the NBT that commands and blocks hold. */
public final class Data {
    private Data() {}

    public static <T> Result<T> decode(Codec<T> codec, BinaryTag tag) {
        try {
            return codec.decode(transcoder(), tag);
        } catch (RuntimeException e) {
            return new Result.Error<>(String.valueOf(e.getMessage()));
        }
    }

    static <T> BinaryTag encode(Codec<T> codec, T value) {
        return codec.encode(transcoder(), value).orElseThrow();
    }

    private static Transcoder<BinaryTag> transcoder() {
        return new RegistryTranscoder<>(Transcoder.NBT, MinecraftServer.process());
    }
}
