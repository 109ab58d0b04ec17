# make install, make uninstall   honour PREFIX and DESTDIR
# make dist                      a source archive of the last commit, in $(BUILD)
# make deb                       a Debian package, in $(BUILD)

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
UNITDIR ?= $(PREFIX)/lib/systemd/system
MAN_PAGES := $(PROGRAMS:$(BUILD)/bin/%=$(BUILD)/man/%.6)
NAMES := $(notdir $(PROGRAMS))
BASH_COMPLETIONS := $(NAMES:%=$(BUILD)/bash/%)
ZSH_COMPLETIONS := $(NAMES:%=$(BUILD)/zsh/_%)
FISH_COMPLETIONS := $(NAMES:%=$(BUILD)/fish/%.fish)
FROM_HELP := $(MAN_PAGES) $(BASH_COMPLETIONS) $(ZSH_COMPLETIONS) $(FISH_COMPLETIONS)
PKG_CONFIG_FILE := scripts/package/highwave.pc
UNIT := scripts/package/highwave-server.service

# $(call each_installed,F) calls F with a mode, a folder and its files. The programs find each other
# by being in one folder.
define each_installed
$(call $1,755,$(BINDIR),$(PROGRAMS))
$(call $1,644,$(LIBDIR),$(SHARED_LIBRARY))
$(call $1,644,$(LIBDIR)/pkgconfig,$(PKG_CONFIG_FILE))
$(call $1,644,$(INCLUDEDIR),client/lib/highwave.h)
$(call $1,644,$(DATADIR)/man/man6,$(MAN_PAGES))
$(call $1,644,$(DATADIR)/bash-completion/completions,$(BASH_COMPLETIONS))
$(call $1,644,$(DATADIR)/zsh/site-functions,$(ZSH_COMPLETIONS))
$(call $1,644,$(DATADIR)/fish/vendor_completions.d,$(FISH_COMPLETIONS))
$(call $1,644,$(UNITDIR),$(UNIT))
$(call $1,644,$(DATADIR)/highwave/grids,$(wildcard client/grids/*.json))
$(call $1,644,$(DATADIR)/highwave/schema,proto/schema/protocol.json)
$(call $1,644,$(DATADIR)/doc/highwave,README.md)
$(call $1,644,$(DATADIR)/doc/highwave/docs,$(wildcard docs/*.md))
$(call $1,644,$(DATADIR)/doc/highwave/docs/examples,$(wildcard docs/examples/*.py docs/examples/*.conf docs/examples/Caddyfile docs/examples/*.c))
$(call $1,644,$(DATADIR)/doc/highwave/docs/images,$(wildcard docs/images/*))
endef
put = install -d "$(DESTDIR)$2" && install -m $1 $3 "$(DESTDIR)$2"
take = rm -f $(foreach file,$(notdir $3),"$(DESTDIR)$2/$(file)")

.PHONY: install uninstall dist deb

install: all $(FROM_HELP)
	$(call each_installed,put)
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libhighwave.so"
	sed -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@VERSION@|$(VERSION)|' \
		$(PKG_CONFIG_FILE) >"$(DESTDIR)$(LIBDIR)/pkgconfig/highwave.pc"
	sed 's|@BINDIR@|$(BINDIR)|' $(UNIT) >"$(DESTDIR)$(UNITDIR)/$(notdir $(UNIT))"

uninstall:
	$(call each_installed,take)
	rm -f "$(DESTDIR)$(LIBDIR)/libhighwave.so"
	@for folder in "$(DESTDIR)$(DATADIR)/highwave" "$(DESTDIR)$(DATADIR)/doc/highwave"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

$(BUILD)/man/%.6: $(BUILD)/bin/% scripts/package/man-page
	$(call say,MAN) mkdir -p $(@D) && scripts/package/man-page $< >$@

completion = $(call say,COMPLETION) mkdir -p $(@D) && scripts/package/completion $(notdir $(@D)) $< >$@
$(BUILD)/bash/%: $(BUILD)/bin/% scripts/package/completion
	$(completion)
$(BUILD)/zsh/_%: $(BUILD)/bin/% scripts/package/completion
	$(completion)
$(BUILD)/fish/%.fish: $(BUILD)/bin/% scripts/package/completion
	$(completion)

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=highwave-$(VERSION)/ -o $(BUILD)/highwave-$(VERSION).tar.gz HEAD

deb: all $(FROM_HELP)
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb PREFIX=/usr UNITDIR=/lib/systemd/system
	@scripts/package/deb $(BUILD)/deb $(VERSION)
