"""The page. Only this package talks to the browser."""
