# make train-blindsearch   learns that player's weights afresh, in about 20 minutes on one core
# make train-laserwars     the same, in about five
# make trainer             only builds BlindSearch's trainer, which also plays matches with no server

TRAINER := $(BUILD)/train/bin/highwave-train
TRAINER_CFLAGS ?= -O3 -g -march=native -fno-math-errno -ffp-contract=fast
TRAIN_SEED ?= 1

.PHONY: train-blindsearch train-laserwars trainer

train-blindsearch: trainer
	$(TRAINER) --seed $(TRAIN_SEED) --out $(BUILD)/train/rough.bin
	$(TRAINER) --seed $(TRAIN_SEED) --weights $(BUILD)/train/rough.bin --out $(BUILD)/train/weights.bin
	cp $(BUILD)/train/weights.bin client/bot/blindsearch/weights.bin

trainer:
	@$(MAKE) $(SUBMAKE_FLAGS) $(TRAINER) BUILD=$(BUILD)/train CPPFLAGS= CFLAGS='$(TRAINER_CFLAGS)'

$(BUILD)/bin/highwave-train: $(call objects,$(wildcard client/bot/blindsearch/train/*.c)) $(bot_PARTS)
	$(call link,$(bot_LIBS))

train-laserwars: $(BUILD)/bin/train-laserwars
	$< client/bot/laserwars/weights.bin

$(BUILD)/bin/train-laserwars: $(call objects,client/bot/laserwars/train/main.c) $(bot_PARTS)
	$(call link,$(bot_LIBS))

test-programs: $(BUILD)/bin/highwave-train $(BUILD)/bin/train-laserwars
