"""The phone page, the shared screen and the HTTP interface.

`app.create_app` joins the blueprints in `routes` to a Table, `server` serves them, and `streams` pushes each
new view to the open pages. The pages are plain ES modules in `static`.
"""
