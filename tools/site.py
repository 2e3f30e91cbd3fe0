"""Gather the pages of the manual's site, for `zensical serve` or `zensical build`.

It has docs/, and also the pages at the top, the notebooks and the examples. Links are written
to work in a clone, and are pointed at the site's own copies here.
"""

import posixpath
import re
import shutil
from pathlib import Path

from markdown.extensions.toc import slugify
from nbconvert import MarkdownExporter

ROOT = Path(__file__).parents[1]
PAGES_FOLDER = "build/manual"  # the docs_dir of mkdocs.yml
RENAMED = {
    "README.md": "install.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
}
SOURCES = (*RENAMED, "CITATION.cff", "docs/*", "examples/**/*.py", "examples/*.toml")
LOCAL_LINK = re.compile(r"(?<=\]\()(?!\w+:)[\w./-]+(?=[#)])")
INDEX_ROW = re.compile(r"(?P<start>\| `(?P<module>pens[.\w]*)` \|.*\| )(?P<names>`.*)")
RULE_HEADING = re.compile(r"^(?P<level>#+) (?P<title>\d+\.\d+ .*)", re.MULTILINE)


def address_of(path):
    """Where a file of the repository is in the site."""
    return RENAMED.get(path) or path.removeprefix("docs/").replace(".ipynb", ".md")


def relinked(markdown, path):
    def link(match):
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[0]))
        return posixpath.relpath(address_of(target), posixpath.dirname(address_of(path)) or ".")

    return LOCAL_LINK.sub(link, markdown)


def linked_to_docstrings(row):
    return row["start"] + re.sub(r"`(\w+)`", rf"[`\1`][{row['module']}.\1]", row["names"])


def as_cited(heading):
    """People search for "Rule 5.3". Links to it keep the address that it has in a clone."""
    return f"{heading['level']} Rule {heading['title']} {{#{slugify(heading['title'], '-')}}}"


def page(markdown, path):
    markdown = RULE_HEADING.sub(as_cited, markdown) if "rules" in path else markdown
    return relinked(INDEX_ROW.sub(linked_to_docstrings, markdown), path).encode()


def files():
    """The path and content of each file of the site."""
    for file in (file for pattern in SOURCES for file in ROOT.glob(pattern)):
        path = file.relative_to(ROOT).as_posix()
        is_page = file.suffix == ".md"
        yield path, page(file.read_text(encoding="utf-8"), path) if is_page else file.read_bytes()
    for notebook in ROOT.glob("examples/*.ipynb"):
        path, pictures = f"examples/{notebook.name}", {"output_files_dir": notebook.stem}
        markdown, resources = MarkdownExporter().from_filename(notebook, pictures)
        note = f"\n\n*This is a still copy. To run it, open `{path}` in Jupyter.*\n"
        yield path, page(markdown.lstrip().replace("\n", note, 1), path)
        yield from ((f"examples/{name}", data) for name, data in resources["outputs"].items())


def gather(project):
    """Into the folder of pages under `project`, which is emptied first."""
    folder = project / PAGES_FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files():
        file = folder / address_of(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


if __name__ == "__main__":
    gather(ROOT)
