"""The flotsam tab."""
