# mcrun.exe, cross-built with mingw-w64, and the zip that holds it.

MINGW := x86_64-w64-mingw32
WINDOWS := build/windows
WINDOWS_CFLAGS ?= -O2
# Debian's source packages of the libraries.
WINDOWS_SOURCES := lua5.4 lua-cjson libuv1 curl pcre2 json-c libdeflate libpng1.6 zlib minizip \
                   libyaml expat wslay http-parser
WINDOWS_HEADERS := $(WINDOWS)/libraries/include
WINDOWS_FLAGS := -std=c11 -D_GNU_SOURCE -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DNOGDI \
                 -DCURL_STATICLIB -DPCRE2_STATIC -DYAML_DECLARE_STATIC -DXML_STATIC -Iruntime -Ilua \
                 $(addprefix -isystem ,runtime/windows/include $(WINDOWS_HEADERS) $(WINDOWS_HEADERS)/json-c)
WINDOWS_DLLS := ws2_32 psapi iphlpapi userenv crypt32 bcrypt ntdll shell32 winmm
WINDOWS_RUNTIME := $(patsubst %.c,$(WINDOWS)/objects/%.o,$(wildcard runtime/windows/*.c) \
                     $(filter-out runtime/posix/% runtime/$(SYSTEM)/%,$(RUNTIME_SOURCES)))
WINDOWS_HOST := $(patsubst $(OBJECTS)/%,$(WINDOWS)/objects/%,$(HOST))
WINDOWS_LINKED := $(WINDOWS_RUNTIME) $(WINDOWS)/objects/manifest.o $(WINDOWS)/libraries/all.a
# The stack is as large as on Linux, for which the limits on nesting were chosen.
WINDOWS_LINK = $(MINGW)-gcc -s -static -Wl,--stack,8388608,--wrap=fwrite -o $@ $^ $(WINDOWS_DLLS:%=-l%)
WINDOWS_ZIP := $(PACKAGE)/mcrun-$(VERSION)-windows-x86_64.zip

.PHONY: windows test-windows windows-testable

$(WINDOWS)/sources/stamp:
	tools/windows/fetch-sources $(@D) $(WINDOWS_SOURCES)
	@touch $@

$(WINDOWS)/libraries/all.a: $(WINDOWS)/sources/stamp tools/windows/libraries.mk
	rm -rf $(@D)
	$(MAKE) --no-print-directory --file tools/windows/libraries.mk

$(WINDOWS)/objects/%.o: %.c | $(WINDOWS)/libraries/all.a
	@mkdir -p $(@D)
	$(MINGW)-gcc $(WINDOWS_FLAGS) $(WARNINGS) $(WINDOWS_CFLAGS) -MMD -MP -c -o $@ $<

# The first resource of type 24 is a program's manifest.
$(WINDOWS)/objects/manifest.o: tools/windows/mcrun.manifest
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(MINGW)-windres --output $@

build/mcrun.exe: $(WINDOWS_HOST) $(WINDOWS_LINKED)
	$(WINDOWS_LINK)

build/t.exe/%.exe: $(WINDOWS)/objects/t/unit/%.o $(WINDOWS_LINKED)
	@mkdir -p $(@D)
	$(WINDOWS_LINK)

build/t.exe/puppet.exe: $(WINDOWS)/objects/t/windows/puppet.o $(WINDOWS)/objects/manifest.o
	@mkdir -p $(@D)
	$(MINGW)-gcc -s -o $@ $^

windows:
	@tools/setup build java windows
	@$(REMAKE) $(WINDOWS_ZIP)

$(WINDOWS_ZIP): build/mcrun.exe jars manual
	@tools/windows/pack $@ $(WINDOWS)/sources $(WINDOWS_SOURCES)

test-windows:
	@tools/setup build java test windows wine
	@$(REMAKE) windows-testable
	@t/windows/run

windows-testable: all $(WINDOWS_ZIP) build/node/installed build/t.exe/puppet.exe \
                  $(patsubst t/unit/%.c,build/t.exe/%.exe,$(wildcard t/unit/*.c))

-include $(shell find $(WINDOWS)/objects -name '*.d' 2>/dev/null)
