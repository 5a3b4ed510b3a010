"""The world of side-scrolling stages: movement, gravity, combat and scrolling."""
