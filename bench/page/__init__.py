"""Each module has `measure(open_page) -> list[Row]`, and drives the real page with Playwright."""
