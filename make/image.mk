BUILDER := PYTHONPATH=image $(BIN)/python -m tablebox_image

.PHONY: image update

# BASE is Raspberry Pi OS Lite (64-bit), as .img or .img.xz. COUNTRY=GB fills in the card's settings.
image: .venv/installed
	@test -n "$$BASE" || { echo "Name the Raspberry Pi OS Lite image: make image BASE=FILE" >&2; exit 2; }
	@PATH="$$PATH:/usr/sbin:/sbin" scripts/need mcopy:mtools debugfs:e2fsprogs sfdisk:fdisk
	$(BUILDER) image "$${BASE/#\~/$$HOME}" --country "$$COUNTRY" $(ARGS)

update: .venv/installed
	$(BUILDER) update $(ARGS)

image: SHELL := bash
