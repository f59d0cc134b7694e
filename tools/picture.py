"""A terminal emulator's screen as a PNG, in DejaVu Sans Mono."""

from PIL import Image, ImageDraw, ImageFont

_CELL = 10, 20
_ANSI = {
    "black": "000000", "red": "aa0000", "green": "00aa00", "brown": "aa5500", "blue": "0000aa",
    "magenta": "aa00aa", "cyan": "00aaaa", "white": "aaaaaa",
}  # fmt: skip
_BRIGHT = {
    "red": "ff5555", "green": "55ff55", "brown": "ffff55", "blue": "5555ff",
    "magenta": "ff55ff", "cyan": "55ffff", "white": "ffffff",
}  # fmt: skip
# Terminals draw these to fill the cell, whatever the font: left, top, right and bottom.
_BLOCKS = {
    "█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
}  # fmt: skip


def save_picture(screen, path):
    wide, tall = _CELL
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 17) for face in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * wide, screen.lines * tall))
    draw = ImageDraw.Draw(image)
    cells = [
        (x * wide, y * tall, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        draw.rectangle((x, y, x + wide, y + tall), _colours(cell)[1])
    for x, y, cell in cells:
        if block := _BLOCKS.get(cell.data):
            left, top, right, bottom = block
            corners = x + left * wide, y + top * tall, x + right * wide - 1, y + bottom * tall - 1
            draw.rectangle(corners, _colours(cell)[0])
        else:
            bold = cell.bold and cell.data.isascii()
            draw.text((x, y), cell.data, _colours(cell)[0], fonts[bold])
    image.quantize(256).save(path, optimize=True)


def _colours(cell):
    fore = "white" if cell.fg == "default" else cell.fg
    back = "black" if cell.bg == "default" else cell.bg
    fore = (cell.bold and _BRIGHT.get(fore)) or _ANSI.get(fore, fore)
    pair = f"#{fore}", f"#{_ANSI.get(back, back)}"
    return pair[::-1] if cell.reverse else pair
