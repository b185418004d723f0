"""Routes for packs."""

from flask import Blueprint

from tablebox_game.table import Table


def pack_routes(table: Table) -> Blueprint:
    return Blueprint("packs", __name__)
