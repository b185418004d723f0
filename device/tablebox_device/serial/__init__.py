"""The box's two serial devices: a receipt printer and a button pad. Either may come and go at any time."""
