"""MkDocs hooks that give the site what lies outside docs/: the README, notebooks and examples.

Links are written to work in a clone, and are pointed at the site's own copies here.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.structure.files import File
from nbconvert import MarkdownExporter

ROOT = Path(__file__).parents[2]
PAGES = {"README.md": "readme.md", "CHANGELOG.md": "changelog.md"}
LOCAL_LINK = re.compile(r"(?<=\]\()(?!\w+:)[\w./-]+(?=[#)])")
INDEX_ROW = re.compile(r"(?P<start>\| `(?P<module>pens[.\w]*)` \|.*\| )(?P<names>`.*)")
RULE_HEADING = re.compile(r"<h[23] [^>]*>(?=\d+\.\d+ )")


def address_of(path):
    """Where a file of the repository is in the site."""
    return PAGES.get(path) or path.removeprefix("docs/").replace(".ipynb", ".md")


def relinked(markdown, path):
    def link(match):
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[0]))
        return posixpath.relpath(address_of(target), posixpath.dirname(address_of(path)) or ".")

    return LOCAL_LINK.sub(link, markdown)


def outside_docs():
    """The path and content of each file to add."""
    for path in PAGES:
        yield path, relinked((ROOT / path).read_text(encoding="utf-8"), path)
    for notebook in ROOT.glob("examples/*.ipynb"):
        path, pictures = f"examples/{notebook.name}", {"output_files_dir": notebook.stem}
        markdown, resources = MarkdownExporter().from_filename(notebook, pictures)
        note = f"\n\n*This is a still copy. To run it, open `{path}` in Jupyter.*\n"
        yield path, relinked(markdown.lstrip().replace("\n", note, 1), path)
        yield from ((f"examples/{name}", data) for name, data in resources["outputs"].items())
    for pattern in "CITATION.cff", "examples/**/*.py", "examples/*.toml":
        for file in ROOT.glob(pattern):
            yield file.relative_to(ROOT).as_posix(), file.read_bytes()


def linked_to_docstrings(row):
    return row["start"] + re.sub(r"`(\w+)`", rf"[`\1`][{row['module']}.\1]", row["names"])


def on_files(files, config):
    for path, content in outside_docs():
        files.append(File.generated(config, address_of(path), content=content))


def on_page_markdown(markdown, page, **_):
    if page.file.name == "api":
        markdown = INDEX_ROW.sub(linked_to_docstrings, markdown)
    return markdown if page.file.generated_by else relinked(markdown, f"docs/{page.file.src_uri}")


def on_page_content(html, page, **_):
    """Head each rule "Rule 5.3", as people cite it and so search for it."""
    return RULE_HEADING.sub(r"\g<0>Rule ", html) if page.file.name.startswith("rules") else html
