"""Results as layers of shapes and sprites, which canvas and SVG draw alike."""
