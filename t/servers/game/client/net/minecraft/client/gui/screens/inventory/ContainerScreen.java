package net.minecraft.client.gui.screens.inventory;

public class ContainerScreen extends AbstractContainerScreen {}
