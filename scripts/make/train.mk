# make train-blindsearch   learns that player's weights afresh, in about 20 minutes on one core
# make train-laserwars     the same, in about five
# make trainer             only builds BlindSearch's trainer, which also plays matches with no server

BLINDSEARCH_WEIGHTS := client/bot/blindsearch/weights.bin
TRAINER := $(BUILD)/train/bin/highwave-train
TRAINER_CFLAGS ?= -O3 -g -march=native -fno-math-errno -ffp-contract=fast
TRAIN_SEED ?= 1

.PHONY: train-blindsearch train-laserwars trainer

train-blindsearch: trainer
	$(TRAINER) --seed $(TRAIN_SEED) --out $(BUILD)/train/rough.bin
	$(TRAINER) --seed $(TRAIN_SEED) --weights $(BUILD)/train/rough.bin --out $(BUILD)/train/weights.bin
	cp $(BUILD)/train/weights.bin $(BLINDSEARCH_WEIGHTS)

trainer:
	@$(MAKE) $(SUBMAKE_FLAGS) $(TRAINER) BUILD=$(BUILD)/train CPPFLAGS= CFLAGS='$(TRAINER_CFLAGS)'

$(BUILD)/bin/highwave-train: $(call objects,$(wildcard scripts/train-blindsearch/*.c)) $(bot_PARTS)
	$(call link,$(bot_LIBS))

$(BUILD)/lib/bot.a: $(BUILD)/embedded/blindsearch_weights.o
$(BUILD)/embedded/blindsearch_weights.c: scripts/embed $(BLINDSEARCH_WEIGHTS)
	$(call embed,$(dir $(BLINDSEARCH_WEIGHTS)))

train-laserwars: $(BUILD)/bin/train-laserwars
	$< >$(BUILD)/weights.c
	mv $(BUILD)/weights.c client/bot/laserwars/weights.c

$(BUILD)/bin/train-laserwars: $(call objects,scripts/train-laserwars/main.c) $(bot_PARTS)
	$(call link,$(bot_LIBS))

test-programs: $(BUILD)/bin/highwave-train $(BUILD)/bin/train-laserwars
