"""Who may use the admin, and keeping its data safe."""
