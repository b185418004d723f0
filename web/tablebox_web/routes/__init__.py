"""One blueprint to a subject. A route reads its request, calls the Table, and holds no rule."""
