# shellcheck shell=bash
# Pi OS keeps its journal in memory, so unplugging a faulty box would erase the evidence.

JOURNAL_SETTINGS=/etc/systemd/journald.conf.d/90-tablebox.conf # after Pi OS's 40 and raspi-config's 80

keep_log() {
    step "The log"
    put "$JOURNAL_SETTINGS" 644 "[Journal]
Storage=persistent
SystemMaxUse=16M
SystemMaxFileSize=2M
# Counted from a line's arrival, so a quiet box writes nothing.
SyncIntervalSec=10s"
    if $changed; then
        run systemctl restart systemd-journald.service
        run journalctl --flush
    fi
}
