package com.mojang.serialization;

public interface DynamicOps<T> {}
