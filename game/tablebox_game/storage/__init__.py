"""What the box keeps on disk, in one SQLite file.

`records` has the stored shapes, `repository` and `library` turn them into checksummed `rows`, and `database`
writes those durably. `migrations` brings an older file up to date. `change_count`, `good_copy` and `repair`
find and mend damage. Nothing here knows a rule of the Table or of a game.
"""
