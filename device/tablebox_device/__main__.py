from tablebox_device.cli import main

main(prog_name="tablebox")
