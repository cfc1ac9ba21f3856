package net.minecraft.server;

import net.minecraft.world.TickRateManager;

public class ServerTickRateManager extends TickRateManager {}
