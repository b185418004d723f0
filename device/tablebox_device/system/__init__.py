"""The machine under the box: systemd, the network, the data folder, and the doctor that checks them."""
