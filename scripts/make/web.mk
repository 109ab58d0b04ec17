# make test-web        tests/web: the page's unit tests, in Node.js; part of make test
# make test-browsers   a match of each game in Firefox and WebKitGTK, and axe-core on each screen;
#                      it installs them, with npm and micromamba
# make lint-web        ESLint, tsc --checkJs and Prettier on the page and its tests, from npm
# make format-web      rewrites them as Prettier wants

WEB_TOOLS := $(BUILD)/web-tools
WEB_BIN := $(WEB_TOOLS)/node_modules/.bin
GECKODRIVER := $(BUILD)/geckodriver/bin/geckodriver
PRETTIER := $(WEB_BIN)/prettier --log-level warn --print-width 100 --single-quote \
            'client/web/**/*.{js,css}' 'tests/web/*.mjs'

.PHONY: test-web test-browsers run-browsers lint-web format-web

lint: lint-web

test-web:
	node --test $(wildcard tests/web/*.test.mjs)

test-browsers:
	@scripts/setup browsers
	@$(MAKE) $(SUBMAKE_FLAGS) run-browsers

run-browsers: $(PROGRAMS) $(WEB_TOOLS)/installed $(GECKODRIVER)
	HIGHWAVE_BIN=$(abspath $(BUILD)/bin) GECKODRIVER=$(abspath $(GECKODRIVER)) \
		AXE=$(abspath $(WEB_TOOLS))/node_modules/axe-core/axe.min.js scripts/web/isolated \
		xvfb-run -a $(PYTHON) -B -m pytest tests/e2e/web_other_browsers.py $(PYTEST_FLAGS)

$(GECKODRIVER):
	micromamba create -q -y -p $(abspath $(BUILD))/geckodriver --override-channels -c conda-forge \
		geckodriver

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
