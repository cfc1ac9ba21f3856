package org.quiltmc.loader.api;

public final class QuiltLoader {}
