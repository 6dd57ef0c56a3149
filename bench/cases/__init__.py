"""Each module has `measure() -> list[Row]`, and runs unchanged natively and in the browser."""
