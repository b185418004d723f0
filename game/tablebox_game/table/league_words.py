"""What the Table says about nights, campaigns and people."""

CATALOGUE = {
    "campaign": "Campaign {number}",
    "former_guest": "A former guest",
    # Announcements
    "new_night": "A new night begins. The campaign and its medals go on.",
    "campaign_resumed": "The table has gone back to {name}.",
    "campaign_named": "Campaign {number} is now called {name}.",
    "person_renamed": "A name was changed to {name}, in past games too.",
    "person_merged": "Two names were merged into {name}.",
    "person_forgotten": "A name was forgotten.",
    "name_changed": "A player's name was changed.",
    "line_withheld": "This line was removed, because it held a name.",
    "verdict_withheld": "The game was finished.",
    # Requests that wait for ok
    "ask_new_night": "{by:seat} asks to clear every seat for a new night. The medals are kept.",
    "ask_new_night_ending": (
        "{by:seat} asks to end this game and clear every seat for a new night. Earlier medals are kept."
    ),
    "ask_new_named_campaign": '{by:seat} asks to start the campaign "{name}". Medals start again from zero.',
    "ask_resume_campaign": "{by:seat} asks to go back to {name} and its medals. This campaign is kept.",
    "ask_name_campaign": '{by:seat} asks to rename {was} to "{name}".',
    "ask_rename_person": "{by:seat} asks to rename {was} to {name}, in every campaign and past game.",
    "ask_merge_person": "{by:seat} asks to merge {was} into {name}, in every campaign. It cannot be undone.",
    "ask_forget_person": "{by:seat} asks to forget {was}, with all medals and wins. It cannot be undone.",
    # Spreadsheets
    "csv.standings": "Place,Name,Kind,Medals,Games,Wins,Finished by a bot,Last played",
    "csv.games": "Game,Date,Title,Pack,Ending,Name,Kind,Role,Won,Medals",
    "csv.games_of": "{what} games",
    "csv.wins_of": "{what} wins",
    "csv.role_in": "{title}: {role}",
    "csv.abandoned": "Abandoned",
    "csv.person": "person",
    "csv.bot": "bot",
    "csv.stand_in": "bot for a person",
    "csv.forgotten": "forgotten",
}
