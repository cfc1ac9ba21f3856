# The stdlib's annotations, which bytecode does not keep. Editor types, help() and docs/api.md
# are made of them.

ANNOTATIONS := build/generated/stdlib/annotations.lua
ANNOTATED := $(filter %.lua,$(STDLIB)) $(wildcard stdlib/meta/*.lua) probe/openapi.yaml
STDLIB += $(ANNOTATIONS)

build/stdlib.c: $(ANNOTATIONS)

$(ANNOTATIONS): build/run-lua tools/types/extract.lua $(ANNOTATED)
	@mkdir -p $(@D)
	@$^ > $@

build/run-lua: tools/types/run_lua.c | build/embed
	$(CC) $(SOURCE_FLAGS) $(WARNINGS) -o $@ $< $(call libraries_of,lua5.4)

# The probe API's description, as a module that gives its text: `mcrun conform` judges replies by it.
OPENAPI := build/generated/stdlib/openapi.lua
STDLIB += $(OPENAPI)

build/stdlib.c: $(OPENAPI)

$(OPENAPI): probe/openapi.yaml
	@mkdir -p $(@D)
	@{ echo 'return [====['; cat $<; echo ']====]'; } > $@
