.PHONY: languages

# Brings the language files up to date with the source. ADD=pt_BR begins another.
languages: .venv/installed-test
	PYTHONPATH=tests $(BIN)/python -m support.messages $(ADD)
