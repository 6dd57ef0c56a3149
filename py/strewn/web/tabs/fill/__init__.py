"""The space-filling tab."""
