SUITE ?= trixie
RIG_FOLDER ?= build/rig

.PHONY: rig

# Installs the last commit in a Debian VM and puts it through its paces. Needs root, to build the VM's disk.
rig: .venv/installed-test
	@scripts/need mmdebstrap:mmdebstrap qemu-system-x86_64:qemu-system-x86 mke2fs:e2fsprogs \
		dpkg-scanpackages:dpkg-dev git:git
	@mkdir -p $(RIG_FOLDER)
	@test -d $(RIG_FOLDER)/$(SUITE) || tests/rig/build-root $(SUITE) $(RIG_FOLDER)/$(SUITE)
	RIG_ROOT=$(RIG_FOLDER)/$(SUITE) $(BIN)/pytest tests/rig/life_of_a_box.py -xvs $(ARGS)
