package net.minecraft.util.context;

public class ContextMap {}
