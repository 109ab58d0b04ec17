# make pictures   remakes everything in docs/images from the real programs. It needs Debian.

.PHONY: pictures

pictures:
	@scripts/setup pictures
	@$(MAKE) $(SUBMAKE_FLAGS) $(PROGRAMS)
	HIGHWAVE_BIN=$(abspath $(BUILD)/bin) $(PYTHON) scripts/screenshot_terminal.py
	HIGHWAVE_BIN=$(abspath $(BUILD)/bin) $(PYTHON) scripts/screenshot_browser.py
