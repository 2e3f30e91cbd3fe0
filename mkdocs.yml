# Zensical reads this, after `python -m tools.site` has gathered the pages.
site_name: pens
docs_dir: build/manual
theme:
  font: false # or it would load from Google
  palette:
    primary: teal
  features: [content.code.copy, navigation.footer, search.highlight, toc.integrate]
extra_css: [site.css]
nav:
  - Install and run: install.md
  - index.md
  - Playing and teaching:
      - playing.md
      - variants.md
      - teaching.md
      - bots.md
      - tournaments.md
      - marking.md
      - handout.md
      - pictures.md
      - learning.md
      - command-line.md
  - Notebooks:
      - examples/1-tour.md
      - examples/2-probability.md
      - examples/3-folk-advice.md
      - examples/4-game-ai.md
      - examples/5-when-to-bluff.md
      - examples/6-is-that-reach-real.md
  - Building a game:
      - frontends.md
      - hosting.md
      - table.md
      - words.md
      - saving.md
      - types.md
  - Citing and porting:
      - rules.md
      - rules-time.md
      - rules-data.md
      - checking.md
  - Reference:
      - api.md
      - performance.md
      - code.md
      - contributing.md
      - changelog.md
validation:
  anchors: warn
markdown_extensions:
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
plugins:
  - search:
      # Split Room.submit at its dot, but keep the number of rule 5.3 whole.
      separator: '[\s\-,:;!?=\[\]()"`/]+|\.(?!\d)'
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_object_full_path: true
            show_source: false
            show_signature_annotations: true
            separate_signature: true
            filters: ["!^_"]
