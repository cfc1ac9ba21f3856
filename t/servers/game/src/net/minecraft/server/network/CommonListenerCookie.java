package net.minecraft.server.network;

import com.mojang.authlib.GameProfile;

public record CommonListenerCookie(GameProfile gameProfile, boolean transferred) {
    public static CommonListenerCookie createInitial(GameProfile profile, boolean transferred) {
        return new CommonListenerCookie(profile, transferred);
    }
}
