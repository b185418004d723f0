.PHONY: wear

# In build/, since a temporary folder may be held in memory, where nothing counts as written.
wear: .venv/installed-test
	@mkdir -p build
	PYTHONPATH=tests $(BIN)/python -m bench.wear build
