# shellcheck shell=bash
# Every change to the machine goes through `run` or `put`, which is what makes a dry run dry.

ROOT="" # a dry run may read another system's files
dry_run=false
warnings=()
reboot_needed=false

step() { printf '\n== %s\n' "$*"; }
say() { printf '   %s\n' "$*"; }

warn() {
    warnings+=("$*")
    say "Warning: $*"
}

fail() {
    printf 'Error: %s\n' "$1" >&2
    exit "${2:-1}"
}

run() {
    if $dry_run; then say "would run: $*"; else "$@"; fi
}

# put FILE MODE TEXT  Replaces a file in one step, if it differs. Sets `changed`.
put() {
    local file=$ROOT$1 mode=$2 text=$3
    changed=false
    [[ -r $file && $(<"$file") == "$text" ]] && return
    changed=true
    if $dry_run; then
        say "would write: $1"
        return
    fi
    mkdir -p "${file%/*}"
    (umask "$(printf %o $((0777 & ~0$mode)))" && printf '%s\n' "$text" >"$file.new")
    sync "$file.new"
    mv "$file.new" "$file"
    sync "${file%/*}"
    say "wrote $1"
}

# drop FILE  Sets `changed`.
drop() {
    changed=false
    [[ -e $ROOT$1 || -L $ROOT$1 ]] || return 0
    changed=true
    run rm -r "$ROOT$1"
}

reboot_if_changed() {
    if $changed; then reboot_needed=true; fi
}

pi_model() {
    local file=${TABLEBOX_MODEL_FILE:-$ROOT/proc/device-tree/model} # the rig's VM has no device tree
    [[ ! -r $file ]] || tr -d '\0' <"$file"
}

is_pi() { [[ $(pi_model) == "Raspberry Pi"* ]]; }

check_machine() {
    $dry_run || [[ $EUID == 0 ]] || fail "The installer needs root. Run it with sudo, or add --dry-run."
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$ROOT/etc/os-release")
    case $release in
    bookworm | trixie) ;;
    buster | bullseye) fail "This system is $release, which is too old. Write Raspberry Pi OS Lite afresh." ;;
    *) warn "The installer is made for Bookworm and Trixie. This system is ${release:-neither}." ;;
    esac
    if [[ -r $ROOT/proc/cmdline && $(<"$ROOT/proc/cmdline") == *overlayroot=tmpfs* ]]; then
        fail "The overlay file system is on, so nothing saved would last. Switch it off in raspi-config."
    fi
}

sum_up() {
    step "Done"
    if $dry_run; then say "This was a dry run: nothing was changed."; fi
    for warning in "${warnings[@]}"; do say "Warning: $warning"; done
    if $reboot_needed && $from_card; then
        put /run/tablebox-status/reboot 644 "The start-up code restarts the box when it finds this."
    elif $reboot_needed; then
        say "To finish: sudo poweroff, then unplug the box and plug it in again."
        $uninstall || say "Then check it with: sudo tablebox doctor"
    fi
}
