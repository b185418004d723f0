"""The phone page, the shared screen and the HTTP interface."""
