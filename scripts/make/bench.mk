# make bench   measures what docs/figures.md says of the server; ONLY='cpu idle' picks parts

.PHONY: bench

bench: $(PROGRAMS) $(BUILD)/bench/load $(BUILD)/bench/relay
	@$(PYTHON) -Bu scripts/bench/bench.py $(BUILD) $(ONLY)

$(BUILD)/bench/%: $(BUILD)/obj/scripts/bench/%.o $(server_PARTS)
	$(call link,$(server_LIBS))

test-programs: $(BUILD)/bench/load $(BUILD)/bench/relay
