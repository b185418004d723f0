"""What the box keeps on disk, in one SQLite file.

`records` has the stored shapes, `repository` turns them into rows, and `database` writes those durably.
`migrations` brings an older file up to date, `backups` copies and restores it, and `library` holds the packs.
Nothing here knows a rule of the Table or of a game.
"""
