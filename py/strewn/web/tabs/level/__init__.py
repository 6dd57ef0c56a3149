"""The Level tab."""
