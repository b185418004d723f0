"""What the Table says about changes to packs."""

CATALOGUE = {
    # Announcements
    "pack_added": "The pack {name} was saved.",
    "pack_removed": "The pack {name} was deleted. It can be put back.",
    # On the box
    "ask_pack.add": "{by:seat} asks to add the pack {name}.",
    "ask_pack.change": "{by:seat} asks to change the pack {name}.",
    "ask_pack.rename": "{by:seat} asks to rename the pack {was} to {name}.",
    "ask_pack.replace": "{by:seat} asks to replace the pack {old}.",
    "ask_pack.replace_game": "{by:seat} asks to replace the {old_game} pack {old} with one for {game}.",
    "ask_pack.restore": "{by:seat} asks to put back revision {number} of the pack {name}.",
    "ask_pack.revert": "{by:seat} asks to replace the pack {old} with its revision {number}.",
    "ask_pack.remove": "{by:seat} asks to delete the pack {name}.",
    # On the page before asking, and from a command
    "pack.add": "This adds the pack {name}.",
    "pack.change": "This changes the pack {name}.",
    "pack.rename": "This renames the pack {was} to {name}.",
    "pack.replace": "This replaces the pack {old}.",
    "pack.replace_game": "This replaces the {old_game} pack {old} with one for {game}.",
    "pack.restore": "This puts back revision {number} of the pack {name}.",
    "pack.revert": "This replaces the pack {old} with its revision {number}.",
    "pack.remove": "This deletes the pack {name}.",
    # What else it does
    "pack.gone": "It loses {cards:list}.",
    "pack.all_gone": "It loses all its cards: {cards:list}.",
    "pack.all_gone.counted": "It loses all its {count:card|cards}.",
    "pack.changed": "It changes {cards:list}.",
    "pack.added": "It gains {cards:list}.",
    "pack.added.counted": "It gains {count:card|cards}.",
    "pack.about": "It gets a new description.",
    "pack.same": "Its cards stay the same.",
    "pack.name_freed": "The pack {was} takes its place, and its name.",
    "pack.unfinished": "It is unfinished, and cannot be played.",
    "pack.finished": "It can now be played.",
    "pack.removed": "It has {count:card|cards}, and can be put back.",
    "pack.was": "{name} (was {was})",
    "pack.more": "{count:other card|other cards}",
    "pack.covered": "{count:covered card|covered cards}",
    # In its history
    "pack.first": "It begins with {count:card|cards}.",
    "pack.was_removed": "It was deleted.",
    "pack.was_restored": "The name came back into use.",
    "pack.renamed_to": "It was renamed to {name}.",
    "pack.renamed_from": "Until now it was called {name}.",
}
