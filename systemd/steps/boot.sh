# shellcheck shell=bash
# The Pi's boot files and Wi-Fi firmware. The first four functions only turn text into text.

BOOT=/boot/firmware
BLOCK_BEGINS="# BEGIN Tablebox: its installer rewrites these lines"
BLOCK_ENDS="# END Tablebox"
SERIAL_CONSOLE='console=(serial0|ttyAMA0|ttyS0)(,[^ ]*)?'
WIFI_FIRMWARE=cyfmac43455-sdio.bin

# boot_settings BUILD PRINTER MODEL
boot_settings() {
    echo "[all]" # the file may end inside another model's section
    echo "dtparam=i2c_arm=on"
    echo "dtparam=i2c_arm_baudrate=400000"
    [[ $1 == starter ]] || echo "dtoverlay=i2c-mux,pca9548,addr=0x70,base=30"
    echo "dtoverlay=gpio-shutdown,gpio_pin=17,debounce=2000"
    if [[ $2 == yes && $3 =~ ^Raspberry\ Pi\ (Compute\ Module\ )?5 ]]; then
        echo "dtoverlay=uart0-pi5"
    elif [[ $2 == yes ]]; then
        echo "enable_uart=1"
        echo "dtoverlay=disable-bt" # Bluetooth has the better of the two UARTs
    fi
}

# with_block SETTINGS <config.txt  Our lines replace their earlier selves in place, or go last.
# With no settings they are taken out. It fails if the block has lost its last line.
with_block() {
    BLOCK=${1:+$BLOCK_BEGINS$'\n'$1$'\n'$BLOCK_ENDS} awk -v begins="$BLOCK_BEGINS" -v ends="$BLOCK_ENDS" '
        function block() { if (!written++ && ENVIRON["BLOCK"]) print ENVIRON["BLOCK"] }
        index($0, begins) { inside = 1; block() }
        !inside
        index($0, ends) { inside = 0 }
        END { if (inside) exit 1; block() }'
}

serial_console() { tr -d '\r' | tr ' ' '\n' | { grep -Ex "$SERIAL_CONSOLE" || true; } | paste -sd ' '; }

# with_serial_console SETTING <cmdline.txt  With no setting, the boot log stays off the printer.
with_serial_console() {
    local rest
    rest=$(tr -d '\r' | sed -E "s/(^| )$SERIAL_CONSOLE//g; s/^ +//")
    echo "${1:+$1 }$rest"
}

# overwrite FILE TEXT  FAT has no journal, and a cut after a rename can leave a file that the Pi cannot boot.
# So this writes in place, and covers the end of a longer file with spaces before it cuts that off.
overwrite() {
    local LC_ALL=C # lengths in bytes
    local length=$((${#2} + 1)) spare
    spare=$(($(stat -c %s "$1") - length))
    printf '%s\n%*s' "$2" $((spare > 0 ? spare : 0)) "" |
        dd of="$1" bs=1M iflag=fullblock conv=notrunc,fsync status=none
    truncate --size "$length" "$1"
    sync --file-system "$1"
}

write_boot_file() {
    local file=$BOOT/$1
    [[ $(<"$ROOT$file") != "$2" ]] || return 0
    reboot_needed=true
    [[ -e $ROOT$file.before-tablebox ]] || run cp "$file" "$file.before-tablebox"
    if $dry_run; then
        say "would write: $file"
    else
        overwrite "$file" "$2"
        say "wrote $file"
    fi
}

# edit_boot_files SETTINGS PRINTER
edit_boot_files() {
    local text console
    [[ -f $ROOT$BOOT/config.txt && -f $ROOT$BOOT/cmdline.txt ]] ||
        fail "$BOOT has no config.txt or no cmdline.txt. Is the boot partition mounted?"
    text=$(with_block "$1" <"$ROOT$BOOT/config.txt") ||
        fail "$BOOT/config.txt has lost the line \"$BLOCK_ENDS\". Put it back after Tablebox's lines."
    write_boot_file config.txt "$text"

    console=$(serial_console <"$ROOT$BOOT/cmdline.txt")
    if [[ $2 == yes && -n $console ]]; then
        chosen[console]=$console
        write_boot_file cmdline.txt "$(with_serial_console "" <"$ROOT$BOOT/cmdline.txt")"
    elif [[ $2 == no && -z $console && -n ${chosen[console]} ]]; then
        write_boot_file cmdline.txt "$(with_serial_console "${chosen[console]}" <"$ROOT$BOOT/cmdline.txt")"
    fi
}

# choose_firmware minimal|standard  The standard one holds 7 to 10 phones; the minimal one, 19.
choose_firmware() {
    local known minimal current
    known=$(update-alternatives --query "$WIFI_FIRMWARE" 2>/dev/null) || true
    minimal=$(sed -n 's/^Alternative: \(.*-minimal\.bin\)$/\1/p' <<<"$known")
    current=$(sed -n 's/^Value: //p' <<<"$known")
    if [[ $1 == standard ]]; then
        [[ -n $minimal && $current == "$minimal" ]] || return 0
        run update-alternatives --auto "$WIFI_FIRMWARE"
        reboot_needed=true
    elif [[ -z $minimal || $(pi_model) =~ Zero|3\ Model\ B\ Rev ]]; then
        [[ ${chosen[network]} != hotspot ]] ||
            warn "This Pi's hotspot may hold only 7 to 10 phones. For a full table, use a travel router."
    elif [[ $current != "$minimal" ]]; then
        run update-alternatives --set "$WIFI_FIRMWARE" "$minimal"
        reboot_needed=true
    fi
}

set_up_boot() {
    step "I2C, the serial port and the Wi-Fi firmware"
    if ! is_pi; then
        say "skipped: this is not a Raspberry Pi"
        return
    fi
    local settings setting
    settings=$(boot_settings "${chosen[build]}" "${chosen[printer]}" "$(pi_model)")
    edit_boot_files "$settings" "${chosen[printer]}"
    while read -r setting; do say "  $setting"; done <<<"$settings"
    if [[ $(with_block "" <"$ROOT$BOOT/config.txt") =~ (^|$'\n')(dtoverlay=(gpio-shutdown|i2c-mux)) ]]; then
        warn "$BOOT/config.txt has a ${BASH_REMATCH[2]} line of its own, which may clash. Take it out."
    fi
    put /etc/modules-load.d/tablebox.conf 644 i2c-dev
    reboot_if_changed
    if [[ ${chosen[network]} != existing ]]; then # a box that joins a network may fall back to its own
        choose_firmware minimal
    elif [[ ${before[network]:-existing} != existing ]]; then
        choose_firmware standard
    fi
}

restore_boot() {
    is_pi || return 0
    step "The boot files and the Wi-Fi firmware"
    edit_boot_files "" no
    drop /etc/modules-load.d/tablebox.conf
    if [[ ${before[network]:-existing} != existing ]]; then choose_firmware standard; fi
}
