# make strength   both games' ladders and yardsticks, through the arena

ARENA = $(BUILD)/bin/highwave-bot arena --logs $(BUILD)/strength --seed 1

.PHONY: strength

strength: $(BUILD)/bin/highwave-bot $(BUILD)/bin/highwave-server
	@rm -rf $(BUILD)/strength
	$(ARENA) --game blindsearch --think-ms 10 --games 200 --ladder random easy greedy medium hard best
	$(ARENA) --game blindsearch --think-ms 10 --games 2000 best greedy
	$(ARENA) --game laserwars --think-ms 15 --games 100 --ladder random easy medium hard best
	$(ARENA) --game laserwars --think-ms 15 --games 200 best \
		'lookahead-2=$(BUILD)/bin/highwave-bot --lookahead 2'
