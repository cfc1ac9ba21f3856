package io.papermc.paper.threadedregions;

public final class RegionizedServer {}
