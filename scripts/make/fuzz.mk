# make fuzz   runs each target of tests/fuzz for FUZZ_SECONDS under ASan and UBSan. It needs clang.
#             ONLY='logs grids' picks some. What it learns and finds stays in $(BUILD)/fuzz.

FUZZ_SECONDS ?= 60
# 0 picks a new one each time.
FUZZ_SEED ?= 0
FUZZ_TARGETS := $(or $(ONLY),$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ_RUNS := $(FUZZ_TARGETS:%=fuzz-run-%)

.PHONY: fuzz $(FUZZ_RUNS)

fuzz:
	@$(MAKE) $(SUBMAKE_FLAGS) $(FUZZ_RUNS) BUILD=$(BUILD)/fuzz CC=clang CPPFLAGS= \
		CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link'

# Leaks are looked for once, at the end: after each input, that would take most of the time.
$(FUZZ_RUNS): fuzz-run-%: $(BUILD)/targets/% $(BUILD)/words.dict
	@mkdir -p $(BUILD)/corpus/$*
	@TMPDIR=$(firstword $(wildcard /dev/shm) /tmp) $< $(BUILD)/corpus/$* tests/fuzz/seeds/$* \
		-max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -timeout=60 -close_fd_mask=3 -detect_leaks=0 \
		-dict=$(BUILD)/words.dict \
		-artifact_prefix=$(BUILD)/$*- >$(BUILD)/$*.log 2>&1 || { tail -n 60 $(BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

# jansson is not instrumented, so the fuzzer has to be told the protocol's words.
$(BUILD)/words.dict: proto/schema/protocol.json
	@mkdir -p $(@D) && grep -oE '"[a-z_]+"' $< | sort -u >$@

# A target links whichever program's parts it uses.
$(BUILD)/targets/%: $(BUILD)/obj/tests/fuzz/%.o $(call archives,server client lib bot net proto common)
	$(call link,-fsanitize=fuzzer $(server_LIBS) $(client_LIBS))
