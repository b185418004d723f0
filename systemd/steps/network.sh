# shellcheck shell=bash
# The hotspot, or the network to join. A Wi-Fi link that is up is never taken down, since the installer
# may be running over it: the change then waits for the next start.

PROFILE=/etc/NetworkManager/system-connections/tablebox.nmconnection
PROFILE_UUID=7ab1eb0c-5d1e-4c6a-9a57-0b0c7ab1eb0c
DNSMASQ=/etc/NetworkManager/dnsmasq-shared.d/tablebox.conf
RADIO=wlan0

live_connection() { nmcli -g GENERAL.CONNECTION device show "$RADIO" 2>/dev/null || true; }

# profile SSID PASSWORD
profile() {
    local settings=(
        connection.uuid "$PROFILE_UUID" connection.autoconnect-priority 100 connection.autoconnect-retries 0
        wifi.powersave disable
    )
    [[ -z $2 ]] || settings+=(wifi-sec.key-mgmt wpa-psk wifi-sec.psk "$2")
    # The minimal firmware cannot choose a channel. Protected frames are reported to lock phones out.
    [[ ${chosen[network]} != hotspot ]] || settings+=(
        wifi.mode ap wifi.band bg wifi.channel "${chosen[channel]}"
        wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.pmf disable
        ipv4.method shared ipv6.method disabled
    )
    nmcli --offline connection add type wifi con-name tablebox ifname "$RADIO" ssid "$1" "${settings[@]}"
}

set_country() {
    if ! is_pi; then
        say "the country is left alone: this is not a Raspberry Pi"
    elif is_new country; then
        run raspi-config nonint do_wifi_country "${chosen[country]}"
    fi
    run nmcli radio wifi on
}

set_up_network() {
    if [[ ${chosen[network]} == existing ]]; then
        remove_network
        return
    fi
    step "The network: ${chosen[network]}"
    set_country
    local text="(made from the settings)" differs=false live
    if [[ ${chosen[network]} == hotspot ]]; then
        put "$DNSMASQ" 644 "# Probing each address takes seconds, and phones that join together give up.
no-ping
interface-name=tablebox.local,$RADIO"
        differs=$changed
    else
        drop "$DNSMASQ"
    fi
    $dry_run || text=$(profile "$(configure --show ssid)" "$(configure --show password)")
    put "$PROFILE" 600 "$text"
    if $changed; then differs=true; fi

    live=$(live_connection)
    if [[ -z $live ]]; then
        run nmcli connection reload
        run nmcli --wait 60 connection up uuid "$PROFILE_UUID" ||
            warn "The Wi-Fi did not come up. It is tried again at each start; see: journalctl -u NetworkManager"
    elif [[ $live != tablebox ]] || $differs; then
        warn_of_cut "$live" "Reach the box then on the network that its displays name, or by Ethernet."
    fi
}

warn_of_cut() {
    warn "The Wi-Fi connection \"$1\" stays up for now, as you may be using it, and ends at the next start. $2"
    reboot_needed=true
}

remove_network() {
    step "The network"
    drop "$DNSMASQ"
    drop "$PROFILE"
    if ! $changed; then
        say "left as it is"
    elif [[ $(live_connection) == tablebox ]]; then
        warn_of_cut tablebox "The box then goes back to the networks that it knew before."
    else
        run nmcli connection reload
    fi
}
