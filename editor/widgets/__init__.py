"""What workspaces are built from: actions, fields, inspector, outliner, theme and dialogs."""
