"""Takes each key's description from the manual's tables, so that it is written once."""
import re
from functools import cache
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lstrip("#").strip().lower()).replace(" ", "-")


def cells_of(line: str) -> list[str]:
    plain = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", line)
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", plain)[1:-1]]


def sentence_of(header: list[str], row: list[str]) -> str:
    told = [cell for title, cell in zip(header[1:], row[1:]) if cell and title != "default"]
    usual = [cell for title, cell in zip(header[1:], row[1:]) if cell and title == "default"]
    text = "; ".join(told).rstrip(".")
    parts = [text[:1].upper() + text[1:]] if text else []
    if usual:
        parts.append("Needed" if usual == ["needed"] else "Default: " + ", ".join(usual))
    return "".join(part + ". " for part in parts).strip()


@cache
def rows_under(place: str) -> list[tuple[list[str], str]]:
    """The keys and the text of each row under `page#heading`, or on a whole page."""
    page, _, wanted = place.partition("#")
    rows: list[tuple[list[str], str]] = []
    header: list[str] = []
    is_within, was_found, is_code = not wanted, not wanted, False
    for line in (DOCS / page).read_text(encoding="utf-8").splitlines():
        is_code ^= line.startswith("```")
        if wanted and not is_code and line.startswith("#"):
            is_within = anchor_of(line) == wanted
            was_found |= is_within
        if not line.startswith("|"):
            header = []
        elif not header:
            header = cells_of(line)
        elif is_within:
            row = cells_of(line)
            rows.append((re.findall(r"`([\w.]+)`", row[0]), sentence_of(header, row)))
    if not was_found:
        raise LookupError(f"docs/{page} has no heading #{wanted}, which schema/shapes.py names")
    return rows


def describe(places: str, key: str) -> str | None:
    """From the first row for the key in any of `places`."""
    for place in places.split():
        for keys, text in rows_under(place):
            if key in keys and text:
                return f"{text} (Manual: {place.partition('#')[0]})"
    return None
