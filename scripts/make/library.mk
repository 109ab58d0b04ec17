# make library   only libhighwave, which needs no library but jansson

# The number goes up only if a program built against an earlier release would break.
SONAME := libhighwave.so.0
SHARED_LIBRARY := $(BUILD)/lib/$(SONAME)

# All but client/lib are the very objects that the server and the bot link.
SHARED_OBJECTS := $(BUILD)/embedded/bot_weights.o $(call objects, \
    $(call sources,client/lib common/games $(dir $(wildcard client/bot/*/weights.bin))) \
    $(filter-out common/fatal.c,$(wildcard common/*.c)) common/os/clock.c common/os/system.c \
    $(addprefix proto/,line.c log_replay.c message.c transcript.c) \
    $(addprefix client/bot/,budget.c strategy.c weights.c))

# Only what highwave.h declares is exported, and the linker drops what that does not reach, such as
# the reading of files.
$(SHARED_OBJECTS): scripts/make/library.mk
$(SHARED_OBJECTS): SHARED_FLAGS := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections \
                                   $(shell $(PKG_CONFIG) --cflags jansson 2>/dev/null)
ifeq ($(SYSTEM),Darwin)
SHARED_LINK = -dynamiclib -Wl,-install_name,$(LIBDIR)/$(SONAME),-dead_strip
else
SHARED_LINK := -shared -Wl,-soname,$(SONAME),--gc-sections
endif

.PHONY: library

library: $(SHARED_LIBRARY)

$(SHARED_LIBRARY): $(SHARED_OBJECTS)
	$(call say,LINK) mkdir -p $(@D) && $(CC) $(CFLAGS) $(filter-out -pie,$(LDFLAGS)) \
		$(SHARED_LINK) -o $@ $^ $(lib_LIBS) $(LDLIBS)

# For the unit tests and the fuzzer.
$(BUILD)/lib/lib.a: $(call objects,$(call sources,client/lib))
lib_PARTS := $(call archives,lib bot) $(common_PARTS)
lib_LIBS = $(shell $(PKG_CONFIG) --libs jansson 2>/dev/null || echo -ljansson) -lm -pthread
lib_TEST_FLAGS = $(common_LIBS) -Wl,--wrap=calloc
