# Read after the Makefile, by tools/bench/players.lua.
build/loops: $(OBJECTS)/tools/bench/players/loops.o $(RUNTIME)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)
