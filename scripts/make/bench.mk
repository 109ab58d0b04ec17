# make bench   measures what docs/figures.md says of the server and the page; ONLY='cpu idle' picks parts

.PHONY: bench

bench: $(PROGRAMS) $(BUILD)/bench/load $(BUILD)/bench/relay $(BUILD)/bench/passes.so
	@$(PYTHON) -Bu scripts/bench/bench.py $(BUILD) $(ONLY)
	@$(if $(filter page,$(or $(ONLY),page)),$(PYTHON) -Bu scripts/bench/page.py $(BUILD))

$(BUILD)/bench/%: $(BUILD)/obj/scripts/bench/%.o $(server_PARTS)
	$(call link,$(server_LIBS))

$(BUILD)/bench/passes.so: scripts/bench/passes.c
	$(call say,CC) mkdir -p $(@D) && $(CC) $(OWN_FLAGS) -O2 -shared -fPIC $< -o $@

test-programs: $(BUILD)/bench/load $(BUILD)/bench/relay
