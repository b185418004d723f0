"""What the Table says of the box's settings and backups."""

CATALOGUE = {
    "ask_settings": "{by:seat} asks to change the box's settings. {changes:run}",
    "setting.sound.True": "The sound goes on.",
    "setting.sound.False": "The sound goes off.",
    "setting.brightness.low": "The displays go to low brightness.",
    "setting.brightness.medium": "The displays go to medium brightness.",
    "setting.brightness.high": "The displays go to high brightness.",
    "setting.language": "The table's language becomes {language}.",
    "ask_backup": "{by:seat} asks to download a backup of all the games, campaigns and packs.",
    "ask_restore": "{by:seat} asks to replace all the seats, games, campaigns and packs with a backup. "
    "Games in it: {games}. Packs: {packs}.",
    "restored": "A backup was put in place of all that the box held.",
}
