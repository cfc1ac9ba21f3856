# The libraries of mcrun.exe, compiled straight from their sources: their own configure steps would
# take longer than the compiler does. It is a makefile of its own, run once the sources are there.

CC := x86_64-w64-mingw32-gcc
AR := x86_64-w64-mingw32-ar
S := build/windows/sources
OUT := build/windows/libraries
INCLUDE := $(OUT)/include

LUA := $(filter-out %/lua.c %/luac.c,$(wildcard $(S)/lua5.4/src/*.c))
CJSON := $(addprefix $(S)/lua-cjson/,lua_cjson.c strbuf.c fpconv.c)
UV := $(wildcard $(S)/libuv1/src/*.c $(S)/libuv1/src/win/*.c)
CURL := $(wildcard $(addprefix $(S)/curl/lib/,*.c vauth/*.c vtls/*.c vquic/*.c))
PCRE := $(filter-out %_dftables.c %_fuzzsupport.c %_jit_match.c %_jit_misc.c %_jit_test.c \
          %_printint.c %_ucptables.c,$(wildcard $(S)/pcre2/src/pcre2_*.c)) $(S)/pcre2/src/pcre2_chartables.c
JSON := $(filter-out %/libjson.c,$(wildcard $(S)/json-c/*.c))
DEFLATE := $(wildcard $(S)/libdeflate/lib/*.c $(S)/libdeflate/lib/x86/*.c)
PNG := $(filter-out %/pngtest.c,$(wildcard $(S)/libpng1.6/png*.c))
ZLIB := $(filter-out $(S)/zlib/gz%,$(wildcard $(S)/zlib/*.c))
MINIZIP := $(addprefix $(S)/minizip/,unzip.c ioapi.c)
YAML := $(wildcard $(S)/libyaml/src/*.c)
EXPAT := $(addprefix $(S)/expat/expat/lib/,xmlparse.c xmlrole.c xmltok.c)
WSLAY := $(wildcard $(S)/wslay/lib/*.c)
HTTP_PARSER := $(S)/http-parser/http_parser.c

objects = $(sort $(patsubst $(S)/%.c,$(OUT)/%.o,$(1)))
OBJECTS := $(call objects,$(LUA) $(CJSON) $(UV) $(CURL) $(PCRE) $(JSON) $(DEFLATE) $(PNG) $(ZLIB) \
             $(MINIZIP) $(YAML) $(EXPAT) $(WSLAY) $(HTTP_PARSER))

# Every yield is a longjmp, which need not unwind the stack as an exception would.
$(call objects,$(LUA)): FLAGS := -D__USE_MINGW_SETJMP_NON_SEH
$(call objects,$(CJSON)): FLAGS := -std=gnu89
$(call objects,$(UV)): FLAGS := -I$(S)/libuv1/src -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0602
$(call objects,$(CURL)): FLAGS := -I$(S)/curl/lib -DBUILDING_LIBCURL -DCURL_STATICLIB -DHTTP_ONLY \
    -DUSE_SCHANNEL -DUSE_WINDOWS_SSPI -DENABLE_IPV6 -DCURL_DISABLE_NTLM -O1
$(call objects,$(PCRE)): FLAGS := -DHAVE_CONFIG_H -DPCRE2_STATIC -DPCRE2_CODE_UNIT_WIDTH=8 \
    -DHAVE_MEMMOVE -DSUPPORT_UNICODE -DSUPPORT_JIT
$(call objects,$(JSON)): FLAGS := -DSTDC_HEADERS -DSIZEOF_SSIZE_T=8 -DSIZEOF_INT=4 -DSIZEOF_LONG=4 \
    -DSIZEOF_LONG_LONG=8 -DSIZEOF_SIZE_T=8 -DSIZEOF_INT64_T=8 $(addprefix -DHAVE_,FCNTL_H LIMITS_H \
    STDARG_H STDINT_H STDLIB_H STRINGS_H SYS_STAT_H SYS_TYPES_H UNISTD_H DECL_INFINITY DECL_ISINF \
    DECL_ISNAN DECL_NAN OPEN SNPRINTF STRCASECMP STRDUP STRNCASECMP VASPRINTF VSNPRINTF)
$(call objects,$(DEFLATE)): FLAGS := -I$(S)/libdeflate
$(call objects,$(YAML)): FLAGS := -DYAML_DECLARE_STATIC -DYAML_VERSION_STRING='""' \
    -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=0 -DYAML_VERSION_PATCH=0
$(call objects,$(EXPAT)): FLAGS := -DXML_STATIC -DBYTEORDER=1234 -DXML_NS -DXML_DTD \
    -DXML_CONTEXT_BYTES=1024 -DXML_GE=1
$(call objects,$(WSLAY)): FLAGS := -DHAVE_WINSOCK2_H
$(call objects,$(HTTP_PARSER)): FLAGS := -DHTTP_PARSER_STRICT=0

.DELETE_ON_ERROR:

# Sources of different libraries share names, which only a thin archive keeps apart.
$(OUT)/all.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs --thin $@ $^

# _GNU_SOURCE gives mingw's C99 printf and strtod in place of those of msvcrt.dll.
$(OUT)/%.o: $(S)/%.c $(INCLUDE)
	@mkdir -p $(@D)
	@$(CC) -O2 -w -D_GNU_SOURCE -I$(INCLUDE) $(FLAGS) -c -o $@ $<

$(S)/pcre2/src/pcre2_chartables.c:
	@cp $@.dist $@

# The public headers, and those that a configure step would have written.
$(INCLUDE):
	@rm -rf $@.new && mkdir -p $@.new/json-c
	@cp -R $(addprefix $(S)/lua5.4/src/,lua.h luaconf.h lualib.h lauxlib.h) $(S)/libuv1/include/* \
	    $(S)/curl/include/curl $(S)/libdeflate/libdeflate.h $(S)/libpng1.6/png.h \
	    $(S)/libpng1.6/pngconf.h $(S)/zlib/zlib.h $(S)/zlib/zconf.h $(S)/minizip/unzip.h \
	    $(S)/minizip/ioapi.h $(S)/libyaml/include/yaml.h $(S)/expat/expat/lib/expat*.h \
	    $(S)/wslay/lib/includes/wslay $(S)/http-parser/http_parser.h $@.new
	@cp $(S)/pcre2/src/pcre2.h.generic $@.new/pcre2.h
	@cp $(S)/pcre2/src/config.h.generic $(S)/pcre2/src/config.h
	@cp $(S)/libpng1.6/scripts/pnglibconf.h.prebuilt $@.new/pnglibconf.h
	@cp $(S)/wslay/lib/includes/wslay/wslayver.h.in $@.new/wslay/wslayver.h
	@touch $(S)/json-c/config.h $@.new/expat_config.h $@.new/lua5.4-deb-multiarch.h
	@echo '#define JSON_C_HAVE_INTTYPES_H 1' > $(S)/json-c/json_config.h
	@grep -v @JSON_H $(S)/json-c/json.h.cmakein > $(S)/json-c/json.h
	@cp $(S)/json-c/*.h $@.new/json-c
	@mv $@.new $@
