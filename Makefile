# make          builds the three programs into build/bin and libhighwave into build/lib
# make play     installs what playing needs, builds, and starts the game
# make test     installs what testing needs, builds, and runs every test
# The other targets are in scripts/make. BUILD=folder keeps builds with other flags apart,
# WERROR=1 makes warnings errors, and V=1 shows the commands.

BUILD ?= build
CPPFLAGS ?= -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
CFLAGS ?= -O2 -g -fstack-protector-strong
LDLIBS ?= -liconv
# Homebrew keeps these two apart, since macOS has older ones of its own.
BREW := $(shell brew --prefix 2>/dev/null)/opt
PKG_CONFIG ?= pkg-config --with-path=$(BREW)/ncurses/lib/pkgconfig:$(BREW)/sqlite/lib/pkgconfig
else
CFLAGS ?= -O2 -g -fstack-protector-strong -fstack-clash-protection -fPIE
LDFLAGS ?= -pie -Wl,-z,relro,-z,now
PKG_CONFIG ?= pkg-config
endif
JOBS := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
SUBMAKE_FLAGS = --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat-security -Wno-missing-field-initializers $(if $(WERROR),-Werror)
LIBRARIES := libevent_core libevent_extra jansson sqlite3 ncursesw libsodium libqrencode libutf8proc \
             libevent_openssl openssl
LIBRARY_FLAGS := $(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null)
OWN_FLAGS = -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(WARNINGS) $(LIBRARY_FLAGS)

VERSION := $(shell sed -n 's/.*HIGHWAVE_VERSION "\(.*\)"/\1/p' common/version.h)

ifneq ($(V),1)
say = @echo "  $1 $@";
endif
libs = $(shell $(PKG_CONFIG) --libs $1)
sources = $(sort $(shell find $1 -name '*.c' ! -name main.c ! -path '*/train/*' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
archives = $(patsubst %,$(BUILD)/lib/%.a,$1)
compile = $(call say,CC) mkdir -p $(@D) && \
          $(CC) $(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) $(SHARED_FLAGS) -MMD -MP -c $< -o $@
link = $(call say,LINK) mkdir -p $(@D) && \
       $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $1 $(LDLIBS)

# Each program, and each group of unit tests, links only its own parts and libraries.
common_PARTS := $(call archives,proto common)
server_PARTS := $(call archives,server) $(common_PARTS)
client_PARTS := $(call archives,client net) $(common_PARTS)
bot_PARTS := $(call archives,bot net) $(common_PARTS)
common_LIBS = $(call libs,jansson libsodium) -lm
TLS_LIBS = $(call libs,libevent_openssl openssl)
server_LIBS = $(TLS_LIBS) $(call libs,libevent_extra libevent_core sqlite3 libutf8proc) $(common_LIBS)
client_LIBS = $(TLS_LIBS) $(call libs,libevent_core ncursesw libqrencode) $(common_LIBS) -pthread
bot_LIBS = $(TLS_LIBS) $(call libs,libevent_core) $(common_LIBS) -pthread

PROGRAMS := $(addprefix $(BUILD)/bin/,highwave highwave-server highwave-bot)

.PHONY: all play clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAMS) library

play:
	@scripts/setup play
	@$(MAKE) $(SUBMAKE_FLAGS) all </dev/null
	@$(BUILD)/bin/highwave

clean:
	rm -rf $(BUILD)

$(BUILD)/bin/highwave: $(call objects,client/cli/main.c) $(client_PARTS)
	$(call link,$(client_LIBS))
$(BUILD)/bin/highwave-server: $(call objects,server/main.c) $(server_PARTS)
	$(call link,$(server_LIBS))
$(BUILD)/bin/highwave-bot: $(call objects,client/bot/main.c) $(bot_PARTS)
	$(call link,$(bot_LIBS))

$(BUILD)/lib/common.a: $(call objects,$(call sources,common))
$(BUILD)/lib/proto.a: $(call objects,$(call sources,proto))
$(BUILD)/lib/net.a: $(call objects,$(call sources,client/net))
$(BUILD)/lib/bot.a: $(call objects,$(call sources,client/bot)) $(BUILD)/embedded/bot_weights.o
$(BUILD)/lib/server.a: $(call objects,$(call sources,server)) $(BUILD)/embedded/web_files.o \
                       $(BUILD)/embedded/lesson_files.o
$(BUILD)/lib/client.a: $(call objects,$(call sources,client/cli client/plain client/tui client/app)) \
                       $(BUILD)/embedded/sample_grids.o $(BUILD)/embedded/wording_file.o \
                       $(BUILD)/embedded/lesson_files.o
$(BUILD)/lib/%.a:
	$(call say,AR) mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	$(compile)

# The page and the data files are built in, so the programs need nothing beside them.
embed = $(call say,EMBED) mkdir -p $(@D) && \
        scripts/embed $(basename $(@F)) $1 $(filter-out scripts/embed,$^) >$@
$(BUILD)/embedded/web_files.c: scripts/embed $(addprefix $(BUILD)/embedded/,index.html index.html.gz) \
                               client/web/manifest.json $(sort $(wildcard client/web/icon*))
	$(call embed,client/web)
$(BUILD)/embedded/index.html: client/web/index.html client/wording.json $(BUILD)/embedded/grids.json \
                              scripts/bundle-page $(shell find client/web -name '*.js' -o -name '*.css')
	$(call say,BUNDLE) LC_ALL=C awk -f scripts/bundle-page $(wordlist 1,3,$^) >$@
$(BUILD)/embedded/index.html.gz: $(BUILD)/embedded/index.html
	$(call say,GZIP) gzip -9nc $< >$@
$(BUILD)/embedded/grids.json: scripts/bundle-json $(sort $(wildcard client/grids/*.json))
	$(call say,BUNDLE) mkdir -p $(@D) && $^ >$@
$(BUILD)/embedded/sample_grids.c: scripts/embed $(sort $(wildcard client/grids/*.json))
	$(call embed,client/grids)
$(BUILD)/embedded/lesson_files.c: scripts/embed $(sort $(wildcard common/games/*/lessons.json))
	$(call embed,common/games)
$(BUILD)/embedded/wording_file.c: scripts/embed client/wording.json
	$(call embed,client)
$(BUILD)/embedded/bot_weights.c: scripts/embed $(sort $(wildcard client/bot/*/weights.bin))
	$(call embed,client/bot)
$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c
	$(compile)

include $(sort $(wildcard scripts/make/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
