"""The smart grid as its article describes it: a string of four digits for each cell."""


def plain_masks(rows):
    def digit(x, y):
        return "1" if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "#" else "0"

    def shape(x, y):
        north, west, south, east = digit(x, y - 1), digit(x - 1, y), digit(x, y + 1), digit(x + 1, y)
        return int(north + west + south + east, 2)

    return [[shape(x, y) if cell == "#" else -1 for x, cell in enumerate(row)] for y, row in enumerate(rows)]
