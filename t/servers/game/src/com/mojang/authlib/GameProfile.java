package com.mojang.authlib;

import java.util.UUID;

public record GameProfile(UUID id, String name) {}
