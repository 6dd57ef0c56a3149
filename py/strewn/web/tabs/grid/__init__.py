"""The smart-grid tab."""
