site_name: pens
theme:
  name: readthedocs
nav:
  - index.md
  - rules.md
  - variants.md
  - frontends.md
  - saving.md
  - teaching.md
  - learning.md
  - checking.md
  - performance.md
  - api.md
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
