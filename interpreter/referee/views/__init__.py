"""What a view shows, as one typed tree. `cli/views.py` renders it as lines of text, and `web/views.py` as HTML."""
