.PHONY: wiring enclosure

wiring: .venv/installed
	$(BIN)/python hardware/wiring.py hardware

# ARGS takes OpenSCAD settings, such as ARGS='-D displays=1'.
enclosure:
	@scripts/need openscad:openscad xvfb-run:xvfb xauth:xauth
	@mkdir -p build/enclosure
	set -e; for part in base lid shield; do \
		openscad --hardwarnings $(ARGS) -D "part=\"$$part\"" -o build/enclosure/$$part.stl hardware/enclosure.scad; \
	done
	xvfb-run -a openscad $(ARGS) --imgsize 1200,1000 --colorscheme Tomorrow --camera 0,0,0,48,0,-16,0 \
		--viewall --autocenter -o build/enclosure/enclosure.png hardware/enclosure.scad
