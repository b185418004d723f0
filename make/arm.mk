ARM_SUITES ?= trixie bookworm
ARM_FOLDER ?= build/arm

.PHONY: arm

# Plays both games and works on packs, on each Debian release's ARM Python and the pinned ARM wheels.
arm: .venv/installed-test
	@scripts/need mmdebstrap:mmdebstrap qemu-aarch64-static:qemu-user-static pdftotext:poppler-utils
	@mkdir -p $(ARM_FOLDER)
	set -e; for suite in $(ARM_SUITES); do \
		test -d $(ARM_FOLDER)/$$suite || tests/arm/build-root $$suite $(ARM_FOLDER)/$$suite; \
		ARM_ROOT=$(ARM_FOLDER)/$$suite $(BIN)/pytest tests/arm/under_emulation.py -v $(ARGS); \
	done
