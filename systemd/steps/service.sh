# shellcheck shell=bash
# The units: starting the new version, going back if it will not start, and checking the result.

UNITS=(tablebox.service tablebox-power-off.path tablebox-power-off.service)
UNIT_FOLDER=/etc/systemd/system
MOCK_DROP_IN=$UNIT_FOLDER/tablebox.service.d/mock.conf

# unit_text ACCOUNT <unit
unit_text() { sed "s/^User=tablebox$/User=$1/; s/ tablebox:tablebox / $1:$1 /"; }

switch_to() {
    run ln -sfn "$1" "$CURRENT.new"
    run mv -T "$CURRENT.new" "$CURRENT"
    run systemctl restart tablebox.service
}

start_service() {
    step "The service"
    local unit folder previous
    for unit in "${UNITS[@]}"; do put "$UNIT_FOLDER/$unit" 644 "$(unit_text "$account" <"$HERE/$unit")"; done
    run ln -sfn "$CURRENT/bin/tablebox" /usr/local/bin/tablebox
    if [[ ${chosen[pins]} == mock ]]; then
        say "it runs on mock pins and displays"
        put "$MOCK_DROP_IN" 644 "[Service]
ExecStart=
ExecStart=$CURRENT/bin/tablebox run --mock --port 80 --config $CONFIG --data $DATA"
    else
        drop "$MOCK_DROP_IN"
    fi
    run systemctl daemon-reload
    run systemctl enable --quiet tablebox.service

    previous=$(readlink "$ROOT$CURRENT") || true
    if ! switch_to "$release"; then
        journalctl --unit tablebox.service --lines 15 --no-pager >&2
        if [[ -n $previous && $previous != "$release" ]] && switch_to "$previous"; then
            fail "The new version did not start, so the box is back on the one before. Its last words are above."
        fi
        fail "The service did not start. Its last words are above."
    fi
    for folder in "$ROOT$RELEASES"/*; do
        [[ $folder == "$ROOT$release" ]] || drop "${folder#"$ROOT"}"
    done
}

verify() {
    step "Checking the result"
    if $dry_run; then
        run tablebox doctor
        return
    fi
    systemctl is-enabled --quiet tablebox.service || fail "The service is not set to start at boot."
    systemctl is-active --quiet tablebox.service || fail "The service stopped. See: journalctl -u tablebox"
    if $reboot_needed; then
        say "The service runs. The displays and the network can be checked after the next start."
    elif ! /usr/local/bin/tablebox doctor; then
        warn "Tablebox is installed, but the doctor found something to mend: see above."
    fi
    configure --show summary
}

remove_service() {
    step "The service"
    local unit
    if [[ -e $ROOT$UNIT_FOLDER/tablebox.service ]]; then
        run systemctl disable --quiet --now tablebox.service
        run systemctl stop tablebox-power-off.path
    fi
    for unit in "${UNITS[@]}"; do drop "$UNIT_FOLDER/$unit"; done
    drop "$MOCK_DROP_IN"
    run systemctl daemon-reload
}
