"""Writes a benchmark's tables into the manual."""

from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"


def table(header: list[str], rows: list[list[str]], texts: int) -> str:
    """The first `texts` columns are aligned left."""
    rule = ["---"] * texts + ["--:"] * (len(header) - texts)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def update(page: str, sections: dict[str, str]) -> None:
    """Replace what stands between `<!-- NAME -->` and `<!-- end -->`."""
    text = (DOCS / page).read_text()
    for name, content in sections.items():
        before, marker, rest = text.partition(f"<!-- {name} -->\n")
        if not marker:
            raise SystemExit(f"docs/{page} has no line <!-- {name} -->")
        text = f"{before}{marker}{content}\n{rest[rest.index('<!-- end -->') :]}"
    (DOCS / page).write_text(text)
