from scripts.reference import keys, project_format
from scripts.windows import hidden_window

project_format.PAGE.write_text(project_format.page(), encoding="utf-8")
with hidden_window() as window:
    keys.PAGE.write_text(keys.page(window.registry), encoding="utf-8")
