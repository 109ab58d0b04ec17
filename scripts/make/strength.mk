# make strength          both games' ladders and yardsticks, through the arena; a quarter of an hour
# make train-laserwars   learns the Laserwars player's weights afresh, in about five minutes on one core

ARENA = $(BUILD)/bin/highwave-bot arena --logs $(BUILD)/strength --seed 1
LADDER := --ladder random easy medium hard best
STRENGTH_GAMES ?= 200

.PHONY: strength train-laserwars

strength: $(BUILD)/bin/highwave-bot $(BUILD)/bin/highwave-server
	@rm -rf $(BUILD)/strength
	$(ARENA) --game blindsearch --think-ms 10 --games $(STRENGTH_GAMES) $(LADDER)
	$(ARENA) --game blindsearch --think-ms 10 --games $(STRENGTH_GAMES)0 best greedy
	$(ARENA) --game laserwars --think-ms 15 --games $(STRENGTH_GAMES) $(LADDER)
	$(ARENA) --game laserwars --think-ms 15 --games $(STRENGTH_GAMES) best \
		'lookahead-2=$(BUILD)/bin/highwave-bot --lookahead 2'

train-laserwars: $(BUILD)/bin/train-laserwars
	$< >$(BUILD)/weights.c
	mv $(BUILD)/weights.c client/bot/laserwars/weights.c

$(BUILD)/bin/train-laserwars: $(call objects,scripts/train-laserwars/main.c) $(bot_PARTS)
	$(call link,$(bot_LIBS))
