"""The ways in which people really save a text file."""


def full_width(text):
    return "".join(
        chr(ord(sign) + 0xFEE0) if "!" <= sign <= "~" else sign.replace(" ", "　") for sign in text
    )


SAVINGS = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a str": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", " \n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "title": lambda text: ("Friday club, game 3\n第3局 2026/12/25\n" + text).encode(),
    "full width": lambda text: full_width(text).encode(),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "hyphens": lambda text: text.replace("_", "-").encode(),
}
