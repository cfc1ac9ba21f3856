PREFIX ?= /usr/local
CFLAGS ?= -O3 -g -flto=auto
JDK ?= $(or $(shell tools/find-jdk),$(error JDK is not set))

PACKAGES := lua5.4 lua5.4-cjson libuv libcurl libpcre2-8 json-c libdeflate libpng libcrypto \
            minizip yaml-0.1 libedit expat
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -Iruntime -Ilua $(PACKAGE_FLAGS)
WARNINGS := -Wall -Wextra -Wshadow $(if $(CI),-Werror)
PACKAGE_FLAGS := $(shell pkg-config --silence-errors --cflags $(PACKAGES))
libraries_of = $(shell pkg-config --silence-errors --libs $(1))

# A folder of runtime/ that is named after a system is built for that system alone.
ifeq ($(shell uname),Darwin)
SYSTEM := macos
LIBRARIES := $(call libraries_of,$(PACKAGES) zlib) -lhttp_parser -lwslay
else
SYSTEM := linux
# Lua is linked statically: calls between it and the bindings are the host's hottest.
# So is what few runs use, since a shared library takes memory whether it is called or not.
STATIC := lua5.4-cjson lua5.4 minizip yaml-0.1 libedit expat
LIBRARIES := -Wl,-Bstatic $(call libraries_of,$(STATIC)) -ltinfo -lbsd -lmd -lhttp_parser \
             -Wl,-Bdynamic $(call libraries_of,$(filter-out $(STATIC),$(PACKAGES)) zlib) \
             -lwslay -lm -pthread
endif
FOREIGN := $(addsuffix /%,$(addprefix runtime/,$(filter-out $(SYSTEM),linux macos windows)))

# SANITIZE=1 builds build/mcrun-asan beside the ordinary binary, from objects of its own.
ifdef SANITIZE
SUFFIX := -asan
override CFLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
endif
BINARY := build/mcrun$(SUFFIX)
OBJECTS := build/objects$(SUFFIX)

RUNTIME_SOURCES := $(filter-out $(FOREIGN),$(sort $(shell find runtime -name '*.c')))
RUNTIME := $(RUNTIME_SOURCES:%.c=$(OBJECTS)/%.o)
HOST := $(patsubst %.c,$(OBJECTS)/%.o,$(wildcard lua/*.c)) $(OBJECTS)/build/stdlib.o
STDLIB := $(sort $(shell find stdlib -type f ! -path 'stdlib/meta/*'))

.PHONY: all setup sandbox demo clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BINARY)

$(BINARY): $(HOST) $(RUNTIME)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(OBJECTS)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

build/embed: tools/embed.c
	@pkg-config --exists $(PACKAGES) || { echo "Libraries are missing: 'make setup' installs them."; exit 1; }
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(WARNINGS) -o $@ $< $(call libraries_of,lua5.4)

# The folders are listed too, so that removing a file rebuilds the archive.
build/stdlib.c: build/embed $(STDLIB) $(shell find stdlib -type d)
	@build/embed stdlib/ $(STDLIB) > $@

setup:
	@tools/setup build java

sandbox: setup
	@$(REMAKE) all jars manual

demo: sandbox
	$(BINARY) scenarios/portal.lua

clean:
	rm -rf build

include tools/java.mk
include tools/proxy.mk
include tools/checks.mk
include tools/package/package.mk
include tools/windows/windows.mk
-include tools/types.mk
-include $(shell find $(OBJECTS) -name '*.d' 2>/dev/null)
