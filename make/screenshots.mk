.PHONY: screenshots

# Every picture of a phone, the shared screen and the displays in docs/images.
screenshots: gallery .venv/installed-test
	@scripts/need chromium-headless-shell:chromium-headless-shell
	PYTHONPATH=tests $(BIN)/python -m support.screenshots docs/images
