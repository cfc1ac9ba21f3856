package com.mojang.serialization;

public interface Decoder<A> {
    <T> DataResult<A> parse(DynamicOps<T> ops, T input);
}
