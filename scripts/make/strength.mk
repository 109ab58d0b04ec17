# make strength   both games' ladders and yardsticks, through the arena
# make strength-blindsearch and make strength-laserwars measure one game

ARENA = $(BUILD)/bin/highwave-bot arena --logs $(BUILD)/strength/$@ --seed 1
lookahead = 'lookahead-$1=$(BUILD)/bin/highwave-bot --lookahead $1 --skill 0'
# Two entrants cannot share a name, so `best` meets itself as a command.
itself = 'itself=$(BUILD)/bin/highwave-bot --level best --think-ms $1'

.PHONY: strength strength-blindsearch strength-laserwars

# One after the other, even under -j, since the players' times are by the wall clock.
strength:
	@$(MAKE) --no-print-directory -j1 strength-blindsearch strength-laserwars

strength-blindsearch: $(BUILD)/bin/highwave-bot $(BUILD)/bin/highwave-server
	@rm -rf $(BUILD)/strength/$@
	$(ARENA) --game blindsearch --think-ms 10 --games 200 --ladder random easy greedy medium hard best
	$(ARENA) --game blindsearch --think-ms 10 --games 2000 best greedy
	$(ARENA) --game blindsearch --think-ms 10 --games 100 best $(call itself,10)

strength-laserwars: $(BUILD)/bin/highwave-bot $(BUILD)/bin/highwave-server
	@rm -rf $(BUILD)/strength/$@
	$(ARENA) --game laserwars --think-ms 15 --games 100 --ladder random easy medium hard best
	$(ARENA) --game laserwars --think-ms 15 --games 400 easy $(call lookahead,0)
	$(ARENA) --game laserwars --think-ms 15 --games 100 --gauntlet $(call lookahead,1) easy medium hard
	$(ARENA) --game laserwars --think-ms 15 --games 200 best $(call lookahead,2)
	$(ARENA) --game laserwars --think-ms 15 --games 100 best $(call itself,15)
