.PHONY: gallery golden monkey

gallery: .venv/installed-test
	PYTHONPATH=tests $(BIN)/python -m support.gallery docs/images

# After a change to what the displays show: redraws tests/golden, to be looked at before committing.
golden: .venv/installed-test
	TABLEBOX_REDRAW_GOLDEN=1 $(BIN)/pytest tests/journeys

STEPS ?= 1000
SEED ?= 1
monkey: .venv/installed-test
	PYTHONPATH=tests $(BIN)/python -m support.monkey $(STEPS) $(SEED)
