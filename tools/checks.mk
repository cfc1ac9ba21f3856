# Tests, linters, fuzzers and benchmarks. Each installs what it lacks, then builds what it needs.

export PATH := $(CURDIR)/build/tools/conda/bin:$(CURDIR)/build/tools/node_modules/.bin:$(PATH)
export NODE_PATH := $(CURDIR)/build/node/node_modules

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 300
SOAK_ROUNDS ?= 3
REMAKE = $(MAKE) --no-print-directory --jobs=$(JOBS)

C_FILES = $(shell find runtime lua tools t -name '*.[ch]' ! -path '*/node_modules/*')
LUA_FOLDERS := stdlib scenarios t tools
SHELL_FILES := .ci/run t/run tools/setup tools/find-jdk tools/package/manual/mcrun.bash \
               $(addprefix tools/package/,install licences pack action/install action/run) \
               tools/windows/fetch-sources tools/windows/pack t/windows/run t/windows/mcrun
FUZZERS := $(patsubst t/fuzz/%.c,build/fuzz/%,$(wildcard t/fuzz/*.c))
UNIT_TESTS := $(patsubst t/unit/%.c,build/t$(SUFFIX)/%,$(wildcard t/unit/*.c))

.PHONY: test testable test-packages lint lint-style lint-types format soak fuzz bench

test:
	@tools/setup build java test
	@$(REMAKE) testable
	@t/run $(BINARY) $(TESTS)

testable: all jars manual test-jars build/node/installed $(UNIT_TESTS)

test-packages:
	@tools/setup build java packages
	@$(REMAKE) all
	$(BINARY) --evidence build/package-results --timeout 1800 t/package/_installed.lua

build/t$(SUFFIX)/%: $(OBJECTS)/t/unit/%.o $(RUNTIME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

include $(wildcard t/servers/*/*.mk)

build/node/installed: t/servers/node/package-lock.json
	@echo "setup: installing the test servers from npm into $(@D)"
	@mkdir -p $(@D)
	@cp $(<D)/package.json $(<D)/.npmrc $< $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# javac runs with -Xlint:all -Werror whenever it builds a jar.
lint:
	@tools/setup build java lint
	@$(REMAKE) lint-style lint-types jars test-jars \
	    $(patsubst %.c,build/tidy/%.ok,$(filter-out $(FOREIGN) t/windows/%,$(filter %.c,$(C_FILES))))

lint-style:
	@clang-format --dry-run --Werror $(C_FILES)
	stylua --check $(LUA_FOLDERS)
	luacheck --quiet $(LUA_FOLDERS)
	prettier --log-level=warn --check '{t,tools}/**/*.js' stdlib/report/page
	shellcheck $(SHELL_FILES)

# The copy is named as `require` names it.
lint-types:
	@rm -rf build/types && mkdir -p build/types && cp -r stdlib build/types/mcrun
	lua-language-server --check build/types --checklevel=Warning --check_format=pretty \
	    --configpath=$(CURDIR)/.luarc.json --logpath=build/types/log --metapath=build/types-meta

build/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES))
	@echo clang-tidy $<
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) > $@ 2>&1 || { cat $@; exit 1; }

format:
	@tools/setup lint
	@clang-format -i $(C_FILES)
	stylua $(LUA_FOLDERS)
	prettier --log-level=warn --write '{t,tools}/**/*.js' stdlib/report/page

# The tests again and again, each time with a new seed and longer property tests; then the
# packages and the fuzzers.
soak:
	@for round in $$(seq $(SOAK_ROUNDS)); do \
	    MCRUN_SEED=$$(date +%s) MCRUN_SOAK=1 $(MAKE) --no-print-directory test || exit; \
	done
	@$(MAKE) --no-print-directory test-packages
	@tools/setup fuzz
	@$(REMAKE) fuzz

fuzz: $(FUZZERS:%=%.run)

build/fuzz/%.run: build/fuzz/%
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$<- $<.corpus > $<.log 2>&1 \
	    || { tail -n 40 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"

FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

build/fuzz/objects/%.o: %.c $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@clang $(SOURCE_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -c -o $@ $<

$(FUZZERS): build/fuzz/%: build/fuzz/objects/t/fuzz/%.o $(RUNTIME_SOURCES:%.c=build/fuzz/objects/%.o)
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES)

bench:
	@tools/setup build java test bench
	@$(REMAKE) all jars test-jars build/node/installed build/measure
	$(BINARY) --evidence build/bench --timeout 1800 $(or $(BENCH),tools/bench)

build/measure: tools/bench/measure.c
	$(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) -o $@ $<
