# make wheel          the Python package's sdist, and a wheel made from that, in $(BUILD)/dist
# make test-pypi      tests/pypi: installing the package, and its PettingZoo environments
# make bench-python   the environments' steps a second, and the strength of the tracking example
# All three install what they need from PyPI, in a virtual environment in $(BUILD).

VENV := $(BUILD)/venv
PIP := $(VENV)/bin/pip --quiet --disable-pip-version-check

.PHONY: wheel installed-wheel test-pypi bench-python

$(VENV)/installed: tests/pypi/requirements.txt
	@scripts/setup pypi
	$(call say,VENV) $(PYTHON) -m venv --clear $(VENV) && $(PIP) install --no-compile -r $< && touch $@

wheel: $(VENV)/installed
	@rm -rf $(BUILD)/dist
	@$(VENV)/bin/hatchling build -t sdist -d $(BUILD)/dist
	@$(PIP) wheel --no-build-isolation --no-cache-dir -w $(BUILD)/dist $(BUILD)/dist/*.tar.gz
	@ls $(BUILD)/dist/*.whl

installed-wheel: wheel
	@$(PIP) install --force-reinstall --no-deps $(BUILD)/dist/*.whl

test-pypi: installed-wheel
	HIGHWAVE_DIST=$(abspath $(BUILD)/dist) $(VENV)/bin/python -B -m pytest tests/pypi

bench-python: installed-wheel
	@$(PIP) install pygame-ce==2.5.8
	@$(VENV)/bin/python -B scripts/bench/environments.py
	@PYTHONPATH=docs/examples $(VENV)/bin/python -B scripts/bench/tracker_strength.py
