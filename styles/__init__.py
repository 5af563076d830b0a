"""Built-in page styles, templates and fonts."""
