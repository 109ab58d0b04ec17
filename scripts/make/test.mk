# make test-unit   tests/unit/PART/test_*.c, each a cmocka program linked with that part
# make test-e2e    tests/e2e, on the real programs; PYTEST_FLAGS='-k chat' picks some
# make sanitize    both, under ASan and UBSan

# The system's Python is the one that sees the system's packages.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTEST_FLAGS ?= -n 4
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*/test_*.c)))
TEST_SERVER := $(BUILD)/tests/highwave-server
SANITIZERS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all

CMOCKA_LIBS = $(call libs,cmocka)

.PHONY: test test-programs test-unit test-e2e sanitize

test:
	@scripts/setup test
	@$(MAKE) $(SUBMAKE_FLAGS) test-programs
	@$(MAKE) --no-print-directory -j1 test-unit test-web test-e2e

test-programs: all $(TEST_SERVER) $(UNIT_TESTS)

# Several run at once, so each one's output is printed when it ends.
test-unit: $(UNIT_TESTS)
	@printf '%s\n' $(abspath $(UNIT_TESTS)) | xargs -P $(JOBS) -n 1 sh -c \
		'output=$$("$$0" 2>&1) && echo "$$output" || { echo "$$output"; echo "FAILED: $$0"; exit 1; }'

test-e2e: all $(TEST_SERVER)
	HIGHWAVE_BIN=$(abspath $(BUILD)/bin) $(PYTHON) -B -m pytest tests/e2e $(PYTEST_FLAGS)

sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize CPPFLAGS= CFLAGS='$(SANITIZERS)' \
		PYTEST_FLAGS="$(PYTEST_FLAGS) -m 'not builds and not page_only'"

# See tests/unit/server/rig.h.
server_TEST_FLAGS := -Wl,--wrap=clock_ms,--wrap=clock_timestamp,--wrap=randombytes_buf \
                     -Wl,--wrap=event_add,--wrap=sqlite3_step,--wrap=sqlite3_reset,--wrap=server_log

# The real server, linked with a table of games that has a third one.
$(TEST_SERVER): $(call objects,server/main.c tests/unit/server/third_game.c) $(server_PARTS)
	$(call link,$(server_LIBS))

# The other C files in a part's folder of tests are its helpers.
define unit_tests_of
$1_HELPERS := $(call objects,$(filter-out tests/unit/$1/test_%,$(wildcard tests/unit/$1/*.c)))
$(BUILD)/tests/unit/$1/%: $(BUILD)/obj/tests/unit/$1/%.o $$($1_HELPERS) $$($1_PARTS)
	$$(call link,$$($1_LIBS) $$($1_TEST_FLAGS) $$(CMOCKA_LIBS))
endef
$(foreach part,common server client bot lib,$(eval $(call unit_tests_of,$(part))))
