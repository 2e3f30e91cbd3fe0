site_name: pens
theme:
  name: readthedocs
nav:
  - index.md
  - Playing and teaching:
      - playing.md
      - teaching.md
      - bots.md
      - tournaments.md
      - pictures.md
      - learning.md
      - command-line.md
  - Building a game:
      - frontends.md
      - table.md
      - words.md
      - saving.md
      - types.md
  - Citing and porting:
      - rules.md
      - rules-time.md
      - rules-data.md
      - variants.md
      - checking.md
  - Reference:
      - api.md
      - performance.md
      - code.md
      - contributing.md
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_source: false
            show_signature_annotations: true
            separate_signature: true
            filters: ["!^_"]
