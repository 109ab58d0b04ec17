# make test-portable   compiles every C file for macOS and for musl, and runs the tests of common/
#                      on 32-bit ARM under qemu. It installs zig with micromamba, and needs Debian.

PORTABLE := $(abspath $(BUILD))/portable
ZIG ?= $(PORTABLE)/zig/bin/zig
# The benchmark's probe of the loop is for Linux alone.
PORTABLE_FILES = $(filter-out scripts/bench/passes.c,$(filter %.c,$(C_FILES)))
ARM_ROOT := $(PORTABLE)/armhf
ARM_LIBRARIES := $(addprefix $(ARM_ROOT)/usr/lib/arm-linux-gnueabihf/, \
                   libjansson.so.4 libsodium.so.23 libcmocka.so.0)
ARM_TESTS := $(patsubst %.c,$(PORTABLE)/arm/%,$(wildcard tests/unit/common/test_*.c))
zig_cc = $(ZIG) cc -target $1 -g0 -fno-sanitize=undefined -isystem $(PORTABLE)/include

.PHONY: test-portable test-arm compile-macos compile-musl

test-portable:
	@scripts/setup portable
	@$(MAKE) $(SUBMAKE_FLAGS) test-arm compile-macos compile-musl

compile-macos: $(ZIG) $(PORTABLE)/include
	@$(MAKE) -s $(PORTABLE_FILES:%.c=$(PORTABLE)/macos/obj/%.o) BUILD=$(PORTABLE)/macos say= \
		CC='$(call zig_cc,aarch64-macos)' CPPFLAGS= CFLAGS='-O0 -Iclient/lib -Werror'
	@echo '$(words $(PORTABLE_FILES)) files compile for macOS'

# The headers are zig's, but clang alone starts several times faster. Those for ARM also find what
# assumes a 64-bit long.
compile-musl: $(ZIG) $(PORTABLE)/include
	@clang --target=arm-linux-musleabihf -nostdlibinc -isystem $(PORTABLE)/include \
		$(addprefix -isystem $(dir $(ZIG))../lib/zig/libc/include/,arm-linux-musl generic-musl) \
		$(OWN_FLAGS) -Iclient/lib -Werror -fsyntax-only $(PORTABLE_FILES)
	@echo '$(words $(PORTABLE_FILES)) files compile for musl'

test-arm: $(ZIG) $(PORTABLE)/include $(ARM_ROOT)
	@$(MAKE) --no-print-directory $(ARM_TESTS) BUILD=$(PORTABLE)/arm CPPFLAGS= CFLAGS=-O1 LDFLAGS= \
		CC='$(call zig_cc,arm-linux-gnueabihf.2.35)' AR='$(ZIG) ar' \
		common_LIBS='$(ARM_LIBRARIES) -lm' CMOCKA_LIBS=
	@for test in $(ARM_TESTS); do qemu-arm -L $(ARM_ROOT) \
		-E LD_LIBRARY_PATH=$(ARM_ROOT)/lib/arm-linux-gnueabihf $$test || exit 1; done

$(PORTABLE)/zig/bin/zig:
	micromamba create -q -y -p $(PORTABLE)/zig --override-channels -c conda-forge zig=0.15

$(PORTABLE)/include:
	@scripts/portable/headers $@

$(ARM_ROOT):
	@scripts/portable/arm-root $@
