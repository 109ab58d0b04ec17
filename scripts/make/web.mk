# make test-web     tests/web: the page's unit tests, in Node.js; part of make test
# make lint-web     ESLint, tsc --checkJs and Prettier on the page and its tests, from npm
# make format-web   rewrites client/web as Prettier wants it

WEB_TOOLS := $(BUILD)/web-tools
WEB_BIN := $(WEB_TOOLS)/node_modules/.bin
PRETTIER := $(WEB_BIN)/prettier --log-level warn --print-width 100 --single-quote \
            'client/web/**/*.{js,css}' 'tests/web/*.mjs'

.PHONY: test-web lint-web format-web

lint: lint-web

test-web:
	node --test $(wildcard tests/web/*.test.mjs)

# ESLint finds its packages from where its rules are, so those are copied too.
$(WEB_TOOLS)/installed: $(addprefix scripts/web/,package.json package-lock.json eslint.config.js)
	$(call say,NPM) mkdir -p $(@D) && cp $^ $(@D) && cd $(@D) && \
		npm ci --loglevel error --ignore-scripts --no-audit --no-fund >/dev/null && touch installed

lint-web: $(WEB_TOOLS)/installed
	$(WEB_BIN)/eslint --config $(WEB_TOOLS)/eslint.config.js --max-warnings 0 client/web tests/web
	$(WEB_BIN)/tsc --project scripts/web
	$(PRETTIER) --check

format-web: $(WEB_TOOLS)/installed
	@$(PRETTIER) --write
