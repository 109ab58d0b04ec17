# make strength          both games' ladders and yardsticks, through the arena
# make train-laserwars   learns the Laserwars player's weights afresh, in about five minutes on one core

ARENA = $(BUILD)/bin/highwave-bot arena --logs $(BUILD)/strength --seed 1
LADDER := --ladder random easy medium hard best

.PHONY: strength train-laserwars

strength: $(BUILD)/bin/highwave-bot $(BUILD)/bin/highwave-server
	@rm -rf $(BUILD)/strength
	$(ARENA) --game blindsearch --think-ms 10 --games 200 $(LADDER)
	$(ARENA) --game blindsearch --think-ms 10 --games 2000 best greedy
	$(ARENA) --game laserwars --think-ms 15 --games 100 $(LADDER)
	$(ARENA) --game laserwars --think-ms 15 --games 200 best \
		'lookahead-2=$(BUILD)/bin/highwave-bot --lookahead 2'

train-laserwars: $(BUILD)/bin/train-laserwars
	$< >$(BUILD)/weights.c
	mv $(BUILD)/weights.c client/bot/laserwars/weights.c

$(BUILD)/bin/train-laserwars: $(call objects,scripts/train-laserwars/main.c) $(bot_PARTS)
	$(call link,$(bot_LIBS))
