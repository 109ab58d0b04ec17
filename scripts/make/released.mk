# make test-released   tests/released: today's programs with those of release 0.1, and with their data

RELEASE_COMMIT := 18195e1f9fbce4f1230c4caac59a5b0cbfa0113b
RELEASE := $(BUILD)/released/0.1

.PHONY: test-released

test-released:
	@if git cat-file -e '$(RELEASE_COMMIT)^{commit}' 2>/dev/null; then \
		$(MAKE) $(SUBMAKE_FLAGS) $(PROGRAMS) $(RELEASE)/built && \
		HIGHWAVE_BIN=$(abspath $(BUILD)/bin) HIGHWAVE_RELEASE=$(abspath $(RELEASE)) \
			$(PYTHON) -B -m pytest tests/released $(PYTEST_FLAGS); \
	else \
		echo 'test-released is skipped: release 0.1 is not in the git history here.'; \
		echo 'It needs a full clone; in a shallow one, run: git fetch --unshallow'; \
	fi

# The release is built by its own Makefile. Our variables are kept from it: BUILD would move its
# programs, and WERROR would fail it on a newer compiler's warnings, which can no longer be fixed.
$(RELEASE)/built:
	@rm -rf $(@D) && mkdir -p $(@D)
	@git archive -o $(@D)/source.tar $(RELEASE_COMMIT) && tar -xf $(@D)/source.tar -C $(@D)
	$(call say,MAKE) env -i PATH="$$PATH" PKG_CONFIG_PATH="$$PKG_CONFIG_PATH" \
		make -C $(@D) -j$(JOBS) CC='$(CC)' CFLAGS=-O1 >$(@D)/make.log
	@touch $@
