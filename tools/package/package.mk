# `make install`, and the packages: a .deb and a tarball in build/package.

VERSION := $(subst ",,$(word 2,$(file < stdlib/version.lua)))
MANUAL := build/manual
PACKAGE := build/package

.PHONY: manual install uninstall deb tarball

manual: $(MANUAL)/mcrun.1

# The completions are written with it.
$(MANUAL)/mcrun.1: $(BINARY) $(wildcard tools/package/manual/*)
	@mkdir -p $(@D)
	@$(BINARY) tools/package/manual/write.lua --set into=$(@D) --evidence $(@D)/evidence \
	    > $(@D)/log || { cat $(@D)/log; exit 1; }

install: all jars manual
	@tools/package/install $(BINARY) '$(DESTDIR)$(PREFIX)'

uninstall:
	@tools/package/install --remove '$(DESTDIR)$(PREFIX)'

# The tarball keeps some libraries in lib/mcrun. The linker's list of what it read says whose
# licences the packages must carry.
$(PACKAGE)/mcrun: $(HOST) $(RUNTIME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,-z,relro,-z,now,--trace,-rpath,'$$ORIGIN/../lib/mcrun' \
	    -o $@ $^ $(LIBRARIES) > $@.inputs
	strip --remove-section=.comment $@

deb tarball:
	@tools/setup build java
	@$(REMAKE) $(PACKAGE)/mcrun jars manual
	@tools/package/pack $@ $(VERSION) $(PACKAGE)
